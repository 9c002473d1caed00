import { Injectable } from '@nestjs/common';
import { Database } from '#database';

/** An empty side stands for all accounts, or all networks. */
export interface GuessScope {
  account: string;
  network: string;
}

@Injectable()
export class GuessesRepository {
  constructor(private readonly database: Database) {}

  /** Counts one guess. Returns the seconds to wait if that is over `limit`. */
  async count({ account, network }: GuessScope, limit: number, minutes: number): Promise<number | undefined> {
    const [row] = await this.database.query<{ count: number; wait: number }>(
      `INSERT INTO password_guesses AS g VALUES ($1, $2, 1, now() + make_interval(mins => $3))
       ON CONFLICT (account, network) DO UPDATE SET
         count = CASE WHEN g.ends_at > now() THEN g.count + 1 ELSE 1 END,
         ends_at = CASE WHEN g.ends_at > now() THEN g.ends_at ELSE excluded.ends_at END
       RETURNING count, ceil(extract(epoch FROM ends_at - now()))::integer AS wait`,
      [account, network, minutes],
    );
    return row && row.count > limit ? row.wait : undefined;
  }

  async refund({ account, network }: GuessScope): Promise<void> {
    await this.database.query(
      'UPDATE password_guesses SET count = count - 1 WHERE account = $1 AND network = $2 AND count > 0',
      [account, network],
    );
  }

  async deleteEnded(): Promise<void> {
    await this.database.query('DELETE FROM password_guesses WHERE ends_at < now()');
  }
}
