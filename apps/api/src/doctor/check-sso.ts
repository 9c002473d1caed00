import { OidcProvider } from '../auth/index.js';
import { Log, toDomainError } from '../common/index.js';
import type { Settings } from '../config/index.js';
import { fine, type Observation, problem } from './finding.js';

/** Reads the provider's discovery document. Only a sign-in shows whether it takes the client's ID and secret. */
export async function checkSso(settings: Settings, publicUrl: string): Promise<Observation[]> {
  if (!settings.sso) return [];
  const provider = new OidcProvider(settings, new Log('silent'));
  try {
    await provider.begin({ afresh: false });
    return [fine(`The provider answers. Its client must have the redirect URI ${publicUrl}/console/sso.`)];
  } catch (error) {
    return [problem(toDomainError(error).message, `Check RESTANTE_OIDC_ISSUER, which is ${settings.sso.issuer.href}.`)];
  } finally {
    await provider.onModuleDestroy();
  }
}
