import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { Database, onlyRow, type Queryable } from '#database';
import { CLI_MEMBER } from '#protocol';
import type { MemberCaller, MemberRole } from '../../access/index.js';
import type { Settings } from '../../config/index.js';
import { CURSOR_SHAPES, decodeCursor, type Page, type PageQuery, toPage } from '../../http/index.js';
import { Member } from './member.entity.js';

@Injectable()
export class MembersRepository {
  constructor(private readonly database: Database) {}

  find(id: string, from: Queryable = this.database): Promise<Member | null> {
    return from.manager.findOneBy(Member, { id });
  }

  async list(workspaceId: string, { cursor, limit }: PageQuery): Promise<Page<Member>> {
    const after = decodeCursor(cursor, CURSOR_SHAPES.text);
    const rows = await this.database.manager.find(Member, {
      where: { workspaceId, ...(after && { email: MoreThan(after) }) },
      order: { email: 'ASC' },
      take: limit + 1,
    });
    return toPage(rows, limit, (member) => member.email);
  }

  /** Null if the workspace has a member with that email. */
  async add(transaction: Queryable, workspaceId: string, email: string, role: MemberRole): Promise<Member | null> {
    const [added] = await transaction.query<{ id: string }>(
      'INSERT INTO members (workspace_id, email, role) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING id',
      [workspaceId, email, role],
    );
    return added ? this.find(added.id, transaction) : null;
  }

  /** Adds an owner, or makes one of the member with that email. Returns the member's ID. */
  async putOwner(transaction: Queryable, workspaceId: string, email: string): Promise<string> {
    const rows = await transaction.query<{ id: string }>(
      `INSERT INTO members (workspace_id, email, role) VALUES ($1, $2, 'owner')
       ON CONFLICT (workspace_id, email) DO UPDATE SET role = 'owner' RETURNING id`,
      [workspaceId, email],
    );
    return onlyRow(rows).id;
  }

  /** A person who can act today: with a token, or with an account whose way in is switched on. */
  async hasOtherWorkingOwner(
    transaction: Queryable,
    { id, workspaceId }: Member,
    { passwords, sso }: Settings,
  ): Promise<boolean> {
    const rows = await transaction.query(
      `SELECT FROM members m LEFT JOIN accounts a ON a.id = m.account_id
       WHERE m.workspace_id = $1 AND m.role = 'owner' AND m.id <> $2 AND m.email <> $5
         AND (($3 AND a.password_hash IS NOT NULL) OR ($4 AND a.subject IS NOT NULL)
           OR EXISTS (SELECT FROM tokens WHERE holder_id = m.id AND coalesce(expires_at > now(), true)))`,
      [workspaceId, id, passwords, sso !== undefined, CLI_MEMBER],
    );
    return rows.length > 0;
  }

  async update(transaction: Queryable, id: string, fields: Partial<Member>): Promise<void> {
    await transaction.manager.update(Member, { id }, fields);
  }

  async delete(transaction: Queryable, id: string): Promise<void> {
    await transaction.manager.delete(Member, { id });
  }

  /** Whether the member has the same role as when the call came, and the token or session still exists. */
  async isUnchanged(transaction: Queryable, { id, role, credentialId }: MemberCaller): Promise<boolean> {
    const rows = await transaction.query(
      `SELECT FROM members WHERE id = $1 AND role = $2
         AND (EXISTS (SELECT FROM tokens WHERE id = $3) OR EXISTS (SELECT FROM sessions WHERE id = $3))`,
      [id, role, credentialId],
    );
    return rows.length > 0;
  }
}
