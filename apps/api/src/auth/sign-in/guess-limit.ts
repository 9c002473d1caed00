import { Injectable, type OnModuleInit } from '@nestjs/common';
import { digest, tryLater, Upkeep } from '../../common/index.js';
import type { Account } from '../accounts/account.js';
import { GuessesRepository } from './guesses.repository.js';
import { isPassword } from './password-hash.js';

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
      run: () => this.guesses.deleteEnded(),
    });
  }

  /** The first of `accounts` that has this password, if a guess is left. It counts first, so parallel ones gain nothing. */
  async guess(
    { email, password }: { email: string; password: string },
    network: string,
    accounts: Account[],
  ): Promise<Account | undefined> {
    const account = digest(email);
    // In this order, so that one network can neither fill the table nor lock an account for all the others.
    const scopes = [
      { account: '', network, limit: 100 },
      { account, network, limit: 10 },
      { account, network: '', limit: 50 },
    ];
    for (const scope of scopes) {
      const wait = await this.guesses.count(scope, scope.limit, WINDOW_MINUTES);
      if (wait !== undefined) throw tryLater('TOO_MANY_GUESSES', 'Too many wrong passwords.', wait);
    }
    const match = await firstWith(password, accounts);
    if (match && (match === accounts[0] || (await this.wasCounted(match)))) {
      for (const scope of scopes) await this.guesses.refund(scope);
    }
    return match;
  }

  /**
   * A right password was also tried on the email's older accounts. If that were free, its holder could guess at them by
   * changing it again and again. So each password counts once: its hash has a salt of its own.
   */
  private async wasCounted({ passwordHash }: Account): Promise<boolean> {
    const scope = { account: digest(passwordHash ?? ''), network: '' };
    return (await this.guesses.count(scope, 1, WINDOW_MINUTES)) !== undefined;
  }
}

async function firstWith(password: string, accounts: Account[]): Promise<Account | undefined> {
  for (const account of accounts.length > 0 ? accounts : [undefined]) {
    if (await isPassword(account?.passwordHash, password)) return account;
  }
  return undefined;
}
