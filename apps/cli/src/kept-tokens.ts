import { hostname } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import {
  environmentFor,
  hasCode,
  RecordStore,
  Restante,
  type Agent,
  type Identity,
  type Member,
  type ManagementApi,
} from '#client';
import { CLI_MEMBER, normalizeHandle } from '#protocol';
import { connect, NoServerError, TOKEN_ADVICE, type Connection } from './connection.js';

export interface AgentConnection extends Connection {
  token: string;
  agent: { id: string; handle: string };
  /** The API as whoever made the agent's token, unless that token was given. */
  operator?: ManagementApi;
}

/** A client that can write to `to`. The administrator is no A2A caller, so a local command sends as a member. */
export async function connectAsSender(command: Command, to: string): Promise<Restante> {
  let connection: Connection;
  try {
    connection = connect(command);
  } catch (error) {
    if (error instanceof NoServerError && to.includes('://')) return new Restante({ token: null });
    throw error;
  }
  const { client, local } = connection;
  const handle = client.handleOf(to);
  if (!local || handle === undefined) return client;
  const { workspace } = await client.manage.agents.get(handle);
  const sender = await withKeptToken(connection, `member-of-${workspace}`, async () => {
    const { id } = await cliMember(client.manage, workspace);
    return (await client.manage.tokens.create({ member: id }, 'restante send')).token;
  });
  return sender.client;
}

/** A connection with an agent's own token: the one that was given, or else one made with it and kept. */
export async function connectAsAgent(command: Command, handle?: string, ownToken?: string): Promise<AgentConnection> {
  const connection = connect(command, ownToken);
  const { client, token } = connection;
  if (token === undefined) throw new Error(`This command needs the agent's token. ${TOKEN_ADVICE}`);
  const me = await client.manage.me();
  if (me.kind === 'agent' && me.id && me.handle) {
    if (handle !== undefined && normalizeHandle(handle) !== me.handle) {
      throw new Error(`The token belongs to @${me.handle}, not to @${normalizeHandle(handle)}.`);
    }
    return { ...connection, token, agent: { id: me.id, handle: me.handle } };
  }
  const agent = handle === undefined ? await onlyAgent(client.manage, me) : await client.manage.agents.get(handle);
  const make = async () => (await client.manage.tokens.create({ agent: agent.handle }, `cli on ${hostname()}`)).token;
  return { ...(await withKeptToken(connection, `agent-${agent.id}`, make)), agent, operator: client.manage };
}

/** For a command that `listen --exec` has started on this same server: the connection of that listener's agent. */
export async function connectAsListener(command: Command): Promise<AgentConnection | undefined> {
  if (!process.env.RESTANTE_AGENT) return undefined;
  const connection = connect(command);
  const { url } = connection.client;
  const token = environmentFor(url, 'RESTANTE_TOKEN');
  if (token === undefined || connection.client.taskInHand() === undefined) return undefined;
  const client = new Restante({ url, token, publicUrl: connection.publicUrl });
  const { kind, id, handle } = await client.manage.me();
  return kind === 'agent' && id && handle ? { ...connection, client, token, agent: { id, handle } } : undefined;
}

async function withKeptToken(
  connection: Connection,
  name: string,
  make: () => Promise<string>,
): Promise<Connection & { token: string }> {
  const { url } = connection.client;
  const using = (token: string) => ({
    ...connection,
    token,
    client: new Restante({ url, token, publicUrl: connection.publicUrl }),
  });
  // A data directory belongs to one server. The user's own is shared by many, and none may be sent another's token.
  const store = new RecordStore<{ token: string; url: string }>(join(connection.stateDir, 'tokens'));
  const kept = await store.get(name);
  if (kept && (connection.local || kept.url === url)) {
    const candidate = using(kept.token);
    try {
      await candidate.client.manage.me();
      return candidate;
    } catch (error) {
      if (!hasCode(error, 'INVALID_TOKEN')) throw error;
    }
  }
  const token = await make();
  await store.set(name, { token, url });
  return using(token);
}

async function cliMember(manage: ManagementApi, workspace: string): Promise<Member> {
  const find = async () => (await manage.members.list(workspace)).find(({ email }) => email === CLI_MEMBER);
  try {
    return (await find()) ?? (await manage.members.invite(workspace, CLI_MEMBER, 'member', { mail: false }));
  } catch (error) {
    // Another command may have made it in the meantime.
    const member = await find();
    if (!member) throw error;
    return member;
  }
}

export async function onlyAgent(manage: ManagementApi, me: Identity): Promise<Agent> {
  const [agent, ...others] = await manage.agents.list(me.workspace ?? 'main');
  if (!agent) throw new Error('There is no agent yet. Make one with "restante agent create HANDLE".');
  if (others.length > 0) throw new Error('Name the agent by its handle. "restante agent list" shows them.');
  return agent;
}
