import { Injectable } from '@nestjs/common';
import { LessThan } from 'typeorm';
import { Database, type Queryable } from '#database';
import { CURSOR_SHAPES, decodeCursor, type Page, type PageQuery, toPage } from '../http/index.js';
import { AuditEntry } from './audit-entry.entity.js';

@Injectable()
export class AuditRepository {
  constructor(private readonly database: Database) {}

  async add(transaction: Queryable, entry: Omit<AuditEntry, 'id' | 'createdAt'>): Promise<void> {
    await transaction.query(
      'INSERT INTO audit_entries (workspace_id, actor, action, target, changes) VALUES ($1, $2, $3, $4, $5)',
      [entry.workspaceId, JSON.stringify(entry.actor), entry.action, entry.target, JSON.stringify(entry.changes)],
    );
  }

  async newestFirst(workspaceId: string, { cursor, limit }: PageQuery): Promise<Page<AuditEntry>> {
    const before = decodeCursor(cursor, CURSOR_SHAPES.number);
    const rows = await this.database.manager.find(AuditEntry, {
      where: { workspaceId, ...(before && { id: LessThan(before) }) },
      order: { id: 'DESC' },
      take: limit + 1,
    });
    return toPage(rows, limit, (entry) => entry.id);
  }
}
