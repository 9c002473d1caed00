import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import * as oidc from 'openid-client';
import { failureCodeOf, OutboundClient, parseAllowList } from '#outbound';
import { DomainError, Log } from '../../common/index.js';
import { Settings, type SsoSettings } from '../../config/index.js';
import { type Person, personOf } from './person.js';

const TIMEOUT_SECONDS = 10;
const DISCOVERY_KEPT_MS = 60_000;
/** Anybody can make a sign-in fail, so they must not be able to fill the log with it. */
const LOG_GAP_MS = 1000;
/** The administrator names the provider, which is often on a private network. */
const ANY_ADDRESS = parseAllowList('0.0.0.0/0, ::/0');

/** What ties the provider's answer to the request that this server made. */
export interface Checks {
  expectedState: string;
  expectedNonce: string;
  pkceCodeVerifier: string;
}

/** The authorization code flow of OpenID Connect, with PKCE. */
@Injectable()
export class OidcProvider implements OnModuleDestroy {
  private readonly outbound: OutboundClient;
  private discovered?: { config: oidc.Configuration; until: number };
  private loggedAt = 0;

  constructor(
    private readonly settings: Settings,
    private readonly log: Log,
  ) {
    this.outbound = new OutboundClient(ANY_ADDRESS, settings.proxies);
  }

  onModuleDestroy(): Promise<void> {
    return this.outbound.close();
  }

  /** `afresh` has the provider ask who it is, even if this browser is signed in there. */
  async begin({ afresh }: { afresh: boolean }): Promise<{ url: string; checks: Checks }> {
    const checks = {
      expectedState: oidc.randomState(),
      expectedNonce: oidc.randomNonce(),
      pkceCodeVerifier: oidc.randomPKCECodeVerifier(),
    };
    const parameters = {
      redirect_uri: this.redirectUri(),
      scope: 'openid email',
      state: checks.expectedState,
      nonce: checks.expectedNonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(checks.pkceCodeVerifier),
      code_challenge_method: 'S256',
      ...(afresh && { prompt: 'login' }),
    };
    return this.ask((config) => ({ url: oidc.buildAuthorizationUrl(config, parameters).href, checks }));
  }

  /** `query` is that of the URL to which the provider sent the browser back. */
  finish(query: string, checks: Checks): Promise<Person> {
    return this.ask(async (config) => {
      const answered = Object.assign(new URL(this.redirectUri()), { search: query });
      const tokens = await oidc.authorizationCodeGrant(config, answered, checks);
      const claims = tokens.claims();
      if (!claims) throw new Error('The provider sent no ID token.');
      // A provider may keep all but the subject for its user info endpoint.
      const asks = claims.email_verified === undefined && config.serverMetadata().userinfo_endpoint !== undefined;
      const info = asks ? await oidc.fetchUserInfo(config, tokens.access_token, claims.sub) : undefined;
      return personOf({ issuer: claims.iss, subject: claims.sub }, info?.email === undefined ? claims : info);
    });
  }

  private redirectUri(): string {
    return `${this.settings.publicUrl}/console/sso`;
  }

  private async ask<Result>(work: (config: oidc.Configuration) => Result | Promise<Result>): Promise<Result> {
    const { sso } = this.settings;
    if (!sso) throw new DomainError('conflict', 'SSO_OFF', 'This server has no single sign-on.');
    try {
      if (!this.discovered || this.discovered.until < Date.now()) {
        this.discovered = { config: await this.discover(sso), until: Date.now() + DISCOVERY_KEPT_MS };
      }
      return await work(this.discovered.config);
    } catch (error) {
      throw this.refusalFor(error);
    }
  }

  private discover({ issuer, clientId, clientSecret }: SsoSettings): Promise<oidc.Configuration> {
    // Providers disagree on how Basic encodes a secret, so it goes in the body wherever that is offered.
    const authenticate: oidc.ClientAuth = (server, ...request) => {
      const takesPost = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
      (takesPost ? oidc.ClientSecretPost : oidc.ClientSecretBasic)(clientSecret)(server, ...request);
    };
    return oidc.discovery(issuer, clientId, undefined, authenticate, {
      [oidc.customFetch]: (url, init) => this.outbound.fetch(url, init),
      timeout: TIMEOUT_SECONDS,
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- The settings allow plain HTTP on loopback only.
      execute: issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : [],
    });
  }

  private refusalFor(error: unknown): DomainError {
    if (error instanceof oidc.AuthorizationResponseError) {
      return new DomainError('forbidden', 'SSO_REFUSED', `The provider did not sign you in (${codeOf(error)}).`);
    }
    if (error instanceof oidc.ResponseBodyError && error.error === 'invalid_grant') return staleAttempt();
    const cause = causeOf(error);
    if (Date.now() - this.loggedAt > LOG_GAP_MS) {
      this.loggedAt = Date.now();
      this.log.warn('Single sign-on failed', new Error(cause));
    }
    return new DomainError('upstream-failed', 'SSO_FAILED', `Single sign-on failed: ${cause}.`);
  }
}

export function staleAttempt(): DomainError {
  return new DomainError('forbidden', 'SSO_STALE', 'This sign-in has been used or has expired. Start again.');
}

/** The provider's own description is left out, since anybody can write one into a URL. */
const codeOf = ({ error }: { error: string }) => (/^\w{1,40}$/.test(error) ? error : 'an unknown error');

/** In words that quote no secret and no token. */
function causeOf(error: unknown): string {
  const wrongClient = 'the provider refuses RESTANTE_OIDC_CLIENT_ID or RESTANTE_OIDC_CLIENT_SECRET';
  if (error instanceof oidc.ResponseBodyError) {
    return error.error === 'invalid_client' ? wrongClient : `the provider answered ${codeOf(error)}`;
  }
  if (error instanceof oidc.WWWAuthenticateChallengeError) return wrongClient;
  if (error instanceof oidc.ClientError) {
    if (error.cause instanceof Response) {
      return `${error.cause.url || 'RESTANTE_OIDC_ISSUER'} does not answer as a provider (HTTP ${error.cause.status})`;
    }
    return error.cause instanceof Error ? error.cause.message : error.message;
  }
  const code = failureCodeOf(error);
  return `the provider cannot be reached${code === undefined ? '' : ` (${code})`}`;
}
