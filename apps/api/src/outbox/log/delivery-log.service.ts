import { Injectable } from '@nestjs/common';
import { isId } from '#protocol';
import { type Principal, Reach, reaches } from '../../access/index.js';
import { actorOf, AuditService } from '../../audit/index.js';
import { DomainError, notFound } from '../../common/index.js';
import { CURSOR_SHAPES, decodeCursor, type Page, toScannedPage } from '../../http/index.js';
import { Outbox } from '../outbox.service.js';
import type { DeliveryQuery, DeliveryView, RetryFailures } from './delivery-log.dto.js';
import { DeliveryLogRepository, type LogEntry } from './delivery-log.repository.js';

/** How far one filtered call looks. Its cursor goes on from there. */
const SCAN_DELIVERIES = 2000;

@Injectable()
export class DeliveryLogService {
  constructor(
    private readonly log: DeliveryLogRepository,
    private readonly outbox: Outbox,
    private readonly reach: Reach,
    private readonly audit: AuditService,
  ) {}

  async list(who: Principal, slug: string, query: DeliveryQuery): Promise<Page<DeliveryView>> {
    const { kind, status, limit } = query;
    const filter = { ...(await this.scope(who, slug, query.agent)), kind, status };
    const scan = (query.agent ?? kind ?? status) ? SCAN_DELIVERIES : limit;
    const read = await this.log.newestFirst(filter, decodeCursor(query.cursor, CURSOR_SHAPES.number), scan + 1);
    const fits = (entry: LogEntry) =>
      (['workspaceId', 'agentId', 'kind', 'status'] as const).every(
        (key) => (filter[key] ?? entry[key]) === entry[key],
      );
    const scanned = read.slice(0, scan);
    const { items, nextCursor } = toScannedPage(
      { read, scanned, found: scanned.filter(fits) },
      limit,
      (entry) => entry.position,
    );
    return { items: await this.log.views(items.map(({ id }) => id)), nextCursor };
  }

  async retry(who: Principal, id: string): Promise<void> {
    const delivery = isId(id) ? await this.log.find(id) : undefined;
    if (!delivery || !reaches(who, delivery.workspaceId)) throw notFound('delivery');
    const replacer = this.outbox.replacers.find(({ kind }) => kind === delivery.kind && delivery.status === 'failed');
    if (replacer && !(delivery.taskId && (await replacer.replace?.([delivery.taskId])))) {
      const why = 'Its task no longer waits. If that has failed, open it to send its message again.';
      throw new DomainError('conflict', 'DELIVERY_DONE', why);
    }
    await this.audit.change(actorOf(who), async (transaction, record) => {
      if (!replacer && !(await this.log.retry(transaction, delivery.id))) {
        throw new DomainError('conflict', 'DELIVERY_DONE', 'That delivery has succeeded, or is no longer needed.');
      }
      await record(delivery.workspaceId, 'delivery.retry', `${delivery.kind} ${delivery.id}`);
    });
  }

  async retryFailures(who: Principal, slug: string, { since, agent, kind }: RetryFailures): Promise<number> {
    const scope = await this.scope(who, slug, agent);
    const replacers = this.outbox.replacers.filter((handler) => (kind ?? handler.kind) === handler.kind);
    let replaced = 0;
    for (const handler of replacers) {
      replaced += (await handler.replace?.(await this.log.failedTaskIds({ ...scope, kind: handler.kind }, since))) ?? 0;
    }
    return this.audit.change(actorOf(who), async (transaction, record) => {
      const replacedKinds = replacers.map((handler) => handler.kind);
      const retried = replaced + (await this.log.retryFailures(transaction, { ...scope, kind }, since, replacedKinds));
      const changes = { since: { from: null, to: since }, retried: { from: null, to: retried } };
      if (retried > 0) await record(scope.workspaceId, 'delivery.retry-all', agent ?? 'all agents', changes);
      return retried;
    });
  }

  private async scope(
    who: Principal,
    slug: string,
    handle: string | undefined,
  ): Promise<{ workspaceId: string; agentId?: string }> {
    const workspaceId = await this.reach.workspaceId(who, slug);
    return { workspaceId, agentId: handle && (await this.reach.agentId(who, handle)) };
  }
}
