import { AgentFault, errorMessage } from '#client';
import { isObject, readRetryAfter } from '#protocol';
import { rootOf } from '../config/index.js';

const TIMEOUT_SECONDS = 15;
/** For a token that comes without `expires_in`. */
const ASSUMED_SECONDS = 300;
/** The rest of its life is for a slow request. */
const USED_SHARE = 0.8;

export interface OAuthClient {
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  scope?: string;
}

function faultOf(tokenUrl: string, error: unknown): AgentFault {
  const { error: code, status, response, cause } = isObject(error) ? error : {};
  const answer = [response, cause].find((each) => each instanceof Response);
  const httpStatus = answer?.status ?? status;
  const named = typeof code === 'string' ? `, ${code.slice(0, 50)}` : '';
  const why = typeof httpStatus === 'number' ? `HTTP ${httpStatus}${named}` : errorMessage(rootOf(error));
  const retryAfterSeconds = readRetryAfter(answer?.headers.get('retry-after') ?? null);
  return new AgentFault('answerer', `${tokenUrl} gave no token (${why}).`, { reason: 'NO_TOKEN', retryAfterSeconds });
}

/** One client's access token, asked for when it is needed and shared by all calls. */
export class ClientCredentials {
  private token?: Promise<string>;
  private goodUntil = Infinity;

  constructor(
    private readonly client: OAuthClient,
    private readonly fetch: (url: URL, init: RequestInit) => Promise<Response>,
  ) {}

  get(): Promise<string> {
    if (Date.now() > this.goodUntil) this.forget();
    return (this.token ??= this.ask().catch((error: unknown) => {
      this.forget();
      throw faultOf(this.client.tokenUrl, error);
    }));
  }

  forget(): void {
    this.token = undefined;
    this.goodUntil = Infinity;
  }

  private async ask(): Promise<string> {
    const { tokenUrl, clientId, clientSecret, scope } = this.client;
    const oauth = await import('openid-client');
    const server = { issuer: new URL(tokenUrl).origin, token_endpoint: tokenUrl };
    const config = new oauth.Configuration(server, clientId, undefined, oauth.ClientSecretBasic(clientSecret));
    config[oauth.customFetch] = (url, init) => this.fetch(new URL(url), init);
    config.timeout = TIMEOUT_SECONDS;
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- the operator chose the scheme, as for any other URL
    oauth.allowInsecureRequests(config);
    const granted = await oauth.clientCredentialsGrant(config, scope === undefined ? {} : { scope });
    // `Headers` would quote a token that it refuses.
    if (!/^[!-~]+$/.test(granted.access_token)) throw new Error('its token cannot go in a header');
    this.goodUntil = Date.now() + (granted.expires_in ?? ASSUMED_SECONDS) * USED_SHARE * 1000;
    return granted.access_token;
  }
}
