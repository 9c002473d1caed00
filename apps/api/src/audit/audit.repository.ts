import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import { Database, type Queryable } from '#database';
import { CURSOR_SHAPES, decodeCursor, type Page, toPage, toScannedPage } from '../http/index.js';
import { AuditEntry } from './audit-entry.entity.js';
import type { AuditQuery } from './audit-query.js';

const SCANNED_IN_A_CALL = 2000;

@Injectable()
export class AuditRepository {
  constructor(private readonly database: Database) {}

  async add(transaction: Queryable, entry: Omit<AuditEntry, 'id' | 'createdAt'>): Promise<void> {
    await transaction.query(
      'INSERT INTO audit_entries (workspace_id, actor, action, target, changes) VALUES ($1, $2, $3, $4, $5)',
      [entry.workspaceId, JSON.stringify(entry.actor), entry.action, entry.target, JSON.stringify(entry.changes)],
    );
  }

  /** A filter looks at a stretch of the log at a time, so its page may be empty and still lead on. */
  async newestFirst(
    workspaceId: string,
    { cursor, limit, action = '', q = '' }: AuditQuery,
  ): Promise<Page<AuditEntry>> {
    const reach = action || q ? SCANNED_IN_A_CALL : limit;
    const read = await this.database.query<{ id: string; matches: boolean }>(
      `SELECT id, $4 IN ('', action, split_part(action, '.', 1))
         AND (strpos(lower(actor ->> 'name'), lower($5)) > 0 OR strpos(lower(target), lower($5)) > 0) AS matches
       FROM audit_entries WHERE workspace_id = $1 AND ($2::bigint IS NULL OR id < $2) ORDER BY id DESC LIMIT $3`,
      [workspaceId, decodeCursor(cursor, CURSOR_SHAPES.number), reach + 1, action, q.replace(/^@(?=[^.]*$)/, '')],
    );
    const scanned = read.slice(0, reach);
    const found = toScannedPage({ read, scanned, found: scanned.filter((row) => row.matches) }, limit, (row) => row.id);
    const entries = await this.database.manager.find(AuditEntry, {
      where: { id: In(found.items.map((row) => row.id)) },
      order: { id: 'DESC' },
    });
    const page = toPage(entries, limit, (entry) => entry.id);
    return { items: page.items, nextCursor: page.nextCursor ?? found.nextCursor };
  }
}
