import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Queryable } from '#database';
import { isFile } from '#protocol';
import type { Caller } from '../../access/index.js';
import type { Agent } from '../../agents/index.js';
import { DomainError } from '../../common/index.js';
import { Enclosures } from '../../files/index.js';
import { type StoredMessage, TasksService } from '../../tasks/index.js';
import { InboxActivity } from '../inbox-activity.js';
import { InputScreen } from '../screening/input-screen.js';
import { AcceptRepository, type Depth } from './accept.repository.js';
import { type Accepted, type Decision, decisionOf, isAcceptedNow, type Refused } from './decision.js';
import { type IncomingRow, rowOf } from './incoming-row.js';
import { type AddressOrigin, type Author, authorOf, fileSenderOf, type Incoming, senderOf } from './incoming.js';
import { refusalOfCaller } from './refusals.js';

/** One of the inbox's steps with a message, in the given transaction or else in a group commit. */
export type AcceptStep = (transaction?: Queryable) => Promise<Decision>;

/**
 * For a way in that must commit rows of its own with the message. Each function runs its step in a transaction, and
 * may put a decision of its own in the step's place.
 */
export interface Bookkeeper {
  /** Around the step that decides whether the inbox takes the message. That stores it, unless moderation must read it. */
  begin(step: AcceptStep, stores: boolean): Promise<Decision>;
  /** Around the step that follows moderation, and stores or refuses it. */
  afterModeration?(step: AcceptStep, taskId: string): Promise<Decision>;
}

/** The one way into an inbox. */
@Injectable()
export class AcceptService {
  constructor(
    private readonly rows: AcceptRepository,
    private readonly screen: InputScreen,
    private readonly enclosures: Enclosures,
    private readonly tasks: TasksService,
    private readonly activity: InboxActivity,
  ) {}

  /** Resolves only after the message is committed. Throws its refusal. */
  async accept(incoming: Incoming, books?: Bookkeeper): Promise<Accepted> {
    const { agent, origin } = incoming;
    if (origin.via === 'address') this.assertMayWrite(agent, origin.caller);
    const author = authorOf(agent, origin);
    const decision = await (origin.via === 'address' && incoming.message.parts.some(isFile)
      ? this.decideWithFiles(incoming, origin, author)
      : this.decide(incoming, author, books));
    if ('refusal' in decision) throw this.countRefusal(agent, author, decision);
    if (!decision.isRepeat) {
      this.activity.emit('accepted', { agentId: agent.id, workspaceId: agent.workspaceId, trust: author.trust });
    }
    return decision;
  }

  /** Refuses a caller who may not write at the address, whatever the message. */
  assertMayWrite(agent: Agent, caller: Caller | undefined): void {
    const refusal = refusalOfCaller(agent, caller);
    if (refusal) throw this.countRefusalOf(agent, caller, refusal);
  }

  /** Why any new message would be refused now, for a way in that would rather not read a large one. It is not counted. */
  async refusalInAdvance(agent: Agent, origin: AddressOrigin): Promise<DomainError | undefined> {
    const refusal = refusalOfCaller(agent, origin.caller);
    if (refusal) return refusal;
    const message = { messageId: randomUUID(), role: 'ROLE_USER' as const, parts: [] };
    const decision = await this.check({ agent, origin, message }, authorOf(agent, origin));
    return 'refusal' in decision ? decision.refusal : undefined;
  }

  /** Shows the operator that a caller was turned away before it sent any message. Returns the refusal. */
  countRefusalOf(agent: Agent, caller: Caller | undefined, refusal: DomainError): DomainError {
    return this.countRefusal(agent, { callerId: caller?.id ?? null, sender: senderOf(caller) }, { refusal });
  }

  private async check(incoming: Incoming, author: Author): Promise<Decision> {
    const row = await this.rowOf(incoming, author);
    return decisionOf(incoming.message, row, await this.rows.run('check', row));
  }

  /** The bytes go first, and become the task's in the message's own commit. A repeat or a refusal writes none. */
  private async decideWithFiles(given: Incoming, origin: AddressOrigin, author: Author): Promise<Decision> {
    const files = await this.enclosures.of(fileSenderOf(given.agent, origin), given.message.parts);
    const incoming = { ...given, message: { ...given.message, parts: files.stored(given.message.parts) } };
    const checked = files.bringsBytes ? await this.check(incoming, author) : undefined;
    try {
      const isNew = !checked || isAcceptedNow(checked);
      const decision = isNew ? await files.around(() => this.decide(incoming, author, undefined)) : checked;
      if ('isRepeat' in decision && decision.isRepeat) await files.discard();
      return decision;
    } catch (error) {
      if (error instanceof DomainError && error.kind === 'rate-limited') return { refusal: error };
      throw error;
    }
  }

  /** Moderation comes after the limits, so that they bound what it costs, and before anything is stored. */
  private async decide(incoming: Incoming, author: Author, books: Bookkeeper | undefined): Promise<Decision> {
    const { message } = incoming;
    const row = await this.rowOf(incoming, author);
    const stepTo =
      (depth: Depth): AcceptStep =>
      async (transaction) =>
        decisionOf(message, row, await this.rows.run(depth, row, transaction));
    const borders = await this.screen.bordersToCheck(incoming, author);

    const first = stepTo(borders.length === 0 ? 'store' : 'check');
    const decision = await (books ? books.begin(first, borders.length === 0) : first());
    if (borders.length === 0 || !isAcceptedNow(decision)) return decision;

    const refusal = await this.screen.refusalAt(borders, incoming);
    const last = refusal
      ? refusing(refusal, row.limit_key === undefined ? undefined : stepTo('count'))
      : stepTo('store');
    if (books?.afterModeration) return books.afterModeration(last, decision.taskId);
    // Its sender is told to try again, so it has not been refused.
    if (refusal?.kind === 'unavailable') throw refusal;
    return last();
  }

  private async rowOf(incoming: Incoming, author: Author): Promise<IncomingRow> {
    const row = rowOf(incoming, author);
    if (row.referenced?.length) await this.hideAnonymousReferences(row);
    return row;
  }

  /**
   * An agent names the task in hand for the loop guard, but an anonymous task's ID is the key to it. Such a reference
   * still counts as a hop, and is left out of the message that the next agent reads.
   */
  private async hideAnonymousReferences(row: IncomingRow): Promise<void> {
    const referenced = await this.tasks.parties(row.referenced ?? []);
    const secret = referenced.filter(({ agentId, callerId }) => agentId === row.caller_id && callerId === null);
    if (secret.length === 0) return;
    const message = JSON.parse(row.message) as StoredMessage;
    const shown = message.referenceTaskIds?.filter((id) => !secret.some((task) => task.id === id.toLowerCase()));
    row.message = JSON.stringify({ ...message, referenceTaskIds: shown?.length ? shown : undefined });
  }

  private countRefusal(agent: Agent, { callerId, sender }: Omit<Author, 'trust'>, refused: Refused): DomainError {
    const { refusal, parentTaskId } = refused;
    const at = { agentId: agent.id, workspaceId: agent.workspaceId };
    this.activity.emit('refused', { ...at, reason: refusal.reason, from: sender, callerId, parentTaskId });
    return refusal;
  }
}

/** A blocked message uses up the hourly limits, if it falls under them. */
function refusing(refusal: DomainError, count: AcceptStep | undefined): AcceptStep {
  return async (transaction) => {
    if (!count || refusal.kind !== 'blocked') return { refusal };
    const counted = await count(transaction);
    return isAcceptedNow(counted) ? { refusal } : counted;
  };
}
