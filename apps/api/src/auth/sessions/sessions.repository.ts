import { Injectable } from '@nestjs/common';
import { Database, type Queryable } from '#database';
import type { MemberCaller } from '../../access/index.js';

@Injectable()
export class SessionsRepository {
  constructor(private readonly database: Database) {}

  /** Adds none if the password has changed since it was checked. */
  async add(member: { id: string; passwordHash: string }, hash: string, days: number): Promise<void> {
    await this.database.query(
      `INSERT INTO sessions (member_id, hash, expires_at)
       SELECT id, $3, now() + make_interval(days => $4) FROM members WHERE id = $1 AND password_hash = $2 FOR SHARE`,
      [member.id, member.passwordHash, hash, days],
    );
  }

  async holder(hash: string): Promise<MemberCaller | undefined> {
    const [holder] = await this.database.query<MemberCaller>(
      `SELECT 'member' AS kind, m.id, m.role, m.email, w.id AS "workspaceId", w.slug AS workspace,
         s.id AS "credentialId"
       FROM sessions s JOIN members m ON m.id = s.member_id
       JOIN workspaces w ON w.id = m.workspace_id AND w.deleted_at IS NULL
       WHERE s.hash = $1 AND s.expires_at > now()`,
      [hash],
    );
    return holder;
  }

  async delete(hash: string): Promise<void> {
    await this.database.query('DELETE FROM sessions WHERE hash = $1', [hash]);
  }

  async deleteOthers(transaction: Queryable, memberId: string, keptId: string | null): Promise<void> {
    await transaction.query('DELETE FROM sessions WHERE member_id = $1 AND id IS DISTINCT FROM $2', [memberId, keptId]);
  }

  async deleteExpired(): Promise<void> {
    await this.database.query('DELETE FROM sessions WHERE expires_at < now()');
  }
}
