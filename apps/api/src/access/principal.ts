export const MEMBER_ROLES = ['owner', 'operator', 'member'] as const;
export type MemberRole = (typeof MEMBER_ROLES)[number];

interface InWorkspace {
  id: string;
  workspaceId: string;
  /** The workspace's slug. */
  workspace: string;
  /** The ID of the token or session that was presented. */
  credentialId: string;
  /** When that token stops working, in milliseconds since 1970. */
  expiresAt?: number;
}

export interface MemberCaller extends InWorkspace {
  kind: 'member';
  role: MemberRole;
  email: string;
}

export interface AgentCaller extends InWorkspace {
  kind: 'agent';
  handle: string;
  /** Whether it or its workspace is paused. */
  paused: boolean;
  maxHops: number;
}

export interface GuestCaller extends InWorkspace {
  kind: 'guest';
  handle: string;
  /** If its credential is a link: the one agent at which that holds. */
  linkAgentId?: string;
  /** If it came with a JWT. `id` is then its subject's own, and `credentialId` that of the guest's identity. */
  signed?: { guestId: string; issuer: string; subject: string };
}

/** Somebody who can hold tasks. */
export type Caller = MemberCaller | AgentCaller | GuestCaller;

export const signatureOf = (caller: Caller | undefined) => (caller?.kind === 'guest' ? caller.signed : undefined);

export type Principal = Caller | { kind: 'admin' };

/** What access rules are written in: a member's role, or else the kind of principal. */
export type AccessLevel = 'admin' | MemberRole | 'agent' | 'guest';

export function accessLevelOf(principal: Principal): AccessLevel {
  return principal.kind === 'member' ? principal.role : principal.kind;
}

export function reaches(principal: Principal, workspaceId: string): boolean {
  return principal.kind === 'admin' || principal.workspaceId === workspaceId;
}
