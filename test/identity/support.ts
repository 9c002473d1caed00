import { randomUUID } from 'node:crypto';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { ok, startReceiver, uniqueName } from '../support/index.js';

export const AUDIENCE = 'api://restante';
export const inSeconds = (seconds) => Math.floor(Date.now() / 1000) + seconds;

export async function newKey(alg = 'ES256') {
  const { publicKey, privateKey } = await generateKeyPair(alg, { extractable: true });
  const kid = randomUUID();
  return { alg, kid, publicKey, privateKey, jwk: { ...(await exportJWK(publicKey)), kid } };
}

/** Issuers that sign whatever they are asked to, as no real one would. They are closed after each test. */
export function useIssuers() {
  const open = [];
  afterEach(() => open.splice(0).forEach((receiver) => receiver.close()));
  return async (alg?) => {
    const receiver = await startReceiver(({ path }, response) => {
      const configuration = { issuer: issuer.url, jwks_uri: `${receiver.url}/keys`, ...issuer.configuration };
      const document = path === '/keys' ? { keys: issuer.keys.map(({ jwk }) => jwk) } : configuration;
      response.writeHead(issuer.status).end(JSON.stringify(document));
    });
    open.push(receiver);
    const issuer = {
      // Ports are used again, and the server remembers issuers.
      url: `${receiver.url}/${uniqueName('realm')}`,
      requests: receiver.requests,
      close: receiver.close,
      status: 200,
      configuration: {},
      keys: [await newKey(alg)],
      /** A caller with a JWT, in which `claims` replace those of a valid one. */
      async caller(claims = {}, { key = issuer.keys[0], header = {} } = {}) {
        const payload = {
          iss: issuer.url,
          sub: 'alice',
          aud: AUDIENCE,
          exp: inSeconds(300),
          jti: randomUUID(),
          ...claims,
        };
        const jwt = new SignJWT(payload).setProtectedHeader({ alg: key.alg, kid: key.kid, ...header });
        return { token: await jwt.sign(key.privateKey) };
      },
    };
    return issuer;
  };
}

export const tryGuest = (server, identity, workspace = 'main') =>
  server.admin('POST', `/workspaces/${workspace}/guests`, { handle: uniqueName('guest'), identity });

/** A guest for an issuer, and an agent that lists only it. */
export async function listedFor(server, issuer, identity = {}, fields = {}) {
  const guest = await ok(tryGuest(server, { issuer: issuer.url, subject: 'alice', audience: AUDIENCE, ...identity }));
  return { guest, agent: await server.agent({ whoCanWrite: 'listed', allowedHandles: [guest.handle], ...fields }) };
}
