import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database, type Queryable, Turns } from '#database';
import type { TokenUsage } from '#models';
import { isFinished, partsText } from '#protocol';
import { Upkeep } from '../../common/index.js';
import { EndingService } from '../../inbox/index.js';
import { ApiKeysRepository, KeyMemory, UsageRepository } from '../../keys/index.js';
import { INVOKE_LIMITS } from '../invoke-limits.js';
import {
  ANY_INVOKE_RUNNING,
  type Invocation,
  type InvocationKey,
  InvocationsRepository,
} from './invocations.repository.js';
import { type Outcome, outcomeOf, WHY_WITHDRAWN, withdrawal, WITHDRAWN } from './outcome.js';

const BATCH = 100;
const WHY_ASKED = 'The agent asked a question, which an invoke cannot answer.';
const WHY_EXPIRED = `The agent did not answer within ${INVOKE_LIMITS.workSeconds / 60} minutes.`;

function dueOutcome({ status, unclaimed, expired }: Invocation): Outcome | undefined {
  if (status) return isFinished(status.state) ? outcomeOf(status) : undefined;
  // The process that was moderating its input has died.
  return unclaimed || expired ? withdrawal() : undefined;
}

/**
 * Gives each invocation its outcome, once, together with its refund or its turn in the memory. Whoever looks first
 * does it: a waiting call, or else the sweep.
 */
@Injectable()
export class Settlement implements OnModuleInit {
  private readonly turns = new Turns();

  constructor(
    private readonly database: Database,
    private readonly invocations: InvocationsRepository,
    private readonly keys: ApiKeysRepository,
    private readonly usage: UsageRepository,
    private readonly memory: KeyMemory,
    private readonly endings: EndingService,
    private readonly upkeep: Upkeep,
  ) {}

  onModuleInit(): void {
    this.upkeep.add({ name: 'settle invokes', everyMs: 1000, onlyIf: ANY_INVOKE_RUNNING, run: () => this.settleDue() });
    this.upkeep.add({
      name: 'delete old invokes',
      everyMs: 60_000,
      run: async () => (await this.invocations.deleteOld(BATCH)) === BATCH,
    });
  }

  /** The invocation, with an outcome if one is due. */
  async advance(which: InvocationKey): Promise<Invocation | undefined> {
    const invocation = await this.invocations.find(which);
    if (!invocation || invocation.outcome) return invocation;
    const { status, unclaimed, expired } = invocation;
    if (!dueOutcome(invocation)) {
      if (!unclaimed && !expired && status?.state !== 'TASK_STATE_INPUT_REQUIRED') return invocation;
      await this.endTask(invocation);
    }
    return this.whileRunning(invocation, (_, latest) => Promise.resolve(dueOutcome(latest)));
  }

  /** Runs `decide` under the key's lock unless the invocation has an outcome, and records the one that it returns. */
  whileRunning(
    { id, keyId }: InvocationKey,
    decide: (transaction: Queryable, invocation: Invocation) => Promise<Outcome | undefined>,
  ): Promise<Invocation | undefined> {
    const settle = async (transaction: Queryable) => {
      await this.keys.lock(transaction, keyId);
      const invocation = await this.invocations.find({ id, keyId }, transaction);
      const outcome = invocation?.outcome === null ? await decide(transaction, invocation) : undefined;
      if (!invocation || !outcome) return invocation;
      await this.invocations.setOutcome(transaction, id, outcome);
      if ('text' in outcome) await this.remember(transaction, invocation, outcome.text);
      else if (outcome.withdrawn) await this.usage.refund(transaction, id);
      return { ...invocation, outcome };
    };
    return this.turns.take(keyId, () => this.database.transaction(settle));
  }

  /** Notes what a model call for this invocation used, for its answer and in its key's count for the day. */
  bookTokens(id: string, usage: TokenUsage): Promise<void> {
    return this.database.transaction(async (transaction) => {
      await this.invocations.setUsage(transaction, id, usage);
      await this.usage.addTokens(transaction, id, usage);
    });
  }

  private endTask({ id, agentId, expired }: Invocation): Promise<void> {
    return this.endings.fail(agentId, id, ({ state, seen }) => {
      if (state === 'TASK_STATE_INPUT_REQUIRED') return { why: WHY_ASKED, reason: 'AGENT_FAILED' };
      if (!seen) return { why: WHY_WITHDRAWN, reason: WITHDRAWN };
      return expired ? { why: WHY_EXPIRED, reason: 'AGENT_TIMEOUT', stopsAgent: true } : undefined;
    });
  }

  private async remember(transaction: Queryable, { id, contextId }: Invocation, answer: string): Promise<void> {
    const input = partsText(await this.invocations.inputOf(transaction, id));
    await this.memory.remember(transaction, { invocationId: id, contextId, input, answer });
  }

  private async settleDue(): Promise<boolean> {
    const due = await this.invocations.due(BATCH);
    for (const invocation of due) await this.advance(invocation);
    return due.length === BATCH;
  }
}
