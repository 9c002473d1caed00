import { Injectable } from '@nestjs/common';
import { Database, type Queryable } from '#database';
import type { Entrant, Session } from '../accounts/account.js';
import { ACCOUNT, IS_LIVING } from '../accounts/accounts.repository.js';

export const ANY_SESSION_EXPIRED = '(SELECT min(expires_at) FROM sessions) < now()';

@Injectable()
export class SessionsRepository {
  constructor(private readonly database: Database) {}

  /** Adds none if the account's way in has changed since it was proved. */
  async add({ account, memberId }: Entrant, hash: string, days: number): Promise<void> {
    await this.database.query(
      `WITH proved AS MATERIALIZED (
         SELECT id FROM accounts WHERE id = $1 AND password_hash IS NOT DISTINCT FROM $2 FOR SHARE)
       INSERT INTO sessions (account_id, member_id, hash, expires_at)
       SELECT id, (SELECT id FROM members WHERE id = $3 FOR KEY SHARE), $4, now() + make_interval(days => $5) FROM proved`,
      [account.id, account.passwordHash, memberId, hash, days],
    );
  }

  async find(hash: string): Promise<Session | undefined> {
    const [session] = await this.database.query<Session>(
      `SELECT s.id, s.member_id AS "memberId", ${ACCOUNT} AS account FROM sessions s JOIN accounts a ON a.id = s.account_id
       WHERE s.hash = $1 AND s.expires_at > now() AND ${IS_LIVING}`,
      [hash],
    );
    return session;
  }

  async delete(hash: string): Promise<void> {
    await this.database.query('DELETE FROM sessions WHERE hash = $1', [hash]);
  }

  async deleteOthers(transaction: Queryable, accountId: string, keptId: string | null): Promise<void> {
    const sql = 'DELETE FROM sessions WHERE account_id = $1 AND id IS DISTINCT FROM $2';
    await transaction.query(sql, [accountId, keptId]);
  }

  async deleteExpired(): Promise<void> {
    await this.database.query('DELETE FROM sessions WHERE expires_at < now()');
  }

  async deleteThoseByPassword(): Promise<void> {
    await this.database.query(
      'DELETE FROM sessions s USING accounts a WHERE a.id = s.account_id AND a.password_hash IS NOT NULL',
    );
  }
}
