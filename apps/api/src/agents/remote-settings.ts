import { hideLinkSecrets, unquoted } from '#protocol';
import { invalidField, type SecretBox } from '../common/index.js';
import { Flag, HttpUrl, Nested, Text } from '../http/index.js';
import { assertShowable } from '../models/index.js';

const optional = true;
const secret = (changes: string) =>
  Text({
    optional,
    nullable: true,
    max: 8000,
    description: `Never returned. Left out, it is kept unless ${changes} changes; null erases it.`,
  });
const SET_BY_SERVER = { optional, description: 'Set by the server, and ignored when sent.' };
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
/** A call sets these itself. */
const TAKEN_HEADERS = /^(a2a-.*|accept|connection|content-.*|expect|host|keep-alive|te|transfer-encoding|upgrade)$/i;

/** As stored. The database reads `url` too. */
export interface Remote {
  /** Without a link's secret. */
  url: string;
  /** The whole URL, if it is a link. */
  sealedUrl?: string;
  header?: string;
  sealedToken?: string;
  oauth?: { tokenUrl: string; clientId: string; scope?: string; sealedClientSecret?: string };
  identity?: true;
  /** An import or a new URL has erased its secret. Mail waits until it is saved again, and does not go out under no name. */
  lostSecret?: true;
}

export class RemoteOAuth {
  @HttpUrl() tokenUrl!: string;
  @Text({ min: 1, max: 500 }) clientId!: string;
  @secret('url or tokenUrl') clientSecret?: string | null;
  @Text({ optional, max: 2000, description: 'With spaces between scopes.' }) scope?: string;
  @Flag(SET_BY_SERVER) hasClientSecret?: boolean;
}

export class RemoteSettings {
  @HttpUrl({ description: "The other agent's address, or its card's URL." }) url!: string;
  @secret('url') token?: string | null;
  @Text({ optional, min: 1, max: 100, description: 'Sends the token in this header, and not as a bearer token.' })
  header?: string;
  @Flag(SET_BY_SERVER) hasToken?: boolean;
  @Nested(RemoteOAuth, { optional, nullable: true, description: 'Gets its tokens by the client credentials grant.' })
  oauth?: RemoteOAuth | null;
  @Flag({ optional, description: 'Sends a JWT that the workspace signs. Only for an agent that is "team" only.' })
  identity?: boolean;
}

function sealGiven(secrets: SecretBox, field: string, written: string | null | undefined, kept: string | undefined) {
  if (written === undefined) return kept;
  const bare = unquoted(written ?? '');
  if (/[^ -~]/.test(bare)) throw invalidField(field, 'must be printable ASCII: no accents or line breaks');
  return bare === '' ? undefined : secrets.seal(bare);
}

function sealOAuth(secrets: SecretBox, given: RemoteOAuth, before: Remote['oauth']): Remote['oauth'] {
  const { tokenUrl, clientId, clientSecret, scope } = given;
  assertShowable('remote.oauth.tokenUrl', tokenUrl, 'the client secret');
  const kept = before?.tokenUrl === tokenUrl ? before.sealedClientSecret : undefined;
  const sealedClientSecret = sealGiven(secrets, 'remote.oauth.clientSecret', clientSecret, kept);
  return { tokenUrl, clientId, scope: scope === '' ? undefined : scope, sealedClientSecret };
}

/** A stored secret is never carried over to another address, where whoever runs that address could read it. */
export function sealRemote(secrets: SecretBox, given: RemoteSettings, before: Remote | null): Remote {
  const { token, header, oauth, identity } = given;
  const url = hideLinkSecrets(given.url);
  assertShowable('remote.url', url, 'the token');
  if ([token ?? header, oauth, identity].filter(Boolean).length > 1)
    throw invalidField('remote', 'must have at most one of token, oauth and identity');
  if (header !== undefined && (!HEADER_NAME.test(header) || TAKEN_HEADERS.test(header)))
    throw invalidField('remote.header', 'must be the name of a header for a key, such as X-API-Key');

  const same = before?.url === url ? before : undefined;
  const sealedUrl = url === given.url ? same?.sealedUrl : secrets.seal(given.url);
  if (url.includes('…') && !sealedUrl) throw invalidField('remote.url', 'lacks its secret: give the whole link');
  if (identity) return { url, sealedUrl, identity };
  if (oauth) return { url, sealedUrl, oauth: sealOAuth(secrets, oauth, same?.oauth) };
  const hadToken = before?.sealedToken !== undefined || before?.lostSecret;
  if (hadToken && !same && token === undefined && !sealedUrl) return { url, header, lostSecret: true };
  // People copy the whole header's value.
  const bare = header === undefined && token ? unquoted(token).replace(/^Bearer +/i, '') : token;
  return { url, sealedUrl, header, sealedToken: sealGiven(secrets, 'remote.token', bare, same?.sealedToken) };
}

export function remoteView({ url, header, sealedToken, oauth, identity }: Remote): RemoteSettings {
  const shown = { url, header, hasToken: sealedToken !== undefined, identity };
  if (!oauth) return shown;
  const { sealedClientSecret, ...client } = oauth;
  return { ...shown, oauth: { ...client, hasClientSecret: sealedClientSecret !== undefined } };
}

/** The fields in which new secrets were given, for the audit log, since a view cannot show them. */
export function newSecretsIn({ url, token, oauth }: RemoteSettings): string[] {
  const given = { url: url !== hideLinkSecrets(url), token, 'oauth.clientSecret': oauth?.clientSecret };
  return Object.entries(given).flatMap(([field, isNew]) => (isNew ? `remote.${field}` : []));
}

/** Of an agent as it would be saved. */
export function assertMayBeRemote(agent: { remote: Remote | null; hosted: unknown; whoCanWrite: string }): void {
  if (agent.remote && agent.hosted) throw invalidField('remote', 'and hosted exclude each other: clear one of them');
  if (agent.remote?.identity && agent.whoCanWrite !== 'team') {
    throw invalidField(
      'whoCanWrite',
      "must be team with remote.identity, or others could write in the workspace's name",
    );
  }
}
