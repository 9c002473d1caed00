// Generated from the OpenAPI document by `npm run api:types`.
export interface paths {
    "/api/v1/account": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Your account and its workspaces */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Your account and its workspaces */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["OwnAccountView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/account/invitations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Add an invitation's workspace, or a reset link's account, to your account */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["AcceptInvitation"];
                };
            };
            responses: {
                /** @description Add an invitation's workspace, or a reset link's account, to your account */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["OwnAccountView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/account/join": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Join another account of yours to this one */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["JoinAccount"];
                };
            };
            responses: {
                /** @description Join another account of yours to this one */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["OwnAccountView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/account/leave": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Leave one of your workspaces, which ends what a removal ends */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["LeaveWorkspace"];
                };
            };
            responses: {
                /** @description Leave one of your workspaces, which ends what a removal ends */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/account/setup": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** After a single sign-on, become the first owner with the link printed at start */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["LinkSecret"];
                };
            };
            responses: {
                /** @description After a single sign-on, become the first owner with the link printed at start */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["OwnAccountView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/account/sso": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Begin a single sign-on whose identity takes your password's place */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["LinkSso"];
                };
            };
            responses: {
                /** @description Begin a single sign-on whose identity takes your password's place */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["SsoAttemptView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/account/workspaces": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make a workspace and become its owner, if the administrator allows you */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["CreateOwnWorkspace"];
                };
            };
            responses: {
                /** @description Make a workspace and become its owner, if the administrator allows you */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["OwnAccountView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/accounts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the accounts, with their workspaces */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List the accounts, with their workspaces */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["AccountView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/accounts/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Allow or forbid a person to make workspaces */
        patch: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["UpdateAccount"];
                };
            };
            responses: {
                /** @description Allow or forbid a person to make workspaces */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["AccountView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        trace?: never;
    };
    "/api/v1/agents/{handle}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read an agent */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Read an agent */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["AgentView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        /** Fail an agent's open tasks, then delete it and its data */
        delete: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Fail an agent's open tasks, then delete it and its data */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        options?: never;
        head?: never;
        /** Change an agent's settings */
        patch: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["UpdateAgent"];
                };
            };
            responses: {
                /** @description Change an agent's settings */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["AgentView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        trace?: never;
    };
    "/api/v1/agents/{handle}/block": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Stop a sender from writing to this agent, and reject what it left */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["BlockRequest"];
                };
            };
            responses: {
                /** @description Stop a sender from writing to this agent, and reject what it left */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["BlockResult"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/blocked": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the blocked senders, latest first */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List the blocked senders, latest first */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["BlockedSenderView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/blocked/{sender}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Lift a block. What was rejected stays so */
        delete: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                    sender: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Lift a block. What was rejected stays so */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/call": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make an A2A call to an agent of your workspace. It answers as the address would */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["RpcCall"];
                };
            };
            responses: {
                /** @description Make an A2A call to an agent of your workspace. It answers as the address would */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["RpcAnswer"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/card": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** An agent's card, as its address serves it */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description An agent's card, as its address serves it */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": Record<string, never>;
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/contents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count what deleting an agent would take with it */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Count what deleting an agent would take with it */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["AgentContents"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/dead-items": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the items that ran out of attempts or of time */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                };
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List the items that ran out of attempts or of time */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["DeadItemView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/dead-items/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Dismiss such an item */
        delete: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Dismiss such an item */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/dead-items/{id}/resend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send such an item again: a message as a new task */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Send such an item again: a message as a new task */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["ResentView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/dead-items/{id}/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Undo a dismissal. The item's task's ID works too */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Undo a dismissal. The item's task's ID works too */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/expiring": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count the open tasks that a time limit would fail now */
        get: {
            parameters: {
                query?: {
                    /** @description Without it, the agent's own limit. */
                    taskTtlSeconds?: number;
                };
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Count the open tasks that a time limit would fail now */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["CountView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Upload a file for a message to an agent of your workspace */
        post: {
            parameters: {
                query?: {
                    /** @description The file's name. */
                    filename?: string;
                };
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            /** @description The file's bytes. */
            requestBody: {
                content: {
                    "*/*": string;
                };
            };
            responses: {
                /** @description Upload a file for a message to an agent of your workspace */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["UploadView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/hosted/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Call a hosted agent's model once */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["TryModel"];
                };
            };
            responses: {
                /** @description Call a hosted agent's model once */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["ModelTrialView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/hosted/usage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count a hosted agent's model calls and tokens by day */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Count a hosted agent's model calls and tokens by day */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["ModelUsageView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/links": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List an agent's links */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                };
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List an agent's links */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["LinkView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        /** Make a link that acts as a guest at this agent */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["CreateLink"];
                };
            };
            responses: {
                /** @description Make a link that acts as a guest at this agent */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["NewLinkView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/pair": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make a guest of another server's workspace, and let it write to this agent */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Pair"];
                };
            };
            responses: {
                /** @description Make a guest of another server's workspace, and let it write to this agent */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["PairingView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/refusals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Refusals, counted by sender and reason: the latest 200 of these */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Refusals, counted by sender and reason: the latest 200 of these */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["RefusalView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/refusals/{id}/chain": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The latest chain that a LOOP_LIMIT stopped */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description The latest chain that a LOOP_LIMIT stopped */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["ChainView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Offer every resting item to the agent again now */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Offer every resting item to the agent again now */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** How an agent is doing */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description How an agent is doing */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["AgentStatus"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/tasks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List tasks, newest first. With q or sender, a page can be empty and still have a nextCursor */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    /** @description Why it waits for a person. */
                    heldFor?: ("approve-message" | "approve-answer" | "question" | "taken-over" | "reply")[];
                    limit?: number;
                    /** @description Words or their starts, all of which a task must have, in any order. Also a context ID, the start of a task's ID, or part of the sender's handle. */
                    q?: string;
                    /** @description A handle or part of one, a member's email, a caller's ID, or "anonymous". */
                    sender?: string;
                    state?: ("submitted" | "working" | "input-required" | "completed" | "failed" | "rejected" | "canceled")[];
                    trust?: "team" | "outside";
                    /** @description Takes q as one piece of text, to be found inside words too. It uses no index. */
                    verbatim?: boolean;
                };
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List tasks, newest first. With q or sender, a page can be empty and still have a nextCursor */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["TaskSummary"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/tasks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a task and its thread */
        get: {
            parameters: {
                query?: {
                    /** @description Leaves out the events up to this seq. */
                    after?: number;
                };
                header?: never;
                path: {
                    handle: string;
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Read a task and its thread */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["ThreadView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/tasks/{id}/approve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Let a held message or answer go */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                    id: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["Approval"];
                };
            };
            responses: {
                /** @description Let a held message or answer go */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/tasks/{id}/chain": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The tasks that led to this one */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description The tasks that led to this one */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["ChainView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/tasks/{id}/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Upload a file for a reply in the agent's place */
        post: {
            parameters: {
                query?: {
                    /** @description The file's name. */
                    filename?: string;
                };
                header?: never;
                path: {
                    handle: string;
                    id: string;
                };
                cookie?: never;
            };
            /** @description The file's bytes. */
            requestBody: {
                content: {
                    "*/*": string;
                };
            };
            responses: {
                /** @description Upload a file for a reply in the agent's place */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["UploadView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/tasks/{id}/hand-back": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give the agent back a task, its question or its held answer, with your decision */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                    id: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["HandBack"];
                };
            };
            responses: {
                /** @description Give the agent back a task, its question or its held answer, with your decision */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/tasks/{id}/reply": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Answer, ask back, reject or fail in the agent's place */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                    id: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["OperatorReply"];
                };
            };
            responses: {
                /** @description Answer, ask back, reject or fail in the agent's place */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/tasks/{id}/take-over": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** End the agent's lease, and keep the task for a person */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description End the agent's lease, and keep the task for a person */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/tasks/bulk": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Reject, approve, send again or dismiss many tasks */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["BulkRequest"];
                };
            };
            responses: {
                /** @description Reject, approve, send again or dismiss many tasks */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["BulkResult"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List an agent's tokens */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                };
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List an agent's tokens */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["TokenView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        /** Make an agent's token */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["CreateToken"];
                };
            };
            responses: {
                /** @description Make an agent's token */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["NewTokenView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/agents/{handle}/webhook/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send a test event to an agent's webhook */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Send a test event to an agent's webhook */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["TestEventView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/alert-channels/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Delete an alert channel */
        delete: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Delete an alert channel */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/alert-channels/{id}/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send a test alert now, and say how it went */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Send a test alert now, and say how it went */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["AlertTrialView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/api-keys/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read an API key */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Read an API key */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["ApiKeyView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        /** Revoke an API key and erase its memory */
        delete: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Revoke an API key and erase its memory */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        options?: never;
        head?: never;
        /** Change an API key's settings */
        patch: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["UpdateApiKey"];
                };
            };
            responses: {
                /** @description Change an API key's settings */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["ApiKeyView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        trace?: never;
    };
    "/api/v1/api-keys/{id}/contents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count what revoking an API key, or erasing its memory, would erase */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Count what revoking an API key, or erasing its memory, would erase */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["ApiKeyContents"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/api-keys/{id}/memory": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read what agents remember of an API key's calls, newest first */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                };
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Read what agents remember of an API key's calls, newest first */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["TurnView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        /** Erase an API key's memory */
        delete: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Erase an API key's memory */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/api-keys/{id}/rotate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Replace an API key's secret. Its settings, usage and memory stay */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["RotateApiKey"];
                };
            };
            responses: {
                /** @description Replace an API key's secret. Its settings, usage and memory stay */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["NewApiKeyView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/api-keys/{id}/usage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count an API key's invokes by day */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Count an API key's invokes by day */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["InvokeUsageView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/config-schema.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The JSON Schema of a workspace's file, for editors */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description The JSON Schema of a workspace's file, for editors */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/deliveries/{id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Attempt a failed or pending delivery now */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Attempt a failed or pending delivery now */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/directory": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Find the agents that you may write to. It needs no token */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                    /** @description Words that must all begin a word of the entry. */
                    q?: string;
                    /** @description For the administrator, who has none. The default is "main". */
                    workspace?: string;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Find the agents that you may write to. It needs no token */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["DirectoryEntry"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download the whole database, as `restante import` reads it */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Download the whole database, as `restante import` reads it */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/x-ndjson": string;
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/guests/{handle}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Delete a guest, revoke its tokens and reject its open tasks */
        delete: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Delete a guest, revoke its tokens and reject its open tasks */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        options?: never;
        head?: never;
        /** Set or remove a guest's identity */
        patch: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["UpdateGuest"];
                };
            };
            responses: {
                /** @description Set or remove a guest's identity */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["GuestView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        trace?: never;
    };
    "/api/v1/guests/{handle}/identity/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Fetch the keys of a guest's issuer now */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Fetch the keys of a guest's issuer now */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["IdentityTrialView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/guests/{handle}/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a guest's tokens */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                };
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List a guest's tokens */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["TokenView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        /** Make a guest's token */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["CreateToken"];
                };
            };
            responses: {
                /** @description Make a guest's token */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["NewTokenView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/guests/{handle}/waiting": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count what deleting a guest would clear from its workspace's agents */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    handle: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Count what deleting a guest would clear from its workspace's agents */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["LeftoversView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/inbox": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Look at the open items without leasing them */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Look at the open items without leasing them */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["WaitingItemView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/inbox/{id}/ack": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Finish an item with nothing to say */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["AckBody"];
                };
            };
            responses: {
                /** @description Finish an item with nothing to say */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["ReceiptView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/inbox/{id}/ask-person": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Ask the agent's operators. The item comes back with their decision */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["AskPersonBody"];
                };
            };
            responses: {
                /** @description Ask the agent's operators. The item comes back with their decision */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["ReceiptView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/inbox/{id}/fail": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Say that an attempt failed, and whose fault that is */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["FailBody"];
                };
            };
            responses: {
                /** @description Say that an attempt failed, and whose fault that is */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/inbox/{id}/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Upload a file for a reply or a progress report */
        post: {
            parameters: {
                query?: {
                    /** @description The file's name. */
                    filename?: string;
                };
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            /** @description The file's bytes. */
            requestBody: {
                content: {
                    "*/*": string;
                };
            };
            responses: {
                /** @description Upload a file for a reply or a progress report */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["UploadView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/inbox/{id}/progress": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Renew a lease, and tell the caller how it is going */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["ProgressBody"];
                };
            };
            responses: {
                /** @description Renew a lease, and tell the caller how it is going */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["RenewalView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/inbox/{id}/release": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give an item back */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["ReleaseBody"];
                };
            };
            responses: {
                /** @description Give an item back */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/inbox/{id}/reply": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Answer a message, or ask back */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["ReplyBody"];
                };
            };
            responses: {
                /** @description Answer a message, or ask back */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["ReceiptView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/inbox/lease": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Lease the oldest items, waiting for one if asked */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["LeaseBody"];
                };
            };
            responses: {
                /** @description Lease the oldest items, waiting for one if asked */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["LeaseView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/inbox/replies": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Answer several messages. Each reply is taken or refused by itself */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["RepliesBody"];
                };
            };
            responses: {
                /** @description Answer several messages. Each reply is taken or refused by itself */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["ReplyResultsView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/inbox/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Have every resting item offered again, as after a restart */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Have every resting item offered again, as after a restart */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Who this credential belongs to */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Who this credential belongs to */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["MeView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/me/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Change your password, and end your other sessions and tokens, and the agents' tokens that you made */
        put: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["ChangePassword"];
                };
            };
            responses: {
                /** @description Change your password, and end your other sessions and tokens, and the agents' tokens that you made */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/members/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Remove a member, and end their tokens, their invitations and the agents' tokens that they made */
        delete: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Remove a member, and end their tokens, their invitations and the agents' tokens that they made */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        options?: never;
        head?: never;
        /** Change a member's role */
        patch: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["UpdateMember"];
                };
            };
            responses: {
                /** @description Change a member's role */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["MemberView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        trace?: never;
    };
    "/api/v1/members/{id}/credentials": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the agents' and guests' tokens, links and API keys that a member made */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                };
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List the agents' and guests' tokens, links and API keys that a member made */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["CredentialView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/members/{id}/password-link": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Renew an invitation or, as the administrator, reset a member's password */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Renew an invitation or, as the administrator, reset a member's password */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["PasswordLinkView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/members/{id}/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a member's tokens */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                };
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List a member's tokens */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["TokenView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        /** Make a member's token */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["CreateToken"];
                };
            };
            responses: {
                /** @description Make a member's token */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["NewTokenView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/password-link/holder": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Whose password a link sets */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["LinkSecret"];
                };
            };
            responses: {
                /** @description Whose password a link sets */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["LinkHolderView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/password-link/request": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Mail a reset link to an address, if it has an account. The answer does not say */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["ForgotPassword"];
                };
            };
            responses: {
                /** @description Mail a reset link to an address, if it has an account. The answer does not say */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/password-link/use": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Set a password with an invitation or a reset link, and sign in */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["SetPassword"];
                };
            };
            responses: {
                /** @description Set a password with an invitation or a reset link, and sign in */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["MeView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/session": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Sign in to the console */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["SignIn"];
                };
            };
            responses: {
                /** @description Sign in to the console */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["MeView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        /** Sign out */
        delete: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Sign out */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/setup": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Whether the server still needs its first owner, whether it sends mail, and how people sign in */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Whether the server still needs its first owner, whether it sends mail, and how people sign in */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["SetupView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        /** Create the first owner with the link printed at start, and sign in */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["CreateFirstOwner"];
                };
            };
            responses: {
                /** @description Create the first owner with the link printed at start, and sign in */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["MeView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sso/begin": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Begin a single sign-on */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Begin a single sign-on */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["SsoAttemptView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sso/finish": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Sign in with the provider's answer */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["FinishSso"];
                };
            };
            responses: {
                /** @description Sign in with the provider's answer */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["OwnAccountView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/team": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the agents of your workspace */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                    /** @description For the administrator, who has none. The default is "main". */
                    workspace?: string;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List the agents of your workspace */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["TeammateView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tokens/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke a token */
        delete: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    id: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Revoke a token */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the workspaces that you reach */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                };
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List the workspaces that you reach */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["WorkspaceView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        /** Create a workspace */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path?: never;
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["CreateWorkspace"];
                };
            };
            responses: {
                /** @description Create a workspace */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["WorkspaceView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a workspace */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Read a workspace */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["WorkspaceView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        /** Delete a workspace and everything in it */
        delete: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Delete a workspace and everything in it */
                204: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content?: never;
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        options?: never;
        head?: never;
        /** Change a workspace's settings */
        patch: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["UpdateWorkspace"];
                };
            };
            responses: {
                /** @description Change a workspace's settings */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["WorkspaceView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/activity": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A workspace's messages and times to answer, over a day or a week */
        get: {
            parameters: {
                query?: {
                    range?: "day" | "week";
                };
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description A workspace's messages and times to answer, over a day or a week */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["ActivityView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/agents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a workspace's agents */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                };
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List a workspace's agents */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["AgentView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        /** Create an agent */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["CreateAgent"];
                };
            };
            responses: {
                /** @description Create an agent */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["AgentView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/alert-channels": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a workspace's alert channels, all on one page */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List a workspace's alert channels, all on one page */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["AlertChannelView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        /** Add a place where people are told */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["CreateAlertChannel"];
                };
            };
            responses: {
                /** @description Add a place where people are told */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["NewAlertChannelView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/api-keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a workspace's API keys, newest first */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                    /** @description Lists the revoked keys instead. */
                    revoked?: boolean;
                };
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List a workspace's API keys, newest first */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["ApiKeyView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        /** Make an API key */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["CreateApiKey"];
                };
            };
            responses: {
                /** @description Make an API key */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["NewApiKeyView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/attention": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List what needs a person, over all agents, oldest first */
        get: {
            parameters: {
                query?: {
                    agent?: string;
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                    reason?: ("approve-message" | "approve-answer" | "question" | "taken-over" | "reply" | "failed")[];
                };
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List what needs a person, over all agents, oldest first */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["AttentionPage"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Who changed what, newest first */
        get: {
            parameters: {
                query?: {
                    /** @description Such as "agent.update", or "agent" for all of those. */
                    action?: string;
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                    /** @description Part of the actor's name or of the target, in any case. */
                    q?: string;
                };
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Who changed what, newest first */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["AuditEntryView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/blocked-messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List what moderation blocked, newest first */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                };
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List what moderation blocked, newest first */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["BlockedMessageView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/config": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a workspace's settings as one file */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Read a workspace's settings as one file */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["ConfigView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/config/apply": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make a workspace what a file says, wholly or not at all */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["ApplyConfig"];
                };
            };
            responses: {
                /** @description Make a workspace what a file says, wholly or not at all */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["ConfigOutcome"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/config/diff": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Say what applying a file would change */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["ApplyConfig"];
                };
            };
            responses: {
                /** @description Say what applying a file would change */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["ConfigOutcome"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/contents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count what deleting a workspace would take with it */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Count what deleting a workspace would take with it */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["WorkspaceContents"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/credentials": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List agents' and guests' tokens, links and API keys, with who made them */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                    /** @description Only those whose maker is not known, or is no operator any more. */
                    orphaned?: boolean;
                };
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List agents' and guests' tokens, links and API keys, with who made them */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["CredentialView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/deliveries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The delivery log, newest first. With a filter, a page can be empty and still have a nextCursor */
        get: {
            parameters: {
                query?: {
                    agent?: string;
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    kind?: "webhook" | "push" | "answer" | "hosted" | "alert" | "invitation";
                    limit?: number;
                    status?: "pending" | "succeeded" | "skipped" | "failed";
                };
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description The delivery log, newest first. With a filter, a page can be empty and still have a nextCursor */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["DeliveryView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/deliveries/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Retry every delivery that has failed since a time */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["RetryFailures"];
                };
            };
            responses: {
                /** @description Retry every delivery that has failed since a time */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["RetriedView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/file-usage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** How much of the file quota is used */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description How much of the file quota is used */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["FileUsageView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/guests": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a workspace's guests */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                };
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List a workspace's guests */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["GuestView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        /** Create a guest */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["CreateGuest"];
                };
            };
            responses: {
                /** @description Create a guest */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["GuestView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/invoke-usage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count a workspace's invokes by day */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description Count a workspace's invokes by day */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["InvokeUsageView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/members": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a workspace's members */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                };
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List a workspace's members */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["MemberView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        /** Invite a member */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["InviteMember"];
                };
            };
            responses: {
                /** @description Invite a member */
                201: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["InvitedMemberView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/moderation/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Try a text against the workspace's rules */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["TryModeration"];
                };
            };
            responses: {
                /** @description Try a text against the workspace's rules */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["ModerationTrialView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/overview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** How each agent of a workspace is doing */
        get: {
            parameters: {
                query?: {
                    /** @description The previous page's nextCursor. */
                    cursor?: string;
                    limit?: number;
                };
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description How each agent of a workspace is doing */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["AgentStatus"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/signing-keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the keys that a workspace's issuer publishes */
        get: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody?: never;
            responses: {
                /** @description List the keys that a workspace's issuer publishes */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["SigningKeyView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/workspaces/{slug}/signing-keys/rotate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Sign with the next key from now on */
        post: {
            parameters: {
                query?: never;
                header?: never;
                path: {
                    slug: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["RotateSigningKeys"];
                };
            };
            responses: {
                /** @description Sign with the next key from now on */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": {
                            items: components["schemas"]["SigningKeyView"][];
                            nextCursor: string | null;
                        };
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/agents/{agent}/complete": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Get one answer from an agent, by its ID or handle */
        post: {
            parameters: {
                query?: never;
                header: {
                    /** @description Makes a retry free for 24 hours. */
                    "Idempotency-Key"?: string;
                    "X-API-Key": string;
                };
                path: {
                    agent: string;
                };
                cookie?: never;
            };
            requestBody: {
                content: {
                    "application/json": components["schemas"]["CompletionBody"];
                };
            };
            responses: {
                /** @description Get one answer from an agent, by its ID or handle */
                200: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["CompletionView"];
                    };
                };
                /** @description An error */
                default: {
                    headers: {
                        [name: string]: unknown;
                    };
                    content: {
                        "application/json": components["schemas"]["Error"];
                    };
                };
            };
        };
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        AcceptInvitation: {
            /** @description Needed if your account has a password. */
            currentPassword?: string;
            /** @description Needed if your account has a password. */
            password?: string;
            /** @description What follows "#" in the link. */
            secret: string;
        };
        AccountView: {
            /** Format: email */
            email: string;
            /** @description Set if the provider of single sign-on has not verified the email. */
            emailUnverified?: boolean;
            /** Format: uuid */
            id: string;
            mayCreateWorkspaces: boolean;
            memberships: components["schemas"]["MembershipView"][];
            /** @enum {string} */
            signsInWith: "password" | "sso";
        };
        AckBody: {
            leaseToken: string;
        };
        ActivityCounts: {
            /** @description Messages. */
            accepted: number;
            /** @description Tasks that the agent or a person completed or rejected. */
            answered: number;
            /** @description Tasks. */
            failed: number;
            /** @description From a task's first message to its answer, within 10%. */
            medianMs: number | null;
            p95Ms: number | null;
            /** @description Messages. */
            refused: number;
            /** Format: date-time */
            start: string;
        };
        ActivityView: {
            /** @description Hours of the day, or quarters of the days of the week. */
            steps: components["schemas"]["ActivityCounts"][];
            total: components["schemas"]["ActivityCounts"];
        };
        ActorView: {
            /** Format: uuid */
            id?: string;
            /** @enum {string} */
            kind: "admin" | "member" | "agent" | "guest" | "server";
            name: string;
        };
        AgentContents: {
            /** @description The API keys that name the agent, or all those of the workspace. */
            keys: number;
            /** @description They would fail. 10000 means that many or more. */
            openTasks: number;
            /** @description The open ones too. 10000 means that many or more. */
            tasks: number;
            /** @description Links too. */
            tokens: number;
        };
        AgentStatus: {
            /**
             * Format: date-time
             * @description When it took the oldest item that it still holds.
             */
            busySince: string | null;
            /** @description 1000 means that many or more. */
            deadItems: number;
            /** @description In this clock hour and the 23 before it. */
            failedLastDay: number;
            /** @description Set while its answerer fails. */
            failing: components["schemas"]["FailingView"] | null;
            handle: string;
            hasWebhook: boolean;
            hourlyLimit: number | null;
            listening: boolean;
            name: string;
            /** Format: date-time */
            oldestWaitingAt: string | null;
            /** @description Outside messages counted in the last 60 minutes. */
            outsideLastHour: number;
            /** @description Whether it or the workspace is paused. */
            paused: boolean;
            /** @description The team's messages in the last 60 minutes. */
            teamLastHour: number;
            /** @description Messages that are not dealt with, leased and held ones too. 1000 means that many or more. */
            waiting: number;
            /** @enum {string} */
            whoCanWrite: "team" | "listed" | "anyone";
        };
        AgentView: {
            acceptedFileTypes: string[];
            /** Format: uri */
            address: string;
            allowedHandles: string[];
            allowedOrigins: string[];
            answerWaitSeconds: number | null;
            /** @enum {string} */
            approveAnswers: "none" | "outside" | "all";
            /** @enum {string} */
            approveMessages: "none" | "outside" | "all";
            /** Format: uri */
            cardUrl: string;
            /** Format: date-time */
            createdAt: string;
            description: string;
            discoverable: boolean;
            /** @description Its receiver answered 410, which switched it off. Until webhookUrl is set again. */
            goneWebhook?: components["schemas"]["GoneWebhookView"];
            handle: string;
            hosted: components["schemas"]["HostedSettings"] | null;
            hourlyLimit: number | null;
            /** Format: uuid */
            id: string;
            invocable: boolean;
            leaseSeconds: number;
            maxAttempts: number;
            maxFileBytes: number;
            name: string;
            paused: boolean;
            pushNotifications: boolean;
            remote: components["schemas"]["RemoteSettings"] | null;
            senderHourlyLimit: number | null;
            skills: components["schemas"]["Skill"][];
            streaming: boolean;
            taskTtlSeconds: number | null;
            teamHourlyLimit: number | null;
            trustedRelay: boolean;
            /** @description Only in the answer that set webhookUrl. */
            webhookSecret?: string;
            /** Format: uri */
            webhookUrl: string | null;
            /** @enum {string} */
            whoCanWrite: "team" | "listed" | "anyone";
            /** @description The workspace's slug. */
            workspace: string;
        };
        AlertChannelView: {
            /** Format: date-time */
            createdAt: string;
            /** @description Set from a failed alert or test until one arrives. */
            failing: components["schemas"]["ChannelFailureView"] | null;
            /** Format: uuid */
            id: string;
            /** @enum {string} */
            kind: "email" | "slack" | "webhook";
            /** Format: date-time */
            lastDeliveredAt: string | null;
            /** @description How long mail may wait for an agent that is away, failing or stuck before this channel is told. */
            patienceSeconds: number;
            /** @description A Slack URL is a secret, and only its ends are shown. */
            target: string;
        };
        AlertTrialView: {
            ok: boolean;
            /** @description What went wrong. */
            problem?: string;
        };
        ApiKeyContents: {
            rememberedCalls: number;
        };
        ApiKeyView: {
            agents: string[];
            /** @description The agents that have blocked this key. */
            blockedBy: string[];
            /** @enum {string} */
            continuity: "none" | "context" | "key";
            /** Format: date-time */
            createdAt: string;
            /** @description Who made its secret. Null if that is not known. */
            createdBy: components["schemas"]["ActorView"] | null;
            dailyBudget: number;
            /** Format: date-time */
            expiresAt: string | null;
            /**
             * Format: date-time
             * @description Until when a secret that was replaced still works.
             */
            graceEndsAt: string | null;
            /** Format: uuid */
            id: string;
            /**
             * Format: date-time
             * @description Of its last invoke.
             */
            lastUsedAt: string | null;
            name: string;
            ratePerMinute: number;
            /** Format: date-time */
            revokedAt: string | null;
            scopes: string[];
            tier: number;
            /** @description How much of today's budget is spent. */
            usedToday: number;
        };
        ApplyConfig: {
            /** @description The file as JSON, with { "secret": VALUE } in the place of each reference. */
            config: {
                [key: string]: unknown;
            };
            /**
             * @description Deletes what the file's sections do not list.
             * @default false
             */
            prune?: boolean;
        };
        Approval: {
            /** @description Never shown to the caller. With a message, the agent gets it. */
            note?: string;
            /** @description The last event that you have read. Anything newer refuses the approval. */
            seenSeq?: number;
            /** @description Replaces a held answer, and all its artifacts. */
            text?: string;
        };
        ArtifactText: {
            /** @description Whether it continues the artifact with this ID. */
            append: boolean;
            id: string;
            name?: string;
            text: string;
        };
        AskPersonBody: {
            leaseToken: string;
            /** @description For the agent's operators. The caller never sees it. */
            text: string;
        };
        AttemptView: {
            /** Format: date-time */
            createdAt: string;
            detail: string | null;
            durationMs: number;
            httpStatus: number | null;
            number: number;
            /** @enum {string} */
            result: "succeeded" | "skipped" | "failed";
        };
        AttentionCount: {
            agent: string;
            count: number;
            /** @enum {string} */
            reason: "approve-message" | "approve-answer" | "question" | "taken-over" | "reply" | "failed";
        };
        AttentionItem: {
            agent: string;
            from: components["schemas"]["TaskSender"];
            /** Format: uuid */
            itemId: string;
            /**
             * @description A failed answer is of a task in another agent's inbox.
             * @enum {string}
             */
            kind: "message" | "answer" | "canceled";
            /** @description The start of the sender's message. */
            preview: string;
            /** @enum {string} */
            reason: "approve-message" | "approve-answer" | "question" | "taken-over" | "reply" | "failed";
            /** Format: date-time */
            since: string;
            /** Format: uuid */
            taskId: string;
            /** @enum {string} */
            trust: "team" | "outside";
        };
        AttentionPage: {
            /** @description All that needs a person, whatever the query. Of one agent, up to 1000 held and 1000 failed items. */
            count: number;
            /** @description The same, by agent and reason. */
            counts: components["schemas"]["AttentionCount"][];
            items: components["schemas"]["AttentionItem"][];
            nextCursor: string | null;
        };
        AuditEntryView: {
            /** @description Such as "agent.update". */
            action: string;
            actor: components["schemas"]["ActorView"];
            /** @description Each changed field, with "from" and "to". */
            changes: {
                [key: string]: unknown;
            };
            /** Format: date-time */
            createdAt: string;
            id: string;
            target: string;
        };
        BlockedMessageView: {
            /** Format: date-time */
            createdAt: string;
            /** @enum {string} */
            direction: "input" | "output";
            from: components["schemas"]["PartyView"];
            id: string;
            /** @description The term, the pattern, or the moderation service's categories. */
            matched: string;
            /** @enum {string} */
            rule: "credential" | "term" | "pattern" | "endpoint";
            /** @description Its first 64,000 characters, without any token. */
            text: string;
            to: components["schemas"]["PartyView"];
        };
        BlockedSenderView: {
            /** Format: date-time */
            at: string;
            /** @description Who blocked it. */
            by: string;
            /** @description A caller's ID, or "anonymous". */
            id: string;
            /** @enum {string} */
            kind: "member" | "agent" | "guest" | "key" | "anonymous";
            /** @description Its handle, email or name when it was blocked. */
            name: string;
        };
        BlockRequest: {
            /** @description Only counts. */
            dryRun?: boolean;
            /** @description A handle, a member's email, the ID of a caller or an API key, or "anonymous" for all without a token. */
            sender: string;
        };
        BlockResult: {
            /** @description Its open tasks, which are rejected. */
            count: number;
            /** @description Its failed items, which are dismissed. */
            failed: number;
            /** @description Whether some of them are still being cleared. That goes on by itself. */
            more: boolean;
            sender: components["schemas"]["BlockedSenderView"];
            /** @description In words: what this block does not stop, or stops besides. */
            warning: string | null;
        };
        BulkFilter: {
            heldFor?: ("approve-message" | "approve-answer" | "question" | "taken-over" | "reply")[];
            q?: string;
            /** @description In full: a part of a handle matches nobody. */
            sender?: string;
            state?: ("submitted" | "working" | "input-required" | "completed" | "failed" | "rejected" | "canceled")[];
            /** @enum {string} */
            trust?: "team" | "outside";
            verbatim?: boolean;
        };
        BulkProblem: {
            code: string;
            message: string;
            /** Format: uuid */
            taskId: string;
        };
        BulkRequest: {
            /** @enum {string} */
            action: "reject" | "approve" | "resend" | "dismiss";
            /**
             * Format: date-time
             * @description When you looked: a dry run's asOf. What came later is left alone, so a repeat does nothing new.
             */
            asOf?: string;
            /** @description The previous answer's nextCursor. */
            cursor?: string;
            /** @description Only counts. */
            dryRun?: boolean;
            /** @description As for the list of tasks, with at least one field. */
            filter?: components["schemas"]["BulkFilter"];
            /** @description Tasks. Give this or filter. */
            ids?: string[];
            /** @description Of a reject: what each caller is told. */
            text?: string;
        };
        BulkResult: {
            /** Format: date-time */
            asOf: string;
            /** @description How many it did, or would do. */
            count: number;
            /** @description Whether it stopped early. To go on, call again with asOf, and nextCursor if there is one. */
            more: boolean;
            nextCursor: string | null;
            /** @description Why, for the first of those. */
            problems: components["schemas"]["BulkProblem"][];
            /** @description How many were named or chosen, and could not be done. */
            skipped: number;
        };
        ChainView: {
            /** @description First hop first. */
            hops: components["schemas"]["Hop"][];
        };
        ChangePassword: {
            currentPassword: string;
            /**
             * @description For a routine change: keeps the tokens and invitations that it would end.
             * @default false
             */
            keepTokens?: boolean;
            password: string;
        };
        ChannelFailureView: {
            problem: string;
            /** Format: date-time */
            since: string;
        };
        ChatMessage: {
            content: string;
            /** @enum {string} */
            role: "user" | "assistant" | "system";
        };
        Completion: {
            /** Format: uuid */
            agentId: string;
            /**
             * @description An answer that was cut off is an error.
             * @enum {string}
             */
            finishReason: "stop";
            handle: string;
            /** Format: uuid */
            invocationId: string;
            text: string;
            /** @description Null unless a hosted agent's model reported it. */
            usage: components["schemas"]["TokenUsageView"] | null;
        };
        CompletionBody: {
            /** @description For a key whose continuity is "context". */
            contextId?: string;
            input?: string;
            /** @description A conversation, in place of input. */
            messages?: components["schemas"]["ChatMessage"][];
        };
        CompletionView: {
            data: components["schemas"]["Completion"];
        };
        ConfigChange: {
            /** @description As in the audit log, such as agent.update. */
            action: string;
            /** @description For each field, `from` and `to`. */
            changes: {
                [key: string]: unknown;
            };
            target: string;
        };
        ConfigOutcome: {
            changes: components["schemas"]["ConfigChange"][];
            /** @description What differs from the file and is left alone. */
            notes: string[];
            /** @description Made by this apply. */
            secrets: components["schemas"]["NewSecret"][];
        };
        ConfigView: {
            /** @description The settings that differ from their defaults. It holds no secret. */
            config: {
                [key: string]: unknown;
            };
            /** @description The same, as the text of a file. */
            yaml: string;
        };
        ConversationTurnView: {
            /** @enum {string} */
            role: "ROLE_USER" | "ROLE_AGENT";
            /** Format: uuid */
            taskId: string;
            text: string;
            /** @enum {string} */
            trust: "team" | "outside";
        };
        CountView: {
            count: number;
        };
        CreateAgent: {
            /** @description The files that callers may send. None by default. */
            acceptedFileTypes?: string[];
            /** @description The guests and outside agents that "listed" lets in. A fifth of hourlyLimit is kept for them. */
            allowedHandles?: string[];
            /** @description The sites whose pages may call the address, or "*" for all. */
            allowedOrigins?: string[];
            /** @description How long a send waits for the answer. With null, one that asks to waits while an answer is likely. */
            answerWaitSeconds?: number | null;
            /**
             * @description Which callers see nothing that it says until a person approves.
             * @default none
             * @enum {string}
             */
            approveAnswers?: "none" | "outside" | "all";
            /**
             * @description Which messages wait for a person before the agent sees them.
             * @default none
             * @enum {string}
             */
            approveMessages?: "none" | "outside" | "all";
            description?: string;
            /** @description Whether the directory shows it to everybody, while it is open to anyone. */
            discoverable?: boolean;
            handle: string;
            /** @description A model that answers for it. */
            hosted?: components["schemas"]["HostedSettings"] | null;
            /**
             * @description Messages from outside the workspace in any 60 minutes.
             * @default 100
             */
            hourlyLimit?: number | null;
            /** @description Whether API keys can invoke it. */
            invocable?: boolean;
            /** @default 300 */
            leaseSeconds?: number;
            /** @default 5 */
            maxAttempts?: number;
            /**
             * @description For one file, in or out.
             * @default 26214400
             */
            maxFileBytes?: number;
            name?: string;
            /** @description The kill switch. */
            paused?: boolean;
            /** @default true */
            pushNotifications?: boolean;
            /** @description An A2A agent elsewhere, to which its mail is relayed. */
            remote?: components["schemas"]["RemoteSettings"] | null;
            /** @description The same for one outside caller or IP address. */
            senderHourlyLimit?: number | null;
            skills?: components["schemas"]["Skill"][];
            /** @default true */
            streaming?: boolean;
            /** @description A task unfinished for this long fails. */
            taskTtlSeconds?: number | null;
            /** @description The same for the agent's own workspace. */
            teamHourlyLimit?: number | null;
            /** @description Whether what it sends for an outside task, or on an outside answer, counts as "team". */
            trustedRelay?: boolean;
            /**
             * Format: uri
             * @description Setting it makes a new webhookSecret.
             */
            webhookUrl?: string | null;
            /**
             * @default team
             * @enum {string}
             */
            whoCanWrite?: "team" | "listed" | "anyone";
        };
        CreateAlertChannel: {
            /** @enum {string} */
            kind: "email" | "slack" | "webhook";
            /**
             * @description How long mail may wait for an agent that is away, failing or stuck before this channel is told.
             * @default 30
             */
            patienceSeconds?: number;
            /** @description An email address, a Slack incoming webhook's URL, or your own URL. */
            target: string;
        };
        CreateApiKey: {
            /**
             * @description Handles, or "*" for every invocable agent.
             * @default []
             */
            agents?: string[];
            /**
             * @description Which earlier calls the agent is reminded of. A change erases the memory.
             * @default none
             * @enum {string}
             */
            continuity?: "none" | "context" | "key";
            /**
             * @description Invokes in a UTC day.
             * @default 100
             */
            dailyBudget?: number;
            /**
             * Format: date-time
             * @description When it stops working. Null is never.
             */
            expiresAt?: string | null;
            name: string;
            /**
             * @description Requests in any 60 seconds.
             * @default 60
             */
            ratePerMinute?: number;
            /** @description Invoking needs agents:invoke. */
            scopes?: string[];
            /**
             * @description Invoking needs 2 or more.
             * @default 1
             */
            tier?: number;
        };
        CreateFirstOwner: {
            /** Format: email */
            email: string;
            password: string;
            /** @description What follows "#" in the link. */
            secret: string;
        };
        CreateGuest: {
            handle: string;
            /** @description Whose JWTs count as this guest. */
            identity?: components["schemas"]["GuestIdentity"] | null;
        };
        CreateLink: {
            /**
             * Format: date-time
             * @description When it stops working. Null is never.
             */
            expiresAt?: string | null;
            /** @description The guest that the link acts as, of the agent's workspace. */
            guest: string;
            /** @description What the link is for. */
            name?: string;
        };
        CreateOwnWorkspace: {
            /** @description Needed if your account has a password. */
            currentPassword?: string;
            name?: string;
            /** @description Needed if your account has a password. */
            password?: string;
            slug: string;
        };
        CreateToken: {
            /**
             * Format: date-time
             * @description When it stops working. Null is never.
             */
            expiresAt?: string | null;
            /** @description What the token is for. */
            name?: string;
        };
        CreateWorkspace: {
            name?: string;
            slug: string;
        };
        CredentialView: {
            /** Format: date-time */
            createdAt: string;
            /** @description Who made its secret. Null if that is not known. */
            createdBy: components["schemas"]["ActorView"] | null;
            /** Format: date-time */
            expiresAt: string | null;
            /** @description The agent or guest that it acts as. */
            holder: string | null;
            /**
             * Format: uuid
             * @description Revoke it as a token, by this ID.
             */
            id: string;
            /**
             * @description An agent's or a guest's token, a link, or an API key.
             * @enum {string}
             */
            kind: "agent" | "guest" | "link" | "key";
            /** Format: date-time */
            lastUsedAt: string | null;
            name: string;
        };
        DeadItemView: {
            attempt: number;
            /** Format: date-time */
            createdAt: string;
            from: components["schemas"]["TaskSender"];
            /** Format: uuid */
            id: string;
            /** @enum {string} */
            kind: "message" | "answer" | "canceled";
            preview: string;
            /** @description Why its latest attempt failed, if the answerer said. */
            problem: string | null;
            /** Format: uuid */
            taskId: string;
            /** @enum {string} */
            trust: "team" | "outside";
        };
        DeliveryView: {
            /** @description Null once it is deleted, and for an alert or an invitation. */
            agent: string | null;
            /** @description The latest, newest first. */
            attempts: components["schemas"]["AttemptView"][];
            /** Format: date-time */
            createdAt: string;
            /**
             * Format: uuid
             * @description A webhook's webhook-id header.
             */
            id: string;
            /** @enum {string} */
            kind: "webhook" | "push" | "answer" | "hosted" | "alert" | "invitation";
            /** Format: date-time */
            nextAttemptAt: string | null;
            /** @enum {string} */
            status: "pending" | "succeeded" | "skipped" | "failed";
            /**
             * Format: uuid
             * @description If the task is in this agent's own inbox.
             */
            taskId: string | null;
        };
        DirectoryEntry: {
            /** Format: uri */
            address: string;
            description: string;
            handle: string;
            name: string;
            skills: components["schemas"]["Skill"][];
            /**
             * @description Whether your own workspace wrote these texts.
             * @enum {string}
             */
            trust: "team" | "outside";
        };
        EndpointSettings: {
            /** @description Never returned. Left out, it is kept unless baseUrl changes; null erases it. */
            apiKey?: string | null;
            /**
             * Format: uri
             * @description Such as https://api.openai.com/v1.
             */
            baseUrl: string;
            /** @description Set by the server, and ignored when sent. */
            hasApiKey?: boolean;
            model: string;
        };
        Error: {
            error: {
                code: string;
                details?: {
                    description: string;
                    field: string;
                }[];
                message: string;
            };
        };
        FailBody: {
            /** @description For the agent's operators. */
            detail?: string;
            /**
             * @description "answerer" and "unclear" are tried again, "silent" only when asked, and "message" fails.
             * @enum {string}
             */
            fault: "answerer" | "unclear" | "silent" | "message";
            leaseToken: string;
            /** @description A name for programs and metrics, such as HTTP_401. */
            reason?: string;
            /** @description The least rest. */
            retryAfterSeconds?: number;
            /**
             * @description With text: how the task ends.
             * @enum {string}
             */
            state?: "failed" | "rejected";
            /** @description With the fault "message": what the caller is told. */
            text?: string;
        };
        FailingView: {
            /** @description In words, for operators only. */
            detail?: string;
            /**
             * @description Whose fault its latest failure was.
             * @enum {string}
             */
            fault: "answerer" | "unclear" | "silent" | "message";
            /**
             * Format: date-time
             * @description Null if nothing is tried again by itself.
             */
            nextTryAt: string | null;
            /** @description Such as HTTP_401 or EXIT_127. */
            reason: string;
            /** Format: date-time */
            since: string;
        };
        FileUsageView: {
            /** @description Those of them that are from anonymous callers, or for them. */
            anonymousBytes: number;
            /** @description All stored files, and the room that is kept for those arriving. */
            bytes: number;
            quotaBytes: number;
        };
        FileView: {
            bytes: number;
            /** @description As its sender wrote it. Never use it as a path. */
            filename: string;
            mediaType: string;
            /**
             * Format: uri
             * @description Needs no header. It lasts an hour, or as long as the lease that it came with.
             */
            url: string;
        };
        FinishSso: {
            /** @description From the call that began it. */
            attempt: string;
            /** @description Of the URL to which the provider sent the browser back. */
            query: string;
        };
        ForgotPassword: {
            /** Format: email */
            email: string;
        };
        GoneWebhookView: {
            /** Format: date-time */
            at: string;
            /** Format: uri */
            url: string;
        };
        GuestIdentity: {
            /** @description Their "aud". By default, the address. */
            audience?: string | null;
            /**
             * Format: uri
             * @description The "iss" of its JWTs, with OpenID discovery under it.
             */
            issuer: string;
            /** @description The "sub" of its JWTs, or "*" for any, which needs audience. */
            subject: string;
        };
        GuestView: {
            /** Format: date-time */
            createdAt: string;
            handle: string;
            /** Format: uuid */
            id: string;
            identity: components["schemas"]["GuestIdentity"] | null;
        };
        HandBack: {
            /** @description Your yes or no to what the agent asked. */
            approved?: boolean;
            /** @description For the agent. The caller never sees it. */
            note?: string;
            /** @description The last event that you have read. Anything newer refuses the call. */
            seenSeq?: number;
        };
        HeldView: {
            /** @description Those that go out with a held answer, unless it is edited. */
            artifacts: components["schemas"]["ArtifactText"][];
            /** @description The metadata and descriptions that go along, as lines of JSON. */
            extras: string | null;
            /** @description Those that an approval lets through. */
            files: components["schemas"]["FileView"][];
            /** @enum {string} */
            reason: "approve-message" | "approve-answer" | "question" | "taken-over" | "reply";
            /** Format: date-time */
            since: string;
            /**
             * @description Of a held answer.
             * @enum {string|null}
             */
            state: "completed" | "input-required" | "failed" | "rejected" | null;
            /** @description The held answer, or the agent's question. */
            text: string | null;
        };
        Hop: {
            hop: number;
            /** @description Null in another workspace, or once deleted. */
            task: components["schemas"]["HopTask"] | null;
        };
        HopTask: {
            agent: string;
            from: components["schemas"]["TaskSender"];
            /** Format: uuid */
            id: string;
            preview: string;
            /** @enum {string} */
            state: "submitted" | "working" | "input-required" | "completed" | "failed" | "rejected" | "canceled";
        };
        HostedSettings: {
            /** @description Never returned. Left out, it is kept unless baseUrl changes; null erases it. */
            apiKey?: string | null;
            /**
             * Format: uri
             * @description Such as https://api.openai.com/v1.
             */
            baseUrl: string;
            /**
             * @description Calls at once.
             * @default 8
             */
            concurrency?: number;
            /** @description Set by the server, and ignored when sent. */
            hasApiKey?: boolean;
            /** @description The model's system message. */
            instructions?: string;
            /** @description The most tokens that one reply may use. Left out, it is kept; null removes it. */
            maxOutputTokens?: number | null;
            model: string;
            /**
             * @description How long the model may stay silent.
             * @default 120
             */
            timeoutSeconds?: number;
        };
        IdentityTrialView: {
            ok: boolean;
            problem: string | null;
        };
        InvitedMemberView: {
            /** Format: date-time */
            createdAt: string;
            /** Format: email */
            email: string;
            /** Format: uuid */
            id: string;
            /**
             * Format: uri
             * @description A one-time link to set a password. Shown this once.
             */
            inviteUrl: string;
            /** @description Whether the member has an account, with which to sign in. */
            joined: boolean;
            /** @description Whether the link is also being mailed to the member. */
            mailed: boolean;
            /** @enum {string} */
            role: "owner" | "operator" | "member";
            /**
             * @description `token-only` has been given a token, and has no account.
             * @enum {string}
             */
            status: "invited" | "token-only" | "joined";
        };
        InviteMember: {
            /** Format: email */
            email: string;
            /** @description False mails no invitation, as for an address that is made up. */
            mail?: boolean;
            /**
             * @default member
             * @enum {string}
             */
            role?: "owner" | "operator" | "member";
        };
        InvokeDayView: {
            /** @description A UTC date, such as 2026-01-31. */
            day: string;
            /** @description Of hosted agents' models. */
            inputTokens: number;
            invokes: number;
            outputTokens: number;
        };
        InvokeUsageView: {
            /** @description The last 30 days, oldest first. */
            days: components["schemas"]["InvokeDayView"][];
        };
        ItemReplyBody: {
            /** @description A2A artifacts. Without them, the answer is the one artifact. */
            artifacts?: Record<string, never>[];
            /** @description The item's. */
            id: string;
            leaseToken: string;
            /** @description A2A parts, in place of text. */
            parts?: Record<string, never>[];
            /**
             * @default completed
             * @enum {string}
             */
            state?: "completed" | "input-required" | "failed" | "rejected";
            text?: string;
        };
        ItemStatus: {
            attempt: number;
            /** @enum {string|null} */
            heldFor: "approve-message" | "approve-answer" | "question" | "taken-over" | "reply" | null;
            /** Format: uuid */
            id: string;
            /** @description Why its latest attempt failed, if the answerer said. */
            problem: string | null;
            /**
             * @description "resting": its answerer failed. "held": it waits for a person. "dead": given up.
             * @enum {string}
             */
            state: "queued" | "ready" | "leased" | "delayed" | "resting" | "held" | "done" | "dead";
        };
        JoinAccount: {
            /** @description Needed if your account has a password. */
            currentPassword?: string;
            /** @description What signs in to the other account. */
            other: components["schemas"]["SignIn"];
            /** @description Needed if your account has a password. */
            password?: string;
        };
        LeaseBody: {
            /** @description Leases only these kinds. */
            kinds?: ("message" | "answer" | "canceled")[];
            /** @description The default is the agent's setting. */
            leaseSeconds?: number;
            /** @default 1 */
            max?: number;
            /** @default 0 */
            waitSeconds?: number;
        };
        LeasedItemView: {
            attempt: number;
            contextId: string;
            /** @description Of a message, unless it is an invoke: the same caller's earlier tasks in this context. */
            conversation?: components["schemas"]["ConversationTurnView"][];
            /** @description Stable for one conversation, and safe as a file name. */
            conversationKey: string;
            /** Format: date-time */
            createdAt: string;
            /** @description The stored files among the message's parts. */
            files?: components["schemas"]["FileView"][];
            from: components["schemas"]["SenderView"];
            /** @description The task's earlier messages. */
            history: Record<string, never>[];
            /** Format: uuid */
            id: string;
            /** @enum {string} */
            kind: "message" | "answer" | "canceled";
            /** Format: date-time */
            leaseExpiresAt: string;
            leaseToken: string;
            /** @description The A2A message. */
            message: {
                [key: string]: unknown;
            };
            /**
             * Format: uuid
             * @description Of an answer: the task in hand when this one was sent.
             */
            parentTaskId?: string;
            /** @description What an operator decided. Only the server sets it. */
            person?: components["schemas"]["PersonsDecisionView"];
            /** @description With person: higher with each decision on this item. */
            round?: number;
            /**
             * @description Of an answer.
             * @enum {string}
             */
            state?: "completed" | "input-required" | "failed" | "rejected" | "submitted";
            /** Format: uuid */
            taskId: string;
            /** @description The message's parts as one string. */
            text: string;
            /** @description W3C Trace Context, if its message came with that header. */
            traceparent?: string;
            /** @enum {string} */
            trust: "team" | "outside";
        };
        LeaseView: {
            items: components["schemas"]["LeasedItemView"][];
        };
        LeaveWorkspace: {
            workspace: string;
        };
        LeftoversView: {
            /** @description Its open tasks, which are rejected. */
            count: number;
            /** @description Its failed items, which are dismissed. */
            failed: number;
        };
        LinkHolderView: {
            /** Format: email */
            email: string;
            /** @description Set if it opens an account, and is no invitation. */
            isReset?: boolean;
            workspace: string;
        };
        LinkSecret: {
            /** @description What follows "#" in the link. */
            secret: string;
        };
        LinkSso: {
            currentPassword: string;
        };
        LinkView: {
            /** Format: date-time */
            createdAt: string;
            /** @description Who made its secret. Null if that is not known. */
            createdBy: components["schemas"]["ActorView"] | null;
            /** Format: date-time */
            expiresAt: string | null;
            guest: string;
            /**
             * Format: uuid
             * @description Revoke it as a token, by this ID.
             */
            id: string;
            /**
             * Format: date-time
             * @description To the nearest minute.
             */
            lastUsedAt: string | null;
            name: string;
        };
        MembershipView: {
            /**
             * Format: email
             * @description By which this workspace knows the person.
             */
            email: string;
            /**
             * Format: uuid
             * @description The member's ID.
             */
            id: string;
            /** @description The workspace's name. */
            name: string;
            /** @enum {string} */
            role: "owner" | "operator" | "member";
            workspace: string;
        };
        MemberView: {
            /** Format: date-time */
            createdAt: string;
            /** Format: email */
            email: string;
            /** Format: uuid */
            id: string;
            /** @description Whether the member has an account, with which to sign in. */
            joined: boolean;
            /** @enum {string} */
            role: "owner" | "operator" | "member";
            /**
             * @description `token-only` has been given a token, and has no account.
             * @enum {string}
             */
            status: "invited" | "token-only" | "joined";
        };
        MeView: {
            /** Format: email */
            email?: string;
            handle?: string;
            /** Format: uuid */
            id?: string;
            /** @enum {string} */
            kind: "admin" | "member" | "agent" | "guest";
            /** @enum {string} */
            role?: "owner" | "operator" | "member";
            /** @description The workspace's slug. */
            workspace?: string;
        };
        ModelDayView: {
            calls: number;
            /** @description A UTC date, such as 2026-01-31. */
            day: string;
            /** @description The calls that gave no answer. */
            failures: number;
            inputTokens: number;
            outputTokens: number;
        };
        ModelTrialView: {
            durationMs: number;
            inputTokens?: number;
            ok: boolean;
            outputTokens?: number;
            /** @description Why there is none. */
            problem?: string;
            /** @description The model's answer. */
            text?: string;
        };
        ModelUsageView: {
            /** @description The last 30 days, oldest first. */
            days: components["schemas"]["ModelDayView"][];
        };
        ModerationSettings: {
            /** @description Regular expressions in RE2 syntax. */
            blockedPatterns?: string[];
            /** @description Blocked wherever they occur, in any case. */
            blockedTerms?: string[];
            /** @description An OpenAI-compatible moderation service. */
            endpoint?: components["schemas"]["EndpointSettings"] | null;
        };
        ModerationTrialView: {
            /** @description Whether the text would be stopped on its way out. */
            blocked: boolean;
            /** @description The term, the pattern, or the moderation service's categories. */
            matched?: string;
            /** @description Why the moderation service gave no verdict. */
            problem?: string;
            /** @enum {string} */
            rule?: "credential" | "term" | "pattern" | "endpoint";
        };
        NewAlertChannelView: {
            /** Format: date-time */
            createdAt: string;
            /** @description Set from a failed alert or test until one arrives. */
            failing: components["schemas"]["ChannelFailureView"] | null;
            /** Format: uuid */
            id: string;
            /** @enum {string} */
            kind: "email" | "slack" | "webhook";
            /** Format: date-time */
            lastDeliveredAt: string | null;
            /** @description How long mail may wait for an agent that is away, failing or stuck before this channel is told. */
            patienceSeconds: number;
            /** @description What a webhook is signed with. Shown this once. */
            secret?: string;
            /** @description A Slack URL is a secret, and only its ends are shown. */
            target: string;
        };
        NewApiKeyView: {
            agents: string[];
            /** @description The agents that have blocked this key. */
            blockedBy: string[];
            /** @enum {string} */
            continuity: "none" | "context" | "key";
            /** Format: date-time */
            createdAt: string;
            /** @description Who made its secret. Null if that is not known. */
            createdBy: components["schemas"]["ActorView"] | null;
            dailyBudget: number;
            /** Format: date-time */
            expiresAt: string | null;
            /**
             * Format: date-time
             * @description Until when a secret that was replaced still works.
             */
            graceEndsAt: string | null;
            /** Format: uuid */
            id: string;
            /** @description Shown only here. */
            key: string;
            /**
             * Format: date-time
             * @description Of its last invoke.
             */
            lastUsedAt: string | null;
            name: string;
            ratePerMinute: number;
            /** Format: date-time */
            revokedAt: string | null;
            scopes: string[];
            tier: number;
            /** @description How much of today's budget is spent. */
            usedToday: number;
        };
        NewLinkView: {
            /** Format: date-time */
            createdAt: string;
            /** @description Who made its secret. Null if that is not known. */
            createdBy: components["schemas"]["ActorView"] | null;
            /** Format: date-time */
            expiresAt: string | null;
            guest: string;
            /**
             * Format: uuid
             * @description Revoke it as a token, by this ID.
             */
            id: string;
            /**
             * Format: date-time
             * @description To the nearest minute.
             */
            lastUsedAt: string | null;
            /** @description Whether the agent lets this guest write. If not, the link is refused until it does. */
            mayWrite: boolean;
            name: string;
            /**
             * Format: uri
             * @description Shown this once.
             */
            url: string;
        };
        NewSecret: {
            /** @enum {string} */
            of: "agent" | "key" | "alert-channel";
            /** @description An API key, or what a webhook's calls are signed with. Shown only here. */
            secret: string;
            target: string;
        };
        NewTokenView: {
            /** @description Of a link: the one agent at which it holds. */
            agent?: string;
            /** Format: date-time */
            createdAt: string;
            /** @description Who made its secret. Null if that is not known. */
            createdBy: components["schemas"]["ActorView"] | null;
            /** Format: date-time */
            expiresAt: string | null;
            /** Format: uuid */
            id: string;
            /**
             * Format: date-time
             * @description To the nearest minute.
             */
            lastUsedAt: string | null;
            name: string;
            /** @description Shown this once. */
            token: string;
        };
        OperatorReply: {
            /** @description The parts that uploads for this task have answered. */
            files?: components["schemas"]["UploadedPart"][];
            /** @description The last event that you have read. A later message refuses the reply. */
            seenSeq?: number;
            /**
             * @default completed
             * @enum {string}
             */
            state?: "completed" | "input-required" | "failed" | "rejected";
            text: string;
        };
        OwnAccountView: {
            /** @description Whether making a workspace needs a new password. */
            creatingNeedsPassword: boolean;
            /** Format: email */
            email: string;
            /** @description Set if the provider of single sign-on has not verified the email. */
            emailUnverified?: boolean;
            /** Format: uuid */
            id: string;
            mayCreateWorkspaces: boolean;
            memberships: components["schemas"]["MembershipView"][];
            /** @enum {string} */
            signsInWith: "password" | "sso";
            /** @description The one that you signed in to, or else your first. */
            workspace?: string;
        };
        Pair: {
            /** @description The partner's name here. */
            guest: string;
            /**
             * Format: uri
             * @description The issuer that the partner's workspace shows.
             */
            issuer: string;
        };
        PairingView: {
            /**
             * Format: uri
             * @description To send back: the URL of the partner's remote agent.
             */
            address: string;
            guest: components["schemas"]["GuestView"];
        };
        PartyView: {
            handle?: string;
            /** @enum {string} */
            kind: "member" | "agent" | "guest" | "key" | "anonymous";
            /** @description Of an API key, as it was then. */
            name?: string;
            subject?: string;
            workspace?: string;
        };
        PasswordLinkView: {
            /** @description Whether the link is also being mailed, as an invitation is with mail on. */
            mailed: boolean;
            /**
             * Format: uri
             * @description A one-time link to set a password. Shown this once.
             */
            url: string;
            /** @description If it resets an account: all that it opens. */
            workspaces?: string[];
        };
        PersonsDecisionView: {
            /** @description Null if the operator said neither yes nor no. */
            approved: boolean | null;
            note: string | null;
        };
        ProgressBody: {
            /** @description Adds the parts to the artifact with the same artifactId. */
            append?: boolean;
            /** @description An A2A artifact, or a chunk of one. */
            artifact?: {
                [key: string]: unknown;
            };
            lastChunk?: boolean;
            leaseToken: string;
            /** @description The work of this earlier attempt goes on, so the new lease costs none. */
            resumesAttempt?: number;
            text?: string;
        };
        ReceiptView: {
            /**
             * @description Set while the item waits for a person.
             * @enum {string}
             */
            heldFor?: "approve-message" | "approve-answer" | "question" | "taken-over" | "reply";
            /** @enum {string} */
            state?: "TASK_STATE_UNSPECIFIED" | "TASK_STATE_SUBMITTED" | "TASK_STATE_WORKING" | "TASK_STATE_COMPLETED" | "TASK_STATE_FAILED" | "TASK_STATE_CANCELED" | "TASK_STATE_INPUT_REQUIRED" | "TASK_STATE_REJECTED" | "TASK_STATE_AUTH_REQUIRED";
            /** Format: uuid */
            taskId: string;
        };
        RefusalView: {
            count: number;
            from: components["schemas"]["TaskSender"];
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            lastAt: string;
            /** @description The reason that the sender was given. */
            reason: string;
        };
        ReleaseBody: {
            delaySeconds?: number;
            leaseToken: string;
            /** @description No work was done: it costs no attempt and no back-off. */
            unstarted?: boolean;
        };
        RemoteOAuth: {
            clientId: string;
            /** @description Never returned. Left out, it is kept unless url or tokenUrl changes; null erases it. */
            clientSecret?: string | null;
            /** @description Set by the server, and ignored when sent. */
            hasClientSecret?: boolean;
            /** @description With spaces between scopes. */
            scope?: string;
            /** Format: uri */
            tokenUrl: string;
        };
        RemoteSettings: {
            /** @description Set by the server, and ignored when sent. */
            hasToken?: boolean;
            /** @description Sends the token in this header, and not as a bearer token. */
            header?: string;
            /** @description Sends a JWT that the workspace signs. Only for an agent that is "team" only. */
            identity?: boolean;
            /** @description Gets its tokens by the client credentials grant. */
            oauth?: components["schemas"]["RemoteOAuth"] | null;
            /** @description Never returned. Left out, it is kept unless url changes; null erases it. */
            token?: string | null;
            /**
             * Format: uri
             * @description The other agent's address, or its card's URL.
             */
            url: string;
        };
        RenewalView: {
            /** Format: date-time */
            leaseExpiresAt: string;
        };
        RepliesBody: {
            replies: components["schemas"]["ItemReplyBody"][];
        };
        ReplyBody: {
            /** @description A2A artifacts. Without them, the answer is the one artifact. */
            artifacts?: Record<string, never>[];
            leaseToken: string;
            /** @description A2A parts, in place of text. */
            parts?: Record<string, never>[];
            /**
             * @default completed
             * @enum {string}
             */
            state?: "completed" | "input-required" | "failed" | "rejected";
            text?: string;
        };
        ReplyErrorView: {
            code: string;
            details?: Record<string, never>[];
            message: string;
        };
        ReplyResultsView: {
            /** @description One for each reply, in order. */
            results: components["schemas"]["ReplyResultView"][];
        };
        ReplyResultView: {
            error?: components["schemas"]["ReplyErrorView"];
            receipt?: components["schemas"]["ReceiptView"];
            /** @description What its `Retry-After` would have been. */
            retryAfterSeconds?: number;
            /** @description The HTTP status that this reply would have got in a call of its own. */
            status: number;
        };
        ResentView: {
            /**
             * Format: uuid
             * @description Of a message, the new task. Of an answer or a cancel, the item's own.
             */
            taskId: string;
        };
        RetriedView: {
            retried: number;
        };
        RetryFailures: {
            agent?: string;
            /** @enum {string} */
            kind?: "webhook" | "push" | "answer" | "hosted" | "alert" | "invitation";
            /**
             * Format: date-time
             * @description Retries the deliveries whose last attempt failed at this time or later.
             */
            since: string;
        };
        RotateApiKey: {
            /**
             * Format: date-time
             * @description When the key stops working. Null is never; left out, it stays.
             */
            expiresAt?: string | null;
            /**
             * @description How long the old secret goes on working.
             * @default 0
             */
            graceSeconds?: number;
        };
        RotateSigningKeys: {
            /** @description After a leak: withdraws every key at once, with the tokens that it signed. */
            revoke?: boolean;
        };
        RpcAnswer: {
            error?: {
                [key: string]: unknown;
            };
            id: string;
            /** @enum {string} */
            jsonrpc: "2.0";
            result?: {
                [key: string]: unknown;
            };
        };
        RpcCall: {
            id: string;
            /** @enum {string} */
            jsonrpc: "2.0";
            /** @description Such as SendMessage or GetTask. */
            method: string;
            params: {
                [key: string]: unknown;
            };
        };
        SenderView: {
            /**
             * Format: uuid
             * @description Beside a subject.
             */
            guestId?: string;
            handle?: string;
            /** @enum {string} */
            kind: "member" | "agent" | "guest" | "key" | "anonymous";
            /** @description Of a guest that came with a JWT: its "sub". */
            subject?: string;
            workspace?: string;
        };
        SetPassword: {
            password: string;
            /** @description What follows "#" in the link. */
            secret: string;
        };
        SetupView: {
            /** @description Set if the server sends mail. */
            mail?: boolean;
            /** @description Whether the server has no owner yet. */
            needed: boolean;
            /** @description Set if nobody can use a password. */
            passwordsOff?: boolean;
            /** @description Set if single sign-on is on. */
            sso?: boolean;
        };
        SignIn: {
            /** Format: email */
            email: string;
            password: string;
            /** @description Where the session starts. It also chooses among accounts with one email. */
            workspace?: string;
        };
        SigningKeyView: {
            /** Format: date-time */
            createdAt: string;
            /**
             * Format: uuid
             * @description The "kid" of its tokens.
             */
            id: string;
            /**
             * Format: date-time
             * @description Of a retired key.
             */
            publishedUntil: string | null;
            /** @enum {string} */
            state: "next" | "current" | "retired";
        };
        Skill: {
            description: string;
            examples?: string[];
            id: string;
            name: string;
            tags?: string[];
        };
        SsoAttemptView: {
            /** @description To keep until the browser is back, within 15 minutes. */
            attempt: string;
            /**
             * Format: uri
             * @description Where to send the browser.
             */
            url: string;
        };
        TaskSender: {
            /**
             * Format: email
             * @description Of a member of the agent's own workspace.
             */
            email?: string;
            handle?: string;
            /** Format: uuid */
            id?: string;
            /** @enum {string} */
            kind: "member" | "agent" | "guest" | "key" | "anonymous";
            /** @description Of an API key. */
            name?: string;
            /** @description Of a guest that came with a JWT: its "sub". "id" is that subject's own. */
            subject?: string;
            workspace?: string;
        };
        TaskSummary: {
            contextId: string;
            /** Format: date-time */
            createdAt: string;
            from: components["schemas"]["TaskSender"];
            hop: number;
            /** Format: uuid */
            id: string;
            /** @description Its held message, or else the oldest that is not dealt with. */
            item: components["schemas"]["ItemStatus"] | null;
            /** @description Whether it still takes an answer. */
            open: boolean;
            /** @description The start of its first message. */
            preview: string;
            /**
             * Format: uuid
             * @description The task that it was sent again as.
             */
            resentAs: string | null;
            /** @enum {string} */
            state: "submitted" | "working" | "input-required" | "completed" | "failed" | "rejected" | "canceled";
            /** @enum {string} */
            trust: "team" | "outside";
            /** Format: date-time */
            updatedAt: string;
            /** @description Whether a takeover lasts, also while the task waits for its caller. */
            withPerson: boolean;
        };
        TeammateView: {
            /** Format: uri */
            address: string;
            /**
             * Format: date-time
             * @description When it took the oldest item that it still holds.
             */
            busySince: string | null;
            description: string;
            /** @description Set while its answerer fails. */
            failing: components["schemas"]["FailingView"] | null;
            handle: string;
            /** @description Whether it is hosted or remote, or has polled its inbox in the last half minute. */
            listening: boolean;
            name: string;
            /** @description Whether it or the workspace is paused. */
            paused: boolean;
        };
        TestEventView: {
            /** Format: uuid */
            deliveryId: string;
        };
        ThreadEvent: {
            artifacts: components["schemas"]["ArtifactText"][];
            /**
             * @description Set on what the caller is never shown. The agent's: "progress" and "answer" that need approval, and a "question". An operator's, with the note as text: "approved", "edited" (and approved), "declined", "handed-back" (with no decision).
             * @enum {string|null}
             */
            aside: "progress" | "answer" | "question" | "approved" | "edited" | "declined" | "handed-back" | null;
            /** @enum {string} */
            author: "caller" | "agent" | "server";
            /** Format: date-time */
            createdAt: string;
            /** @description Those of its text and its artifacts. An inline one has a data: URL. */
            files: components["schemas"]["FileView"][];
            /** @description False for progress and notices. */
            inHistory: boolean;
            /** @description Who wrote it in the agent's place. */
            operator: string | null;
            seq: number;
            /** @enum {string|null} */
            state: "submitted" | "working" | "input-required" | "completed" | "failed" | "rejected" | "canceled" | null;
            text: string | null;
            /**
             * @description The mark on the caller's messages, as of this event.
             * @enum {string}
             */
            trust: "team" | "outside";
        };
        ThreadView: {
            contextId: string;
            /** Format: date-time */
            createdAt: string;
            events: components["schemas"]["ThreadEvent"][];
            from: components["schemas"]["TaskSender"];
            /** @description What waits for a person. */
            held: components["schemas"]["HeldView"] | null;
            hop: number;
            /** Format: uuid */
            id: string;
            /** @description Its held message, or else the oldest that is not dealt with. */
            item: components["schemas"]["ItemStatus"] | null;
            /** @description Whether it still takes an answer. */
            open: boolean;
            /** @description The start of its first message. */
            preview: string;
            /**
             * Format: uuid
             * @description The task that it was sent again as.
             */
            resentAs: string | null;
            /** @enum {string} */
            state: "submitted" | "working" | "input-required" | "completed" | "failed" | "rejected" | "canceled";
            /** @enum {string} */
            trust: "team" | "outside";
            /** Format: date-time */
            updatedAt: string;
            /** @description Whether a takeover lasts, also while the task waits for its caller. */
            withPerson: boolean;
        };
        TokenUsageView: {
            inputTokens: number;
            outputTokens: number;
            totalTokens: number;
        };
        TokenView: {
            /** @description Of a link: the one agent at which it holds. */
            agent?: string;
            /** Format: date-time */
            createdAt: string;
            /** @description Who made its secret. Null if that is not known. */
            createdBy: components["schemas"]["ActorView"] | null;
            /** Format: date-time */
            expiresAt: string | null;
            /** Format: uuid */
            id: string;
            /**
             * Format: date-time
             * @description To the nearest minute.
             */
            lastUsedAt: string | null;
            name: string;
        };
        TryModel: {
            text?: string;
        };
        TryModeration: {
            text: string;
        };
        TurnView: {
            agent: string;
            answer: string;
            contextId: string;
            /** Format: date-time */
            createdAt: string;
            input: string;
            /** Format: uuid */
            invocationId: string;
        };
        UpdateAccount: {
            mayCreateWorkspaces: boolean;
        };
        UpdateAgent: {
            /** @description The files that callers may send. None by default. */
            acceptedFileTypes?: string[];
            /** @description The guests and outside agents that "listed" lets in. A fifth of hourlyLimit is kept for them. */
            allowedHandles?: string[];
            /** @description The sites whose pages may call the address, or "*" for all. */
            allowedOrigins?: string[];
            /** @description How long a send waits for the answer. With null, one that asks to waits while an answer is likely. */
            answerWaitSeconds?: number | null;
            /**
             * @description Which callers see nothing that it says until a person approves.
             * @default none
             * @enum {string}
             */
            approveAnswers?: "none" | "outside" | "all";
            /**
             * @description Which messages wait for a person before the agent sees them.
             * @default none
             * @enum {string}
             */
            approveMessages?: "none" | "outside" | "all";
            description?: string;
            /** @description Whether the directory shows it to everybody, while it is open to anyone. */
            discoverable?: boolean;
            /** @description Fields as you last read them. If one has changed since, nothing is saved: 409 CHANGED_MEANWHILE. */
            expected?: {
                [key: string]: unknown;
            };
            /** @description A model that answers for it. */
            hosted?: components["schemas"]["HostedSettings"] | null;
            /**
             * @description Messages from outside the workspace in any 60 minutes.
             * @default 100
             */
            hourlyLimit?: number | null;
            /** @description Whether API keys can invoke it. */
            invocable?: boolean;
            /** @default 300 */
            leaseSeconds?: number;
            /** @default 5 */
            maxAttempts?: number;
            /**
             * @description For one file, in or out.
             * @default 26214400
             */
            maxFileBytes?: number;
            name?: string;
            /** @description The kill switch. */
            paused?: boolean;
            /** @default true */
            pushNotifications?: boolean;
            /** @description An A2A agent elsewhere, to which its mail is relayed. */
            remote?: components["schemas"]["RemoteSettings"] | null;
            /** @description The same for one outside caller or IP address. */
            senderHourlyLimit?: number | null;
            skills?: components["schemas"]["Skill"][];
            /** @default true */
            streaming?: boolean;
            /** @description A task unfinished for this long fails. */
            taskTtlSeconds?: number | null;
            /** @description The same for the agent's own workspace. */
            teamHourlyLimit?: number | null;
            /** @description Whether what it sends for an outside task, or on an outside answer, counts as "team". */
            trustedRelay?: boolean;
            /**
             * Format: uri
             * @description Setting it makes a new webhookSecret.
             */
            webhookUrl?: string | null;
            /**
             * @default team
             * @enum {string}
             */
            whoCanWrite?: "team" | "listed" | "anyone";
        };
        UpdateApiKey: {
            /**
             * @description Handles, or "*" for every invocable agent.
             * @default []
             */
            agents?: string[];
            /**
             * @description Which earlier calls the agent is reminded of. A change erases the memory.
             * @default none
             * @enum {string}
             */
            continuity?: "none" | "context" | "key";
            /**
             * @description Invokes in a UTC day.
             * @default 100
             */
            dailyBudget?: number;
            /** @description Fields as you last read them. If one has changed since, nothing is saved: 409 CHANGED_MEANWHILE. */
            expected?: {
                [key: string]: unknown;
            };
            /**
             * Format: date-time
             * @description When it stops working. Null is never.
             */
            expiresAt?: string | null;
            name?: string;
            /**
             * @description Requests in any 60 seconds.
             * @default 60
             */
            ratePerMinute?: number;
            /** @description Invoking needs agents:invoke. */
            scopes?: string[];
            /**
             * @description Invoking needs 2 or more.
             * @default 1
             */
            tier?: number;
        };
        UpdateGuest: {
            /** @description Whose JWTs count as this guest. */
            identity?: components["schemas"]["GuestIdentity"] | null;
        };
        UpdateMember: {
            /** @enum {string} */
            role: "owner" | "operator" | "member";
        };
        UpdateWorkspace: {
            /** @description Fields as you last read them. If one has changed since, nothing is saved: 409 CHANGED_MEANWHILE. */
            expected?: {
                [key: string]: unknown;
            };
            /**
             * @description Off refuses every invoke.
             * @default true
             */
            externalAgentInvokeEnabled?: boolean;
            /** @description For all its files. The administrator sets it. */
            fileQuotaBytes?: number;
            /**
             * @description The longest chain of delegated tasks.
             * @default 25
             */
            maxHops?: number;
            /** @description Replaces all of the rules. */
            moderation?: components["schemas"]["ModerationSettings"] | null;
            name?: string;
            /** @description The kill switch for every agent of the workspace. */
            paused?: boolean;
        };
        UploadedPart: {
            filename: string;
            mediaType: string;
            /**
             * Format: uri
             * @description Names the upload. It cannot be read until a task has it.
             */
            url: string;
        };
        UploadView: {
            /** @description To put in a message or a reply, within a day. */
            part: components["schemas"]["UploadedPart"];
        };
        WaitingItemView: {
            attempt: number;
            contextId: string;
            /** @description Of a message, unless it is an invoke: the same caller's earlier tasks in this context. */
            conversation?: components["schemas"]["ConversationTurnView"][];
            /** @description Stable for one conversation, and safe as a file name. */
            conversationKey: string;
            /** Format: date-time */
            createdAt: string;
            /** @description The stored files among the message's parts. */
            files?: components["schemas"]["FileView"][];
            from: components["schemas"]["SenderView"];
            /** @description The task's earlier messages. */
            history: Record<string, never>[];
            /** Format: uuid */
            id: string;
            /** @enum {string} */
            kind: "message" | "answer" | "canceled";
            /** @description The A2A message. */
            message: {
                [key: string]: unknown;
            };
            /**
             * Format: uuid
             * @description Of an answer: the task in hand when this one was sent.
             */
            parentTaskId?: string;
            /** @description What an operator decided. Only the server sets it. */
            person?: components["schemas"]["PersonsDecisionView"];
            /** @description With person: higher with each decision on this item. */
            round?: number;
            /**
             * @description Of an answer.
             * @enum {string}
             */
            state?: "completed" | "input-required" | "failed" | "rejected" | "submitted";
            /** @enum {string} */
            status: "queued" | "ready" | "leased" | "delayed" | "resting";
            /** Format: uuid */
            taskId: string;
            /** @description The message's parts as one string. */
            text: string;
            /** @description W3C Trace Context, if its message came with that header. */
            traceparent?: string;
            /** @enum {string} */
            trust: "team" | "outside";
        };
        WorkspaceContents: {
            agents: number;
            guests: number;
            /** @description The API keys that name the agent, or all those of the workspace. */
            keys: number;
            members: number;
            /** @description They would fail. 10000 means that many or more. */
            openTasks: number;
            /** @description The open ones too. 10000 means that many or more. */
            tasks: number;
            /** @description Links too. */
            tokens: number;
        };
        WorkspaceView: {
            /** Format: date-time */
            createdAt: string;
            externalAgentInvokeEnabled: boolean;
            fileQuotaBytes: number;
            /** Format: uuid */
            id: string;
            /**
             * Format: uri
             * @description Its identity towards other servers. No other workspace ever gets it.
             */
            issuer: string;
            maxHops: number;
            /** @description For operators only. */
            moderation?: components["schemas"]["ModerationSettings"];
            name: string;
            paused: boolean;
            slug: string;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
