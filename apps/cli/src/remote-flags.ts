import { Option, type Command } from 'commander';
import type { AgentSettings } from '#client';
import { readFilled } from './input.js';

type Remote = NonNullable<AgentSettings['remote']>;

interface RemoteOptions {
  remoteIdentity?: true;
  remoteAnonymous?: true;
  remoteTokenFile?: string;
  remoteHeader?: string;
  remoteTokenUrl?: string;
  remoteClientId?: string;
  remoteClientSecretFile?: string;
  remoteScope?: string;
}

const TOKEN = ['remoteTokenFile', 'remoteHeader'] as const;
const OAUTH = ['remoteTokenUrl', 'remoteClientId', 'remoteClientSecretFile', 'remoteScope'] as const;

/** How a remote agent proves who it is. */
export function addRemoteFlags(command: Command): Command {
  const flag = (name: string, help: string, conflicts: readonly string[] = []) =>
    command.addOption(new Option(`--remote-${name}`, help).conflicts([...conflicts]));
  flag('identity', "sign its calls with the workspace's identity", [...TOKEN, ...OAUTH]);
  flag('token-file <path>', 'a file with its token or API key, or - for standard input', OAUTH);
  flag('header <name>', 'send that in this header, and not as a bearer token', OAUTH);
  flag('token-url <url>', 'get its tokens here, by the client credentials grant');
  flag('client-id <id>', 'the client for that');
  flag('client-secret-file <path>', "a file with the client's secret, or - for standard input");
  flag('scope <scopes>', 'the scopes to ask for');
  return flag('anonymous', 'send no credential any more', ['remoteIdentity', ...TOKEN, ...OAUTH]);
}

export function hasRemoteFlags(command: Command): boolean {
  return Object.keys(command.opts()).some((name) => /^remote./.test(name));
}

const readSecret = (path: string | undefined) => (path === undefined ? undefined : readFilled(path));

/** The flags laid over `base`. The server keeps a secret that is left out, unless the URL changes. */
export async function withRemoteFlags(command: Command, base: Remote | null | undefined): Promise<Remote> {
  if (!base) throw new Error('Give the other agent with --remote URL.');
  const flags = command.opts<RemoteOptions>();
  const { url } = base;
  if (flags.remoteIdentity) return { url, identity: true };
  if (flags.remoteAnonymous) return { url, token: null };
  if (TOKEN.some((name) => name in flags)) {
    return { url, header: flags.remoteHeader ?? base.header, token: await readSecret(flags.remoteTokenFile) };
  }
  if (!OAUTH.some((name) => name in flags)) return base;
  const { remoteTokenUrl: tokenUrl = base.oauth?.tokenUrl, remoteClientId: clientId = base.oauth?.clientId } = flags;
  if (tokenUrl === undefined || clientId === undefined)
    throw new Error('Give both --remote-token-url and --remote-client-id.');
  const clientSecret = await readSecret(flags.remoteClientSecretFile);
  return { url, oauth: { tokenUrl, clientId, clientSecret, scope: flags.remoteScope ?? base.oauth?.scope } };
}
