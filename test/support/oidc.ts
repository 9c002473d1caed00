import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';

/** With characters that Basic authentication must encode. */
const secretOf = (clientId) => `${clientId} secret+%:${'s'.repeat(32)}`;

const SIGN_IN_PAGE = `<!doctype html><html lang="en"><title>Identity provider</title><form method="post">
  <label>Account <input name="account"></label> <button>Continue</button> <button name="deny" value="1">Deny</button></form>`;

function newSigningKey() {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  return { ...privateKey.export({ format: 'jwk' }), kid: randomUUID() };
}

/**
 * A real `oidc-provider` on loopback.
 *
 * Each of `machines` is a client of the client credentials grant. Its access tokens are JWTs with its ID as `sub`, and as
 * `aud` the `resource` that it asks for, or else `audience`.
 *
 * `web` is a client of the authorization code grant that must use PKCE. `accounts` maps a subject to its claims, such as
 * `email` and `email_verified`. Both it and `redirectUris` may be changed while the provider runs. With `claimsInIdToken`
 * off, the claims are only at the user info endpoint.
 */
export async function startOidcProvider({
  machines = ['machine'],
  audience = 'https://restante.example',
  scopes = [],
  tokenSeconds = 600,
  accounts = {},
  redirectUris = [],
  claimsInIdToken = true,
  clientAuthMethods = ['client_secret_basic', 'client_secret_post'],
} = {}) {
  const server = createServer((request, response) => {
    oidc.requests.push(`${request.method} ${request.url.split('?')[0]}`);
    if (oidc.away) request.socket.destroy();
    else if (request.url.startsWith('/interaction/')) interact(request, response).catch(() => response.destroy());
    else provider().handle(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const credentials = (clientId) => ({ clientId, clientSecret: secretOf(clientId) });
  const client = (id, fields) => ({ client_id: id, client_secret: secretOf(id), ...fields });
  const keys = [newSigningKey()];
  let built;

  /** A provider's clients and keys are fixed, so a change of either makes a new one. */
  function provider() {
    const shape = JSON.stringify([oidc.redirectUris, keys.length]);
    if (built?.shape === shape) return built;
    const machine = { grant_types: ['client_credentials'], response_types: [], redirect_uris: [] };
    const instance = new Provider(issuer, {
      clients: [...machines.map((id) => client(id, machine)), client('web', { redirect_uris: [...oidc.redirectUris] })],
      clientAuthMethods,
      jwks: { keys },
      cookies: { keys: ['a key for the cookies of a test'] },
      claims: { email: ['email', 'email_verified'], profile: ['name', 'groups'] },
      conformIdTokenClaims: !claimsInIdToken,
      pkce: { required: () => true },
      ttl: {
        ClientCredentials: tokenSeconds,
        AccessToken: 600,
        IdToken: 600,
        Interaction: 600,
        Session: 600,
        Grant: 600,
      },
      findAccount: (_context, sub) =>
        oidc.accounts[sub] && { accountId: sub, claims: () => ({ ...oidc.accounts[sub], sub }) },
      features: {
        devInteractions: { enabled: false },
        clientCredentials: { enabled: true },
        resourceIndicators: {
          defaultResource: (_context, { clientId }) => (clientId === 'web' ? undefined : oidc.audience),
          getResourceServerInfo: (_context, resource) => ({
            audience: resource,
            scope: scopes.join(' '),
            accessTokenFormat: 'jwt',
          }),
        },
      },
    });
    return (built = { shape, instance, handle: instance.callback() });
  }

  /** One page stands for both the sign-in and the consent. */
  async function interact(request, response) {
    const { instance } = provider();
    const { params } = await instance.interactionDetails(request, response);
    if (request.method === 'GET') return response.setHeader('content-type', 'text/html').end(SIGN_IN_PAGE);
    const form = new URLSearchParams(await text(request));
    if (form.has('deny')) return instance.interactionFinished(request, response, { error: 'access_denied' });
    const accountId = form.get('account');
    const grant = new instance.Grant({ accountId, clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return instance.interactionFinished(request, response, result);
  }

  const oidc = {
    issuer,
    tokenUrl: `${issuer}/token`,
    audience,
    accounts,
    redirectUris,
    /** The first machine's `clientId` and `clientSecret`. */
    machine: credentials(machines[0]),
    web: credentials('web'),
    /** Each as its method and path. */
    requests: [],
    /** While set, it drops every connection. */
    away: false,

    async machineToken({ clientId = machines[0], ...params } = {}) {
      const basic = btoa(`${clientId}:${encodeURIComponent(secretOf(clientId))}`);
      const response = await fetch(oidc.tokenUrl, {
        method: 'POST',
        headers: { authorization: `Basic ${basic}` },
        body: new URLSearchParams({ grant_type: 'client_credentials', ...params }),
      });
      if (!response.ok) throw new Error(`The provider gave no token: ${await response.text()}`);
      return (await response.json()).access_token;
    },

    /** Does a browser's part from an authorization URL on, and returns the URL to which it is sent back. */
    async signIn(authorizationUrl, account, { deny = false } = {}) {
      const cookies = new Map();
      let url = new URL(authorizationUrl);
      while (url.origin === issuer) {
        const form = { method: 'POST', body: new URLSearchParams(deny ? { deny: '1' } : { account }) };
        const response = await fetch(url, {
          ...(url.pathname.startsWith('/interaction/') && form),
          redirect: 'manual',
          headers: { cookie: [...cookies.values()].join('; ') },
        });
        for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
        const page = await response.text();
        if (!response.headers.has('location')) throw new Error(`The provider answered ${response.status}: ${page}`);
        url = new URL(response.headers.get('location'), url);
      }
      return url.href;
    },

    /** Signs with a key that it has never published, and keeps publishing the old ones. */
    rotateKey() {
      keys.unshift(newSigningKey());
    },

    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return oidc;
}
