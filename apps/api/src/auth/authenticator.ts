import { Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { Signals } from '#database';
import { unquoted } from '#protocol';
import { AccessCache, type Caller, type Principal } from '../access/index.js';
import { CREDENTIAL_PATTERN, digest, DomainError } from '../common/index.js';
import { Settings } from '../config/index.js';
import { isJwt } from '../identity/index.js';
import { SessionsService } from './sessions/sessions.service.js';
import { TokensRepository } from './tokens/tokens.repository.js';

const BEARER = /^bearer +(\S+)$/i;

export function bearerToken(authorization: string): string | undefined {
  const token = BEARER.exec(authorization)?.[1];
  return token && unquoted(token);
}

function invalidToken(message = 'The token is unknown or revoked, or has expired.'): DomainError {
  return new DomainError('unauthenticated', 'INVALID_TOKEN', message);
}

const linkAgentOf = (principal: Principal) => (principal.kind === 'guest' ? principal.linkAgentId : undefined);
const linkElsewhere = () => invalidToken("A link's secret holds only at its own agent's address.");

/** What a request to an address shows of its caller. */
export interface Presented {
  /** The agent that is addressed, if there is one. */
  agentId: string | undefined;
  authorization: string | undefined;
  /** The secret in the address, if that is a link. */
  link: string | undefined;
}

export function missingToken(): DomainError {
  return new DomainError('unauthenticated', 'MISSING_TOKEN', 'Send a token in the header "Authorization: Bearer".');
}

/** Says who is calling. A credential that is sent and not valid is an error, never anonymity. */
@Injectable()
export class Authenticator {
  private readonly adminDigest: string;
  private readonly holders: AccessCache<Caller>;

  constructor(
    settings: Settings,
    signals: Signals,
    tokens: TokensRepository,
    private readonly sessions: SessionsService,
  ) {
    this.adminDigest = digest(settings.adminToken);
    this.holders = new AccessCache(signals, (hash) => tokens.useToken(hash));
  }

  /** For the management API, where the console's session stands in for a token. */
  async identify(request: Request): Promise<Principal | undefined> {
    const { authorization } = request.headers;
    if (authorization === undefined) return this.sessions.identify(request);
    const principal = await this.bearer(authorization);
    if (linkAgentOf(principal) !== undefined) throw linkElsewhere();
    return principal;
  }

  async require(request: Request): Promise<Principal> {
    const principal = await this.identify(request);
    if (principal) return principal;
    throw missingToken();
  }

  /** For an agent's address, where undefined is the anonymous caller. A link's secret counts before any header. */
  async identifyCaller({ agentId, authorization, link }: Presented): Promise<Caller | undefined> {
    if (link !== undefined) {
      const guest = await this.holderOf(link);
      if (guest?.kind === 'guest' && agentId !== undefined && guest.linkAgentId === agentId) return guest;
      throw invalidToken('The link is unknown or revoked, or has expired.');
    }
    if (authorization === undefined) return undefined;
    const principal = await this.bearer(authorization);
    if ((linkAgentOf(principal) ?? agentId) !== agentId) throw linkElsewhere();
    if (principal.kind === 'admin') {
      throw invalidToken("The administrator's token is no caller. Use a member's, agent's or guest's token.");
    }
    return principal;
  }

  private async bearer(authorization: string): Promise<Principal> {
    const token = bearerToken(authorization);
    if (token === undefined) throw invalidToken('The Authorization header must be "Bearer" and a token.');
    // Digests are compared, so the time taken says nothing about the token.
    const hash = digest(token);
    if (hash === this.adminDigest) return { kind: 'admin' };
    const holder = await this.holderOf(token, hash);
    if (!holder) throw isJwt(token) ? invalidToken("A JWT holds only at an agent's address.") : invalidToken();
    return holder;
  }

  private async holderOf(token: string, hash = digest(token)): Promise<Caller | undefined> {
    const holder = CREDENTIAL_PATTERN.test(token) ? await this.holders.get(hash) : undefined;
    return (holder?.expiresAt ?? Infinity) > Date.now() ? holder : undefined;
  }
}
