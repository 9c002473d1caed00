import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { AgentFault, JobStopped, pause, type Reply } from '#client';
import { Signals, Turns } from '#database';
import type { LeasedItem } from '#protocol';
import { AT_WORK, faultOf } from '#relay';
import { AgentsRepository } from '../agents/index.js';
import { type DomainError, Log, Upkeep } from '../common/index.js';
import { LEASE_SECONDS, LeaseKeeper } from '../hosted/index.js';
import { type AnswerBody, AnsweringService, type Lease, LeaseService, replyOf } from '../inbox/index.js';
import { ANY_EVER_REMOTE } from './cards.repository.js';
import { LinksRepository } from './links.repository.js';
import { LooksRepository } from './looks.repository.js';
import { isRemote, Partners, type RemoteAgent } from './partners.js';
import { assertFitsRequest, RelayJobs } from './relay-jobs.js';
import { Setbacks } from './setbacks.js';
import { Slots } from './slots.js';

const AT_ONCE = 8;
/** For one exchange with the other server, files included. Its work on the task is not part of that. */
const TIMEOUT_MS = 15 * 60_000;
const CONTEXT_WAIT_MS = 30_000;
const CONTEXT_CHECK_MS = 200;
const OLD_CONTEXTS_BATCH = 500;

/** Relays remote agents' inboxes. It sends a message or fetches news of it, and leaves the waiting to the `Lookout`. */
@Injectable()
export class RemoteWorker implements OnModuleInit, OnModuleDestroy {
  private readonly slots: Slots;
  /** The first message of a conversation makes the context that the next one joins. */
  private readonly conversations = new Turns();

  constructor(
    log: Log,
    private readonly signals: Signals,
    private readonly upkeep: Upkeep,
    private readonly rows: LinksRepository,
    private readonly looks: LooksRepository,
    private readonly agents: AgentsRepository,
    private readonly leases: LeaseService,
    private readonly answering: AnsweringService,
    private readonly partners: Partners,
    private readonly jobs: RelayJobs,
    private readonly setbacks: Setbacks,
  ) {
    this.slots = new Slots(AT_ONCE, log, () => signals.raise('remote:mail'));
  }

  onModuleInit(): void {
    this.upkeep.add({
      name: "relay remote agents' mail",
      everyMs: 3000,
      onlyIf: ANY_EVER_REMOTE,
      on: ['remote:mail'],
      run: () => this.start(),
    });
    const run = () => this.rows.forgetOldContexts(OLD_CONTEXTS_BATCH);
    this.upkeep.add({ name: 'forget old remote contexts', everyMs: 3_600_000, run });
  }

  onModuleDestroy(): Promise<void> {
    return this.slots.stop();
  }

  private async start(): Promise<boolean> {
    let more = false;
    for (const id of await this.rows.agentsWithMail()) {
      const max = this.slots.freeFor(id);
      const agent = max > 0 ? await this.agents.find({ id }) : undefined;
      if (!isRemote(agent)) continue;
      const items = await this.leases.lease(id, { max, leaseSeconds: LEASE_SECONDS });
      for (const item of items) void this.slots.run(id, () => this.work(agent, item));
      more ||= items.length === max;
    }
    return more;
  }

  private async work(agent: RemoteAgent, item: LeasedItem): Promise<void> {
    const lease = { agentId: agent.id, itemId: item.id, leaseToken: item.leaseToken, abroad: true };
    const cancel = () => this.partners.of(agent).relay.cancel(item.taskId);
    try {
      if (item.kind === 'canceled') await cancel().catch(asFault);
      await (item.kind === 'message' ? this.relay(agent, item, lease) : this.answering.ack(lease));
    } catch (error) {
      // A task that has failed here sends its agent no notice, so this is the one try.
      if (await this.setbacks.report(lease, error)) await cancel().catch(() => undefined);
    }
  }

  private async relay(agent: RemoteAgent, item: LeasedItem, lease: Lease): Promise<void> {
    const keeper = new LeaseKeeper(this.answering, this.signals, lease, item.taskId, false);
    const stop = new AbortController();
    const { signal: calledOff } = keeper.calledOff;
    calledOff.addEventListener('abort', () => {
      const hasEnded = (calledOff.reason as DomainError).reason === 'TASK_FINISHED';
      stop.abort(new JobStopped(hasEnded ? 'canceled' : 'shutdown'));
    });
    try {
      await this.waitForContext(agent, item, stop.signal);
      const outcome = await this.conversations.take(item.conversationKey, () =>
        this.slots.within(TIMEOUT_MS, async (late) => {
          late.addEventListener('abort', () => stop.abort(asTimeout(late, this.slots.stopping)));
          return this.partners.of(agent).relay.advance(await this.jobs.of(agent, item, lease, stop.signal));
        }),
      );
      if (outcome !== AT_WORK) {
        await this.reply(lease, outcome);
        return;
      }
    } catch (error) {
      throw stop.signal.aborted ? stop.signal.reason : error;
    } finally {
      await keeper.stop();
    }
    // In this order, so that no item is ever left without a look to come.
    await this.looks.begin(item.taskId, lease);
    await this.answering.leaveAtWork(lease);
  }

  /** `conversations` orders only this process's sends. This waits for a conversation's first message while another process sends it. */
  private waitForContext(agent: RemoteAgent, item: LeasedItem, stop: AbortSignal): Promise<void> {
    return this.slots.within(CONTEXT_WAIT_MS, async (late) => {
      while (!late.aborted && !stop.aborted && (await this.rows.awaitsContext(item, agent.remote.url)))
        await pause(CONTEXT_CHECK_MS, late);
    });
  }

  private reply(lease: Lease, reply: Reply | undefined): Promise<unknown> {
    if (!reply) return this.answering.ack(lease);
    assertFitsRequest(reply);
    return this.answering.reply(lease, replyOf(reply as AnswerBody));
  }
}

function asFault(error: unknown): never {
  throw faultOf(error);
}

function asTimeout(late: AbortSignal, stopping: AbortSignal): Error {
  if (stopping.aborted) return new JobStopped('shutdown');
  return new AgentFault('unclear', (late.reason as Error).message, { reason: 'TIMEOUT' });
}
