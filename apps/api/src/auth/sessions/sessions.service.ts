import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Request, Response } from 'express';
import { Signals } from '#database';
import { AccessCache, type MemberCaller } from '../../access/index.js';
import { digest, DomainError, newCredential, Upkeep } from '../../common/index.js';
import type { Account } from '../sign-in/accounts.repository.js';
import { assertFromConsole, SESSION_DAYS, SessionCookie } from './session-cookie.js';
import { SessionsRepository } from './sessions.repository.js';

function sessionEnded(): DomainError {
  return new DomainError('unauthenticated', 'SESSION_ENDED', 'Your session has ended. Sign in again.');
}

@Injectable()
export class SessionsService implements OnModuleInit {
  private readonly holders: AccessCache<MemberCaller>;

  constructor(
    private readonly sessions: SessionsRepository,
    private readonly cookie: SessionCookie,
    private readonly signals: Signals,
    private readonly upkeep: Upkeep,
  ) {
    this.holders = new AccessCache(signals, (hash) => sessions.holder(hash));
  }

  onModuleInit(): void {
    this.upkeep.add({
      name: 'delete expired sessions',
      // Deleting one is what ends its open streams and its push configs.
      everyMs: 1000,
      everyProcess: true,
      run: () => this.sessions.deleteExpired().then(() => false),
    });
  }

  async start(account: Account, response: Response): Promise<MemberCaller> {
    const secret = newCredential();
    await this.sessions.add(account, digest(secret), SESSION_DAYS);
    const member = await this.holders.get(digest(secret));
    if (!member) throw sessionEnded();
    this.cookie.write(response, secret);
    return member;
  }

  async end(request: Request, response: Response): Promise<void> {
    const secret = this.cookie.read(request);
    if (secret !== undefined) {
      await this.sessions.delete(digest(secret));
      this.signals.raise('access:');
    }
    this.cookie.clear(response);
  }

  async identify(request: Request): Promise<MemberCaller | undefined> {
    const secret = this.cookie.read(request);
    if (secret === undefined) return undefined;
    assertFromConsole(request);
    const member = await this.holders.get(digest(secret));
    if (!member) throw sessionEnded();
    return member;
  }
}
