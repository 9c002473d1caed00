import { Injectable, type OnModuleInit } from '@nestjs/common';
import { digest, DomainError, Upkeep } from '../../common/index.js';
import { GuessesRepository } from './guesses.repository.js';

const WINDOW_MINUTES = 15;

/** Throttles wrong passwords, across processes and restarts. */
@Injectable()
export class GuessLimit implements OnModuleInit {
  constructor(
    private readonly guesses: GuessesRepository,
    private readonly upkeep: Upkeep,
  ) {}

  onModuleInit(): void {
    this.upkeep.add({
      name: 'forget old password guesses',
      everyMs: WINDOW_MINUTES * 60_000,
      run: () => this.guesses.deleteEnded().then(() => false),
    });
  }

  /**
   * Runs `check` if a guess is left. A guess counts before it is checked, so parallel ones gain nothing. It stays
   * counted if any account refused it, or the holder of one account could try passwords on the email's others for free.
   */
  async guess<Match>(
    email: string,
    network: string,
    check: () => Promise<{ match?: Match; refused: boolean }>,
  ): Promise<Match | undefined> {
    const account = digest(email);
    // In this order, so that one network can neither fill the table nor lock an account for all the others.
    const scopes = [
      { account: '', network, limit: 100 },
      { account, network, limit: 10 },
      { account, network: '', limit: 50 },
    ];
    for (const scope of scopes) {
      const wait = await this.guesses.count(scope, scope.limit, WINDOW_MINUTES);
      if (wait === undefined) continue;
      const message = `Too many wrong passwords. Try again in ${Math.ceil(wait / 60)} min.`;
      throw new DomainError('rate-limited', 'TOO_MANY_GUESSES', message, { retryAfterSeconds: wait });
    }
    const { match, refused } = await check();
    if (!refused) for (const scope of scopes) await this.guesses.refund(scope);
    return match;
  }
}
