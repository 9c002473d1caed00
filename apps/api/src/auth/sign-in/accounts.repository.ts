import { Injectable } from '@nestjs/common';
import { Database, type Queryable } from '#database';

/** A member who has a password. */
export interface Account {
  id: string;
  passwordHash: string;
}

const LIVING_MEMBERS = 'members m JOIN workspaces w ON w.id = m.workspace_id AND w.deleted_at IS NULL';
const AN_OWNER_EXISTS = `EXISTS (SELECT FROM ${LIVING_MEMBERS} WHERE m.role = 'owner')`;

@Injectable()
export class AccountsRepository {
  constructor(private readonly database: Database) {}

  /** Oldest first, so that later invitations of the same email cannot crowd an account out. */
  withEmail(email: string, workspace: string | undefined, limit: number): Promise<(Account & { workspace: string })[]> {
    return this.database.query(
      `SELECT m.id, m.password_hash AS "passwordHash", w.slug AS workspace FROM ${LIVING_MEMBERS}
       WHERE m.email = $1 AND ($2::text IS NULL OR w.slug = $2) AND m.password_hash IS NOT NULL
       ORDER BY m.created_at LIMIT $3`,
      [email, workspace, limit],
    );
  }

  /** Whether the member has ever been able to act: by a password or a token. */
  async isInUse(transaction: Queryable, memberId: string): Promise<boolean> {
    const rows = await transaction.query(
      `SELECT FROM members WHERE id = $1 AND (password_hash IS NOT NULL
         OR EXISTS (SELECT FROM tokens WHERE holder_id = $1)
         OR EXISTS (SELECT FROM audit_entries a
           WHERE a.workspace_id = members.workspace_id AND a.action = 'token.create' AND a.target = members.email
             AND a.created_at >= members.created_at))`,
      [memberId],
    );
    return rows.length > 0;
  }

  async hasOwner(): Promise<boolean> {
    return (await this.database.query(`SELECT WHERE ${AN_OWNER_EXISTS}`)).length > 0;
  }

  /** Ends the last link. False if there is an owner already, or no such workspace. */
  async replaceSetupLink(slug: string, hash: string): Promise<boolean> {
    const made = await this.database.query(
      `INSERT INTO setup_links SELECT id, $2 FROM workspaces
       WHERE slug = $1 AND deleted_at IS NULL AND NOT ${AN_OWNER_EXISTS}
       ON CONFLICT (workspace_id) DO UPDATE SET hash = excluded.hash RETURNING 1`,
      [slug, hash],
    );
    return made.length > 0;
  }

  async isSetupLink(hash: string): Promise<boolean> {
    return (await this.database.query('SELECT FROM setup_links WHERE hash = $1', [hash])).length > 0;
  }

  /** Returns its workspace's ID, or undefined if it is not the current link or there is an owner already. */
  async useSetupLink(transaction: Queryable, hash: string): Promise<string | undefined> {
    const [link] = await transaction.query<{ workspaceId: string }>(
      `DELETE FROM setup_links WHERE hash = $1 AND NOT ${AN_OWNER_EXISTS} RETURNING workspace_id AS "workspaceId"`,
      [hash],
    );
    return link?.workspaceId;
  }
}
