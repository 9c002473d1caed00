import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Signals } from '#database';
import { faultOf } from '#relay';
import { AgentDirectory } from '../agents/index.js';
import { ignoreRefusal, Log, Upkeep } from '../common/index.js';
import { AnsweringService } from '../inbox/index.js';
import { ANY_EVER_REMOTE } from './cards.repository.js';
import { noteOf } from './fault-note.js';
import { type Look, LooksRepository } from './looks.repository.js';
import { isRemote, Partners } from './partners.js';
import { Slots } from './slots.js';

const AT_ONCE = 8;
const TIMEOUT_MS = 30_000;
/** Of looks at tasks that have long been quiet. This is what bounds the cost of waiting, however many wait. */
const ROUTINE_LOOKS_A_SECOND = 4;

/** Watches the tasks that other servers are working on. When one has news, its item goes back to the worker. */
@Injectable()
export class Lookout implements OnModuleInit, OnModuleDestroy {
  private readonly slots: Slots;
  private routineSecond = -1;

  constructor(
    signals: Signals,
    log: Log,
    private readonly upkeep: Upkeep,
    private readonly looks: LooksRepository,
    private readonly agents: AgentDirectory,
    private readonly partners: Partners,
    private readonly answering: AnsweringService,
  ) {
    this.slots = new Slots(AT_ONCE, log, () => signals.raise('remote:news'));
  }

  onModuleInit(): void {
    this.upkeep.add({
      name: 'look at remote tasks',
      everyMs: 500,
      onlyIf: ANY_EVER_REMOTE,
      on: ['remote:news'],
      run: () => this.startDue(),
    });
  }

  onModuleDestroy(): Promise<void> {
    return this.slots.stop();
  }

  private async startDue(): Promise<boolean> {
    const { free, fullAgents } = this.slots;
    if (free === 0) return false;
    const second = Math.floor(performance.now() / 1000);
    const routine = second === this.routineSecond ? 0 : ROUTINE_LOOKS_A_SECOND;
    this.routineSecond = second;
    const due = await this.looks.claim(fullAgents, { eachAgent: AT_ONCE, urgent: free, routine });
    for (const look of due) if (look.isAwaited) void this.slots.run(look.agentId, () => this.look(look));
    return due.length >= AT_ONCE;
  }

  private async look({ url, link, ...lease }: Look): Promise<void> {
    const agent = await this.agents.byId(lease.agentId);
    if (link && isRemote(agent) && agent.remote.url === url) {
      const { relay } = this.partners.of(agent);
      try {
        if (!(await this.slots.within(TIMEOUT_MS, (signal) => relay.hasNews(link, signal)))) return;
      } catch (error) {
        if (this.slots.stopping.aborted) return;
        const note = noteOf(faultOf(error));
        // After any other failure the worker tries at once, and finds out whose fault it is.
        if (note.retryAfterSeconds) {
          await this.looks.postpone(agent.id, note.retryAfterSeconds);
          await this.answering.reportFault(lease, { ...note, fault: 'answerer' }).catch(ignoreRefusal);
          return;
        }
      }
    }
    await this.answering.release(lease, { unstarted: true }).catch(ignoreRefusal);
  }
}
