import type { Schemas } from '../api/client.js';
import { ifGiven } from '../api/if-given.js';

type Remote = Schemas['RemoteSettings'];

export const PROOFS = {
  identity: 'This workspace’s identity',
  token: 'A token or an API key',
  oauth: 'OAuth client credentials',
  none: 'Nothing',
};

export type RemoteValues = ReturnType<typeof remoteValues>;

function proofOf(remote: Remote | null): keyof typeof PROOFS {
  if (!remote || remote.identity) return 'identity';
  if (remote.oauth) return 'oauth';
  return remote.hasToken === true || remote.header !== undefined ? 'token' : 'none';
}

export function remoteValues(remote: Remote | null) {
  const { tokenUrl = '', clientId = '', scope = '' } = remote?.oauth ?? {};
  const oauth = { tokenUrl, clientId, clientSecret: '', scope };
  return { url: remote?.url ?? '', proof: proofOf(remote), token: '', header: remote?.header ?? '', ...oauth };
}

export function remoteOf({ url, proof, token, header, tokenUrl, clientId, clientSecret, scope }: RemoteValues): Remote {
  switch (proof) {
    case 'identity':
      return { url, identity: true };
    case 'token':
      return { url, token: ifGiven(token), header: ifGiven(header) };
    case 'oauth':
      return { url, oauth: { tokenUrl, clientId, clientSecret: ifGiven(clientSecret), scope: ifGiven(scope) } };
    case 'none':
      return { url, token: null };
  }
}
