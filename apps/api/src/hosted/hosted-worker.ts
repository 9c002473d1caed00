import { setTimeout as delay } from 'node:timers/promises';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Signals } from '#database';
import { describeFault, ModelFailure, TIMEOUT } from '#models';
import { type LeasedItem, LIMITS } from '#protocol';
import { AgentsRepository } from '../agents/index.js';
import { DomainError, ignoreRefusal, Upkeep } from '../common/index.js';
import { AnsweringService, type Lease, LeaseService, Rests } from '../inbox/index.js';
import { Moderator } from '../moderation/index.js';
import { type AttemptOutcome, type Delivery, type DeliveryHandler, Outbox } from '../outbox/index.js';
import { LEASE_SECONDS, LeaseKeeper, RENEW_MS } from './lease-keeper.js';
import { type HostedAgent, isHosted, Model } from './model.js';
import { turnsOf } from './prompt.js';
import { ShownFiles } from './shown-files.js';
import { ANY_HOSTED, TurnsRepository } from './turns.repository.js';

const INVOKE_ATTEMPTS = 4;
/** An invoke's caller is not kept waiting for a longer `Retry-After`. */
const LONGEST_INVOKE_DELAY_SECONDS = 20;
const MODERATION_TRIES = 12;

interface Job {
  agent: HostedAgent;
  item: LeasedItem;
  lease: Lease;
  stopping: AbortSignal;
}

const skipped = (detail: string): AttemptOutcome => ({ result: 'skipped', detail });

/** Not `trust`, which is also `outside` on what a teammate passes on. */
const isFromTeammate = (agent: Job['agent'], { from }: Job['item']) => from.workspace === agent.workspace.slug;

/** Answers hosted agents' inboxes. Each delivery is one turn at the model: it leases the oldest item and answers it. */
@Injectable()
export class HostedWorker implements DeliveryHandler, OnModuleInit {
  readonly kind = 'hosted';
  readonly queue = { concurrency: 128 };

  constructor(
    private readonly outbox: Outbox,
    private readonly upkeep: Upkeep,
    private readonly signals: Signals,
    private readonly turns: TurnsRepository,
    private readonly agents: AgentsRepository,
    private readonly leases: LeaseService,
    private readonly answering: AnsweringService,
    private readonly rests: Rests,
    private readonly moderator: Moderator,
    private readonly files: ShownFiles,
    private readonly model: Model,
  ) {}

  onModuleInit(): void {
    this.outbox.register(this);
    // The items are the record, so the wake-up and the sweep for a missed one are the same chore.
    const run = () => this.turns.dispatch();
    this.upkeep.add({
      name: 'give hosted agents their turns',
      everyMs: 3000,
      onlyIf: ANY_HOSTED,
      on: ['hosted:'],
      run,
    });
  }

  /** It is items that run out of attempts, never turns. */
  retryDelay(): number {
    return 1;
  }

  async deliver({ agentId }: Delivery, stopping: AbortSignal): Promise<AttemptOutcome> {
    const agent = await this.agents.find({ id: agentId });
    if (!isHosted(agent)) return skipped('The agent is no longer hosted.');
    const [item] = await this.leases.lease(agentId, { leaseSeconds: LEASE_SECONDS });
    if (!item) return skipped('No item was waiting.');
    const lease = { agentId, itemId: item.id, leaseToken: item.leaseToken };
    return { ...(await this.work({ agent, item, lease, stopping })), taskId: item.taskId };
  }

  /** A failed call stays in the log as it was. Its message gets a new turn, within the agent's concurrency. */
  async replace(taskIds: string[]): Promise<number> {
    const agentIds = await this.turns.agentsOfWaiting(taskIds);
    for (const agentId of new Set(agentIds)) await this.rests.endAll(agentId);
    return agentIds.length;
  }

  private async work(job: Job): Promise<AttemptOutcome> {
    const { item, lease, stopping } = job;
    try {
      if (item.kind === 'message') return await this.answer(job);
      await this.answering.ack(lease);
      return skipped(`An item of the kind "${item.kind}" needs no answer.`);
    } catch (error) {
      if (!(error instanceof DomainError) && !stopping.aborted) throw error;
      return this.letGo(job, error instanceof DomainError ? error : undefined);
    }
  }

