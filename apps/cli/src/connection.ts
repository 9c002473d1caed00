import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { environmentFor, Restante, type ManagementApi } from '#client';
import { unquoted } from '#protocol';

export interface GlobalOptions {
  url?: string;
  token?: string;
  dataDir?: string;
  json?: boolean;
}

export interface Connection {
  client: Restante;
  token?: string;
  publicUrl?: string;
  /** Whether the command acts as the administrator of a local data directory. */
  local: boolean;
  /** Where tokens and a listener's records are kept. */
  stateDir: string;
}

function setting(value: string | undefined): string | undefined {
  return value?.trim() || undefined;
}

function secret(value: string | undefined): string | undefined {
  return setting(value && unquoted(value));
}

function readIfPresent(path: string): string | undefined {
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

/** A folder that merely lies in the working directory, as from a clone, could name a stranger's server for our token. */
function assertOwnDirectory(dataDir: string): void {
  const { uid, mode } = statSync(dataDir);
  if (process.getuid === undefined || (uid === process.getuid() && (mode & 0o077) === 0)) return;
  throw new Error(`${dataDir} is not private to you, so it was not made by your server. If it was, pass --data-dir.`);
}

/** Finds the server and the token: from the flags, else from the environment, else from a local data directory. */
export function connect(command: Command, ownToken?: string): Connection {
  const flags = { ...command.optsWithGlobals<GlobalOptions>(), ...(ownToken && { token: ownToken }) };
  // An empty variable in a script must not turn its caller into the local administrator.
  for (const flag of ['url', 'token'] as const) {
    if (flags[flag] !== undefined && unquoted(flags[flag]) === '') throw new Error(`--${flag} is empty.`);
  }
  const environment = flags.dataDir === undefined ? process.env : {};
  const url = setting(flags.url ?? environment.RESTANTE_URL);
  const inherited = setting(environment.RESTANTE_TOKEN);
  const written = flags.token ?? (url && inherited ? environmentFor(url, 'RESTANTE_TOKEN') : inherited);
  const token = secret(written);
  if (written !== undefined && token === undefined) throw new Error('RESTANTE_TOKEN holds nothing but quotes.');
  const namedDir = flags.dataDir ?? setting(process.env.RESTANTE_DATA_DIR);
  const dataDir = resolve(namedDir ?? '.restante');
  const serverFile = url === undefined ? readIfPresent(join(dataDir, 'server.json')) : undefined;
  if (serverFile !== undefined && namedDir === undefined) assertOwnDirectory(dataDir);
  const server = serverFile === undefined ? { url } : (JSON.parse(serverFile) as { url: string; publicUrl: string });
  const publicUrl = 'publicUrl' in server ? server.publicUrl : undefined;

  if (url !== undefined || token !== undefined) {
    const stateDir = join(setting(process.env.XDG_STATE_HOME) ?? join(homedir(), '.local', 'state'), 'restante');
    return { client: new Restante({ ...server, token: token ?? null }), token, publicUrl, local: false, stateDir };
  }
  if (serverFile === undefined) throw new NoServerError(dataDir);
  const adminToken = secret(process.env.RESTANTE_ADMIN_TOKEN) ?? secret(readIfPresent(join(dataDir, 'admin-token')));
  if (adminToken === undefined) throw new Error(`${dataDir} holds no admin token. Set RESTANTE_TOKEN.`);
  const client = new Restante({ ...server, token: adminToken });
  return { client, token: adminToken, publicUrl, local: true, stateDir: join(dataDir, 'cli') };
}

export class NoServerError extends Error {
  constructor(dataDir: string) {
    super(
      `No server has run in ${dataDir}. Start one with "restante serve", point --data-dir at its directory, ` +
        'or set RESTANTE_URL and RESTANTE_TOKEN.',
    );
  }
}

export const TOKEN_ADVICE = 'Pass --token, or set RESTANTE_TOKEN for the server in RESTANTE_URL.';

export function management(command: Command): ManagementApi {
  const { client, token } = connect(command);
  if (token === undefined) throw new Error(`This command needs a token. ${TOKEN_ADVICE}`);
  return client.manage;
}

export const WORKSPACE_FLAG = ['-w, --workspace <slug>', 'the workspace (default: your own, or main)'] as const;

/** The workspace that the command names, or else the token's own. The administrator has none, and gets `main`. */
export async function chosenWorkspace(command: Command, named?: string): Promise<string> {
  const slug = named ?? command.opts<{ workspace?: string }>().workspace;
  return slug ?? (await management(command).me()).workspace ?? 'main';
}
