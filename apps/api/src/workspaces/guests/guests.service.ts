import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { isHandle, normalizeHandle } from '#protocol';
import { type Principal, Reach, reaches } from '../../access/index.js';
import { actorOf, AuditService, type Changes, type Step } from '../../audit/index.js';
import { notFound } from '../../common/index.js';
import type { Page, PageQuery } from '../../http/index.js';
import { HandlesRepository } from '../handles.repository.js';
import type { Guest } from './guest.entity.js';
import { GuestsRepository } from './guests.repository.js';

export type { Guest };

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
    return this.audit.change(actorOf(who), this.creating(await this.reach.workspaceId(who, slug), handle));
  }

  creating(workspaceId: string, handle: string): Step<Guest> {
    const guest = { id: randomUUID(), workspaceId, handle, createdAt: new Date() };
    return async (transaction, record) => {
      await this.handles.claim(transaction, handle, workspaceId, guest.id);
      await this.guests.add(transaction, guest);
      await record(workspaceId, 'guest.create', handle);
      return guest;
    };
  }

  /** `changes` are for its entry in the audit log. */
  deleting(guest: Guest, changes: Changes | undefined): Step {
    return async (transaction, record) => {
      await this.guests.delete(transaction, guest.id);
      await this.handles.giveUp(transaction, guest.id);
      await record(guest.workspaceId, 'guest.delete', guest.handle, changes);
    };
  }
}
