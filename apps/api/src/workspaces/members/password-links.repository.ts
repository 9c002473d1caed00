import { Injectable } from '@nestjs/common';
import { Database, type Queryable } from '#database';
import type { Settings } from '../../config/index.js';

export const INVITATION_DAYS = 7;

export interface NamedMember {
  id: string;
  email: string;
  workspaceId: string;
  workspace: string;
  hasAccount: boolean;
}

/** The secret is in the fragment, which browsers send to no server and so to no log. */
export function passwordUrl({ publicUrl }: Settings, secret: string): string {
  return `${publicUrl}/console/password#${secret}`;
}

/** The one-time links that set a password: invitations and resets. */
@Injectable()
export class PasswordLinksRepository {
  constructor(private readonly database: Database) {}

  async holder(hash: string, from: Queryable = this.database): Promise<NamedMember | undefined> {
    const [holder] = await from.query<NamedMember>(
      `SELECT m.id, m.email, w.id AS "workspaceId", w.slug AS workspace, m.account_id IS NOT NULL AS "hasAccount"
       FROM password_links l JOIN members m ON m.id = l.member_id JOIN workspaces w ON w.id = m.workspace_id
       WHERE l.hash = $1 AND l.expires_at > now() AND w.deleted_at IS NULL`,
      [hash],
    );
    return holder;
  }

  /** An owner's or the administrator's link ends all earlier ones. The caller holds the workspace's lock. */
  async replace(transaction: Queryable, memberId: string, hash: string, makerId: string | null): Promise<void> {
    await this.endAllOf(transaction, memberId);
    await transaction.query(
      `INSERT INTO password_links (hash, member_id, expires_at, created_by)
       VALUES ($1, $2, now() + make_interval(days => $3), $4)`,
      [hash, memberId, INVITATION_DAYS, makerId],
    );
  }

  /** Ends no link that works, since a stranger can have asked for this one. */
  async addRequested(transaction: Queryable, memberId: string, hash: string, minutes: number): Promise<void> {
    await transaction.query('DELETE FROM password_links WHERE member_id = $1 AND expires_at < now()', [memberId]);
    await transaction.query(
      `INSERT INTO password_links (hash, member_id, expires_at)
       SELECT $1, id, now() + make_interval(mins => $3) FROM members WHERE id = $2 FOR KEY SHARE`,
      [hash, memberId, minutes],
    );
  }

  /** With those of the account's other memberships, which open this one too. Returns their hashes. */
  async endAllOf(transaction: Queryable, memberId: string): Promise<string[]> {
    const ended = await transaction.query<{ hash: string }>(
      `DELETE FROM password_links WHERE member_id = ANY ($1::uuid || ARRAY(
         SELECT id FROM members WHERE account_id = (SELECT account_id FROM members WHERE id = $1))) RETURNING hash`,
      [memberId],
    );
    return ended.map(({ hash }) => hash);
  }

  async endInvitationsBy(transaction: Queryable, makerId: string): Promise<void> {
    await transaction.query('DELETE FROM password_links WHERE created_by = $1', [makerId]);
  }
}
