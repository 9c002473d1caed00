import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Queryable } from '#database';
import { isHandle, normalizeHandle } from '#protocol';
import { type Principal, Reach, reaches } from '../../access/index.js';
import { actorOf, AuditService, type Changes } from '../../audit/index.js';
import { notFound } from '../../common/index.js';
import type { Page, PageQuery } from '../../http/index.js';
import { HandlesRepository } from '../handles.repository.js';
import type { Guest } from './guest.entity.js';
import { GuestsRepository } from './guests.repository.js';

@Injectable()
export class GuestsService {
  constructor(
    private readonly guests: GuestsRepository,
    private readonly handles: HandlesRepository,
    private readonly reach: Reach,
    private readonly audit: AuditService,
  ) {}

  async visibleTo(who: Principal, typedHandle: string): Promise<Guest> {
    const handle = normalizeHandle(typedHandle);
    const guest = isHandle(handle) ? await this.guests.find(handle) : null;
    if (!guest || !reaches(who, guest.workspaceId)) throw notFound('guest');
    return guest;
  }

  async list(who: Principal, slug: string, query: PageQuery): Promise<Page<Guest>> {
    return this.guests.list(await this.reach.workspaceId(who, slug), query);
  }

  async create(who: Principal, slug: string, handle: string): Promise<Guest> {
    const workspaceId = await this.reach.workspaceId(who, slug);
    const guest = { id: randomUUID(), workspaceId, handle, createdAt: new Date() };
    await this.audit.change(actorOf(who), async (transaction, record) => {
      await this.handles.claim(transaction, handle, workspaceId, guest.id);
      await this.guests.add(transaction, guest);
      await record(workspaceId, 'guest.create', handle);
    });
    return guest;
  }

  /** `alongWith` commits with it, and may add to its entry in the audit log. */
  async delete(
    who: Principal,
    guest: Guest,
    alongWith: (transaction: Queryable) => Promise<Changes | undefined>,
  ): Promise<void> {
    await this.audit.change(actorOf(who), async (transaction, record) => {
      const changes = await alongWith(transaction);
      await this.guests.delete(transaction, guest.id);
      await this.handles.giveUp(transaction, guest.id);
      await record(guest.workspaceId, 'guest.delete', guest.handle, changes);
    });
  }
}
