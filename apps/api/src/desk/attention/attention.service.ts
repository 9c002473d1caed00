import { Injectable } from '@nestjs/common';
import { type Principal, Reach } from '../../access/index.js';
import { decodeTimedCursor, timedPosition, toPage } from '../../http/index.js';
import { itemPreview } from '../item-preview.js';
import { ATTENTION_REASONS, type AttentionPage, type AttentionQuery } from './attention.dto.js';
import { AttentionRepository } from './attention.repository.js';

/** What needs a person: the items that are held for one, and those that were given up. */
@Injectable()
export class AttentionService {
  constructor(
    private readonly rows: AttentionRepository,
    private readonly reach: Reach,
  ) {}

  async list(who: Principal, slug: string, { agent, reason, cursor, limit }: AttentionQuery): Promise<AttentionPage> {
    const workspaceId = await this.reach.workspaceId(who, slug);
    const agentId = agent === undefined ? undefined : await this.reach.agentId(who, agent);
    const after = decodeTimedCursor(cursor);
    const [rows, counts] = await Promise.all([
      this.rows.oldestFirst({ workspaceId, agentId, reasons: reason ?? ATTENTION_REASONS, after }, limit + 1),
      this.rows.counts(workspaceId),
    ]);
    const items = rows.map((row) => ({
      agent: row.agent,
      itemId: row.id,
      reason: row.reason,
      since: row.since,
      ...itemPreview(row),
    }));
    return {
      ...toPage(items, limit, ({ since, itemId }) => timedPosition(since, itemId)),
      count: counts.reduce((sum, { count }) => sum + count, 0),
      counts,
    };
  }
}
