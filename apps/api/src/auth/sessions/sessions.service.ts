import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Request, Response } from 'express';
import { Signals } from '#database';
import { normalizeHandle } from '#protocol';
import { AccessCache, type MemberCaller } from '../../access/index.js';
import { digest, DomainError, newCredential, Upkeep } from '../../common/index.js';
import { Settings } from '../../config/index.js';
import { callerOf, type Entrant, membershipIn, type Session } from '../accounts/account.js';
import { assertFromConsole, SESSION_DAYS, SessionCookie } from './session-cookie.js';
import { ANY_SESSION_EXPIRED, SessionsRepository } from './sessions.repository.js';

/** Each request says which workspace it is for, so that one browser's tabs can show several. */
const WORKSPACE_HEADER = 'x-restante-workspace';

function sessionEnded(): DomainError {
  return new DomainError('unauthenticated', 'SESSION_ENDED', 'Your session has ended. Sign in again.');
}

@Injectable()
export class SessionsService implements OnModuleInit {
  private readonly known: AccessCache<Session>;

  constructor(
    private readonly settings: Settings,
    private readonly sessions: SessionsRepository,
    private readonly cookie: SessionCookie,
    private readonly signals: Signals,
    private readonly upkeep: Upkeep,
  ) {
    this.known = new AccessCache(signals, (hash) => sessions.find(hash));
  }

  onModuleInit(): void {
    // Deleting one is what ends its open streams and its push configs.
    this.upkeep.add({
      name: 'delete expired sessions',
      everyMs: 1000,
      onlyIf: this.settings.passwords ? ANY_SESSION_EXPIRED : undefined,
      everyProcess: true,
      run: () => this.sweep(),
    });
  }

  async start(entrant: Entrant, response: Response): Promise<Session> {
    const secret = newCredential();
    await this.sessions.add(entrant, digest(secret), SESSION_DAYS);
    const session = await this.of(secret);
    this.cookie.write(response, secret);
    return session;
  }

  async end(request: Request, response: Response): Promise<void> {
    const secret = this.cookie.read(request);
    if (secret !== undefined) {
      await this.sessions.delete(digest(secret));
      this.signals.raise('access:');
    }
    this.cookie.clear(response);
  }

  async require(request: Request): Promise<Session> {
    const session = await this.presented(request);
    if (session) return session;
    throw new DomainError('unauthenticated', 'SESSION_NEEDED', 'Sign in to the console. This call takes no token.');
  }

  /** The session's member in the workspace that the request names, or else in the one that was signed in to. */
  async identify(request: Request): Promise<MemberCaller | undefined> {
    const session = await this.presented(request);
    if (!session) return undefined;
    const named = request.get(WORKSPACE_HEADER);
    const member =
      named === undefined
        ? session.account.memberships.find(({ id }) => id === session.memberId)
        : membershipIn(session.account, normalizeHandle(named));
    if (member) return callerOf(session, member);
    throw new DomainError('forbidden', 'NOT_A_MEMBER', 'You are no member of this workspace.');
  }

  private async presented(request: Request): Promise<Session | undefined> {
    const secret = this.cookie.read(request);
    if (secret === undefined) return undefined;
    assertFromConsole(request);
    return this.of(secret);
  }

  private async of(secret: string): Promise<Session> {
    const session = await this.known.get(digest(secret));
    if (!session || (session.account.passwordHash !== null && !this.settings.passwords)) throw sessionEnded();
    return session;
  }

  private async sweep(): Promise<void> {
    await this.sessions.deleteExpired();
    if (!this.settings.passwords) await this.sessions.deleteThoseByPassword();
  }
}
