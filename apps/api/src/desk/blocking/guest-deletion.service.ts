import { Injectable } from '@nestjs/common';
import type { Principal } from '../../access/index.js';
import { actorOf, AuditService, type Step } from '../../audit/index.js';
import { type Guest, GuestsService } from '../../workspaces/index.js';
import type { LeftoversView } from './blocking.dto.js';
import { ClearingService } from './clearing.service.js';
import { type Clearing, ClearingsRepository } from './clearings.repository.js';

/** Nobody can read the answers to a deleted guest. What it left in another workspace is that one's to deal with. */
@Injectable()
export class GuestDeletionService {
  constructor(
    private readonly guests: GuestsService,
    private readonly clearings: ClearingsRepository,
    private readonly clearing: ClearingService,
    private readonly audit: AuditService,
  ) {}

  async leftovers(who: Principal, handle: string): Promise<LeftoversView> {
    const guest = await this.guests.visibleTo(who, handle);
    return this.clearings.count(await this.clearings.agentsReachedBy(guest), guest.id);
  }

  async delete(who: Principal, handle: string): Promise<void> {
    const guest = await this.guests.visibleTo(who, handle);
    await this.clearing.clearNow(await this.audit.change(actorOf(who), this.deleting(guest)));
  }

  /** Returns what is to be cleared away after the commit. A chore does that if nobody else does. */
  deleting(guest: Guest): Step<Clearing[]> {
    return async (transaction, record) => {
      const agentIds = await this.clearings.agentsReachedBy(guest, transaction);
      const { count } = await this.clearings.count(agentIds, guest.id, transaction);
      const clearings = agentIds.map((agentId): Clearing => ({ agentId, senderId: guest.id, cause: 'deleted' }));
      for (const clearing of clearings) await this.clearings.add(transaction, clearing);
      const changes = count > 0 ? { 'its open tasks': { from: count, to: 0 } } : undefined;
      await this.guests.deleting(guest, changes)(transaction, record);
      return clearings;
    };
  }
}
