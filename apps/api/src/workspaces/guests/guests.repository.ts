import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { Database, type Queryable } from '#database';
import { CURSOR_SHAPES, decodeCursor, type Page, type PageQuery, toPage } from '../../http/index.js';
import { Guest } from './guest.entity.js';

@Injectable()
export class GuestsRepository {
  constructor(private readonly database: Database) {}

  find(handle: string, from: Queryable = this.database): Promise<Guest | null> {
    return from.manager.findOneBy(Guest, { handle });
  }

  async list(workspaceId: string, { cursor, limit }: PageQuery): Promise<Page<Guest>> {
    const after = decodeCursor(cursor, CURSOR_SHAPES.text);
    const rows = await this.database.manager.find(Guest, {
      where: { workspaceId, ...(after && { handle: MoreThan(after) }) },
      order: { handle: 'ASC' },
      take: limit + 1,
    });
    return toPage(rows, limit, (guest) => guest.handle);
  }

  all(from: Queryable, workspaceId: string): Promise<Guest[]> {
    return from.manager.findBy(Guest, { workspaceId });
  }

  async add(transaction: Queryable, guest: Omit<Guest, 'identity'>): Promise<void> {
    await transaction.manager.insert(Guest, guest);
  }

  /** Holds off its deletion. Null if that has come first. */
  async lock(transaction: Queryable, { id, handle }: Guest): Promise<Guest | null> {
    const locked = await transaction.query('SELECT FROM guests WHERE id = $1 FOR NO KEY UPDATE', [id]);
    return locked.length > 0 ? this.find(handle, transaction) : null;
  }

  async delete(transaction: Queryable, id: string): Promise<void> {
    await transaction.manager.delete(Guest, { id });
  }
}
