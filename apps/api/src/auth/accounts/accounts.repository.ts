import { Injectable } from '@nestjs/common';
import { Database, onlyRow, type Queryable } from '#database';
import { CURSOR_SHAPES, decodeCursor, type Page, type PageQuery, toPage } from '../../http/index.js';
import type { Account, Identity, Membership } from './account.js';

export const LIVING_MEMBERS = 'members m JOIN workspaces w ON w.id = m.workspace_id AND w.deleted_at IS NULL';

const MEMBERSHIP = `json_build_object(
  'id', m.id, 'email', m.email, 'role', m.role, 'workspaceId', w.id, 'workspace', w.slug, 'name', w.name,
  'madeWorkspace', m.made_workspace)`;

/** Of `accounts a`. */
export const ACCOUNT = `json_build_object(
  'id', a.id, 'email', a.email, 'passwordHash', a.password_hash, 'mayCreateWorkspaces', a.may_create_workspaces,
  'emailUnverified', a.email_unverified, 'madeAtSetup', a.made_at_setup, 'memberships', ARRAY(
    SELECT ${MEMBERSHIP} FROM ${LIVING_MEMBERS} WHERE m.account_id = a.id ORDER BY m.created_at, m.id))`;

const HAS_PURPOSE = `(a.may_create_workspaces OR EXISTS (SELECT FROM ${LIVING_MEMBERS} WHERE m.account_id = a.id))`;

/** An account with a password ends when it opens nothing. One with an identity stays, so that it can take an invitation. */
export const IS_LIVING = `(a.password_hash IS NULL OR ${HAS_PURPOSE})`;

/** The minute is for an identity that is about to get its first session. */
const IS_ABANDONED = `NOT ${HAS_PURPOSE} AND (a.password_hash IS NOT NULL
  OR (a.created_at < now() - interval '1 minute' AND NOT EXISTS (SELECT FROM sessions WHERE account_id = a.id)))`;

export const ANY_ABANDONED = `EXISTS (SELECT FROM accounts a WHERE ${IS_ABANDONED})`;

@Injectable()
export class AccountsRepository {
  constructor(private readonly database: Database) {}

  async find(id: string, from: Queryable = this.database): Promise<Account | undefined> {
    return (await this.select(from, 'a.id = $1', [id]))[0];
  }

  async lock(transaction: Queryable, id: string): Promise<Account | undefined> {
    await transaction.query('SELECT FROM accounts WHERE id = $1 FOR UPDATE', [id]);
    return this.find(id, transaction);
  }

  async ofMember(memberId: string, from: Queryable = this.database): Promise<Account | undefined> {
    return (await this.select(from, 'a.id = (SELECT account_id FROM members WHERE id = $1)', [memberId]))[0];
  }

  /** Oldest first, so that later invitations of the same email cannot crowd an account out. */
  withPassword(
    { email, workspace }: { email: string; workspace?: string },
    limit: number,
    from: Queryable = this.database,
  ): Promise<Account[]> {
    return this.select(
      from,
      `a.email = $1 AND a.password_hash IS NOT NULL
       AND ($2::text IS NULL OR EXISTS (SELECT FROM ${LIVING_MEMBERS} WHERE m.account_id = a.id AND w.slug = $2))
       ORDER BY a.created_at, a.id LIMIT $3`,
      [email, workspace, limit],
    );
  }

  async list({ cursor, limit }: PageQuery): Promise<Page<Account>> {
    const values = [decodeCursor(cursor, CURSOR_SHAPES.id), limit + 1];
    const rows = await this.select(this.database, '($1::uuid IS NULL OR a.id > $1) ORDER BY a.id LIMIT $2', values);
    return toPage(rows, limit, (account) => account.id);
  }

  async membership(from: Queryable, memberId: string): Promise<Membership | undefined> {
    const [row] = await from.query<{ membership: Membership }>(
      `SELECT ${MEMBERSHIP} AS membership FROM ${LIVING_MEMBERS} WHERE m.id = $1`,
      [memberId],
    );
    return row?.membership;
  }

  /** The members with this email who have never acted, and whose invitation still works. */
  async invitationsOf(transaction: Queryable, email: string): Promise<Membership[]> {
    const rows = await transaction.query<{ membership: Membership }>(
      `SELECT ${MEMBERSHIP} AS membership FROM ${LIVING_MEMBERS}
       WHERE m.email = $1 AND m.account_id IS NULL AND NOT m.had_token
         AND EXISTS (SELECT FROM password_links WHERE member_id = m.id AND expires_at > now())
       ORDER BY m.created_at`,
      [email],
    );
    return rows.map((row) => row.membership);
  }

  async addWithPassword(transaction: Queryable, email: string, passwordHash: string): Promise<string> {
    const sql = 'INSERT INTO accounts (email, password_hash) VALUES ($1, $2) RETURNING id';
    return onlyRow(await transaction.query<{ id: string }>(sql, [email, passwordHash])).id;
  }

  /** The identity's account, which is made if there is none. Its email follows the provider's. */
  async putWithIdentity(
    transaction: Queryable,
    { issuer, subject }: Identity,
    email: string,
    isVerified: boolean,
  ): Promise<Account> {
    const rows = await transaction.query<{ account: Account }>(
      `INSERT INTO accounts AS a (issuer, subject, email, email_unverified) VALUES ($1, $2, $3, $4)
       ON CONFLICT (issuer, subject) DO UPDATE SET email = $3, email_unverified = $4 RETURNING ${ACCOUNT} AS account`,
      [issuer, subject, email, !isVerified],
    );
    return onlyRow(rows).account;
  }

  /** It takes the place of any identity. */
  async setPassword(transaction: Queryable, id: string, email: string, passwordHash: string): Promise<void> {
    await transaction.query(
      `UPDATE accounts SET email = $2, password_hash = $3, issuer = NULL, subject = NULL, email_unverified = false,
         made_at_setup = made_at_setup AND email = $2 AND subject IS NULL WHERE id = $1`,
      [id, email, passwordHash],
    );
  }

  async setMayCreateWorkspaces(transaction: Queryable, id: string, may: boolean): Promise<void> {
    await transaction.query('UPDATE accounts SET may_create_workspaces = $2 WHERE id = $1', [id, may]);
  }

  async markMadeAtSetup(transaction: Queryable, id: string): Promise<void> {
    await transaction.query('UPDATE accounts SET made_at_setup = true, may_create_workspaces = true WHERE id = $1', [
      id,
    ]);
  }

  async delete(transaction: Queryable, id: string): Promise<void> {
    await transaction.query('DELETE FROM accounts WHERE id = $1', [id]);
  }

  async deleteAbandoned(transaction: Queryable): Promise<void> {
    await transaction.query(`DELETE FROM accounts a WHERE ${IS_ABANDONED}`);
  }

  /** Until the transaction ends. */
  async holdOffOtherChanges(transaction: Queryable): Promise<void> {
    await transaction.query(`SELECT pg_advisory_xact_lock(hashtextextended('accounts', 0))`);
  }

  private async select(from: Queryable, condition: string, values: unknown[]): Promise<Account[]> {
    const sql = `SELECT ${ACCOUNT} AS account FROM accounts a WHERE ${IS_LIVING} AND ${condition}`;
    return (await from.query<{ account: Account }>(sql, values)).map((row) => row.account);
  }
}