  private async answer(job: Job): Promise<AttemptOutcome> {
    const { agent, item, lease, stopping } = job;
    const streams = (await this.mayStream(job)) && !(await this.model.thinksAloud(agent));
    const keeper = new LeaseKeeper(this.answering, this.signals, lease, item.taskId, streams);
    const stop = () => {
      keeper.calledOff.abort();
    };
    stopping.addEventListener('abort', stop);
    const abort = keeper.calledOff.signal;
    try {
      stopping.throwIfAborted();
      const shown = await this.files.of(item);
      if ('refusal' in shown) return await this.refuse(job, shown.refusal);
      const { text } = await this.model
        .ask(agent, {
          turns: turnsOf(item, shown),
          abort,
          stream: streams ? keeper : undefined,
          traceparent: item.traceparent,
          invocationId: item.from.kind === 'key' ? item.taskId : undefined,
        })
        .finally(() => keeper.stop());
      await this.whileRenewing(lease, () => this.reply(job, text));
      return { result: 'succeeded' };
    } catch (error) {
      abort.throwIfAborted();
      if (error instanceof ModelFailure) return await this.report(job, error);
      throw error;
    } finally {
      stopping.removeEventListener('abort', stop);
      await keeper.stop();
    }
  }

  private async refuse({ lease }: Job, why: string): Promise<AttemptOutcome> {
    const [reason, detail] = ['FILE_NOT_READABLE', 'The message has a file that a model cannot read.'];
    await this.answering.reportFault(lease, {
      fault: 'message',
      reason,
      detail,
      failure: { why, reason, state: 'rejected' },
    });
    return { result: 'failed', detail };
  }

  /** A rule or a person may stop an answer for its last word, and by then its first must not have gone out. */
  private async mayStream({ agent, item }: Job): Promise<boolean> {
    const { from } = item;
    if (!agent.streaming || from.kind === 'key' || agent.approveAnswers === 'all') return false;
    if (isFromTeammate(agent, item)) return true;
    return (
      agent.approveAnswers === 'none' && from.kind !== 'agent' && !(await this.moderator.hasRules(agent.workspaceId))
    );
  }

  /** Moderating a long answer can outlast a lease. A refused renewal is left for `work` to find out. */
  private whileRenewing(lease: Lease, work: () => Promise<void>): Promise<void> {
    const timer = setInterval(() => void this.answering.progress(lease, {}).catch(() => undefined), RENEW_MS);
    return work().finally(() => {
      clearInterval(timer);
    });
  }

  /** An answer that has been paid for waits out a short absence of the moderation service. */
  private async reply({ lease, item, stopping }: Job, text: string): Promise<void> {
    for (let tries = 1; ; tries++) {
      try {
        await this.answering.reply(lease, { state: 'completed', parts: [{ text }] });
        return;
      } catch (error) {
        const away = error instanceof DomainError && error.reason === 'MODERATION_UNAVAILABLE';
        if (!away || item.from.kind === 'key' || tries === MODERATION_TRIES) throw error;
        await delay(1000 * Math.min(tries, 5), undefined, { signal: stopping });
      }
    }
  }

  private async report({ agent, item, lease }: Job, failure: ModelFailure): Promise<AttemptOutcome> {
    const { whose, reason, passing, quotesService, httpStatus, retryAfterSeconds = 0 } = failure.fault;
    const detail = describeFault('The model', failure.fault);
    const delaySeconds = Math.max(2 ** (item.attempt - 1), retryAfterSeconds);
    const hasTime =
      item.attempt < Math.min(agent.maxAttempts, INVOKE_ATTEMPTS) && delaySeconds <= LONGEST_INVOKE_DELAY_SECONDS;
    // An invoke cannot rest, so it gets a few quick tries instead.
    if (item.from.kind === 'key' && passing && hasTime) {
      await this.answering.release(lease, { delaySeconds });
    } else {
      // The service's own words are for operators, and the server's also for the team.
      const why = isFromTeammate(agent, item) && !quotesService ? detail : failure.message;
      const ending = { why, reason: reason === TIMEOUT ? 'AGENT_TIMEOUT' : 'AGENT_FAILED' };
      const rest = Math.min(retryAfterSeconds, LIMITS.retryAfterSeconds);
      await this.answering.reportFault(
        lease,
        { fault: whose, reason, detail, retryAfterSeconds: rest, failure: ending },
        failure.refusal === undefined ? undefined : { ...ending, why: detail },
      );
    }
    return { result: 'failed', httpStatus, detail };
  }

  /** After a refusal by the inbox, or without one at a shutdown. */
  private async letGo({ item, lease }: Job, refusal: DomainError | undefined): Promise<AttemptOutcome> {
    const unstarted = !refusal || refusal.reason === 'AGENT_PAUSED';
    // No message is to blame while moderation is away, so the agent rests and no attempt is used up.
    const rests = refusal?.reason === 'MODERATION_UNAVAILABLE' && item.from.kind !== 'key';
    const ending = rests
      ? this.answering.reportFault(lease, { fault: 'answerer', reason: refusal.reason, detail: refusal.message })
      : this.answering.release(lease, { unstarted });
    await ending.catch(ignoreRefusal);
    if (unstarted) return skipped(refusal ? 'The agent was paused.' : 'The server stopped.');
    return { result: refusal.kind === 'conflict' ? 'skipped' : 'failed', detail: refusal.message };
  }
}
