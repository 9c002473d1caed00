import { startServer } from '../support/server.js';

/** A server whose single sign-on is this provider. */
export async function startServerWithSso(provider, env = {}) {
  const server = await startServer({
    env: {
      RESTANTE_OIDC_ISSUER: provider.issuer,
      RESTANTE_OIDC_CLIENT_ID: provider.web.clientId,
      RESTANTE_OIDC_CLIENT_SECRET: provider.web.clientSecret,
      ...env,
    },
  });
  provider.redirectUris.push(`${server.url}/console/sso`);
  return server;
}
