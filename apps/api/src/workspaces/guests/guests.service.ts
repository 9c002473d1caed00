import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Queryable } from '#database';
import { isHandle, normalizeHandle } from '#protocol';
import { type Principal, Reach, reaches } from '../../access/index.js';
import { actorOf, AuditService, type Changes, differences, type Step } from '../../audit/index.js';
import { notFound, taken } from '../../common/index.js';
import type { Page, PageQuery } from '../../http/index.js';
import { HandlesRepository } from '../handles.repository.js';
import { WorkspacesRepository } from '../workspaces.repository.js';
import { GuestIdentitiesRepository } from './guest-identities.repository.js';
import { checkedIdentity, type GuestIdentity } from './guest-identity.js';
import type { CreateGuest, UpdateGuest } from './guest.dto.js';
import type { Guest } from './guest.entity.js';
import { GuestsRepository } from './guests.repository.js';

@Injectable()
export class GuestsService {
  constructor(
    private readonly guests: GuestsRepository,
    private readonly identities: GuestIdentitiesRepository,
    private readonly workspaces: WorkspacesRepository,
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

  async create(who: Principal, slug: string, { handle, identity }: CreateGuest): Promise<Guest> {
    return this.audit.change(actorOf(who), this.creating(await this.reach.workspaceId(who, slug), handle, identity));
  }

  creating(workspaceId: string, handle: string, given: GuestIdentity | null = null): Step<Guest> {
    const row = { id: randomUUID(), workspaceId, handle, createdAt: new Date() };
    const guest = { ...row, identity: given && checkedIdentity(given) };
    return async (transaction, record) => {
      await this.workspaces.lock(transaction, workspaceId);
      await this.handles.claim(transaction, handle, workspaceId, guest.id);
      await this.guests.add(transaction, row);
      await this.putIdentity(transaction, guest);
      await record(workspaceId, 'guest.create', handle, differences({}, { identity: guest.identity }));
      return guest;
    };
  }

  /** Makes the guest, unless it is there already with this identity. */
  having(workspaceId: string, handle: string, identity: GuestIdentity): Step<Guest> {
    return async (transaction, record) => {
      await this.workspaces.lock(transaction, workspaceId);
      const holder = await this.holderOf(transaction, workspaceId, identity);
      const present = holder === handle ? await this.guests.find(handle, transaction) : null;
      return present ?? this.creating(workspaceId, handle, identity)(transaction, record);
    };
  }

  async update(who: Principal, handle: string, { identity }: UpdateGuest): Promise<Guest> {
    const guest = await this.visibleTo(who, handle);
    return identity === undefined ? guest : this.audit.change(actorOf(who), this.identifying(guest, identity));
  }

  identifying(seen: Guest, given: GuestIdentity | null): Step<Guest> {
    const identity = given && checkedIdentity(given);
    return async (transaction, record) => {
      await this.workspaces.lock(transaction, seen.workspaceId);
      const guest = await this.guests.lock(transaction, seen);
      if (!guest) throw notFound('guest');
      const changes = differences(guest, { identity });
      if (!changes.identity) return guest;
      await this.putIdentity(transaction, Object.assign(guest, { identity }));
      await record(guest.workspaceId, 'guest.update', guest.handle, changes);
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

  /** The caller holds the workspace's lock. */
  private async putIdentity(transaction: Queryable, guest: Guest): Promise<void> {
    const holder = guest.identity && (await this.holderOf(transaction, guest.workspaceId, guest.identity));
    if (holder && holder !== guest.handle) {
      throw taken('IDENTITY_TAKEN', 'identity', `The guest @${holder} has that issuer and subject already.`);
    }
    await this.identities.put(transaction, guest, guest.identity);
  }

  private async holderOf(
    transaction: Queryable,
    workspaceId: string,
    { issuer, subject }: GuestIdentity,
  ): Promise<string | undefined> {
    const covering = await this.identities.covering(workspaceId, issuer, subject, transaction);
    return covering?.subject === subject ? covering.handle : undefined;
  }
}
