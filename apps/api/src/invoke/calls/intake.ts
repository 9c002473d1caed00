import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database, Turns } from '#database';
import { type Message, partsText } from '#protocol';
import { digest, DomainError } from '../../common/index.js';
import { AcceptService, approvalRequired, type Decision, type AcceptStep } from '../../inbox/index.js';
import { ApiKeysRepository, UsageRepository } from '../../keys/index.js';
import { budgetSpent } from '../invoke-errors.js';
import type { Grant } from '../key-access.js';
import { InvocationsRepository, type NewInvocation } from './invocations.repository.js';
import { refusedWith, stands } from './outcome.js';
import { Settlement } from './settlement.js';

function idReused(): DomainError {
  const message = 'That message ID or Idempotency-Key was used in the last 24 hours for other text. Use a new one.';
  return new DomainError('invalid', 'MESSAGE_ID_REUSED', message);
}

type Call = Omit<NewInvocation, 'id' | 'memoryEpoch'>;

/** Sends a key's message to the inbox, and commits its invocation and its unit of the budget with it. */
@Injectable()
export class Intake {
  private readonly turns = new Turns();

  constructor(
    private readonly database: Database,
    private readonly keys: ApiKeysRepository,
    private readonly usage: UsageRepository,
    private readonly invocations: InvocationsRepository,
    private readonly settlement: Settlement,
    private readonly inbox: AcceptService,
  ) {}

  /** Returns the ID of the invocation that answers the message: a new one, or the one that it repeats. */
  async take({ key, agent }: Grant, message: Message, traceparent?: string): Promise<string> {
    const call: Call = {
      keyId: key.id,
      agentId: agent.id,
      contextId: message.contextId ?? randomUUID(),
      repeatKey: digest(`${key.id} ${agent.id} ${message.messageId}`),
      textDigest: digest(JSON.stringify(partsText(message.parts))),
    };
    // A key is an outside caller, which either setting covers.
    const needsApproval = agent.approveMessages !== 'none' || agent.approveAnswers !== 'none';
    const refuse: AcceptStep = () => Promise.resolve({ refusal: approvalRequired() });
    const { taskId } = await this.inbox.accept(
      {
        agent,
        origin: { via: 'invoke', keyId: key.id, traceparent },
        message: { ...message, contextId: call.contextId },
      },
      {
        begin: (step) => this.turns.take(key.id, () => this.begin(call, needsApproval ? refuse : step)),
        afterModeration: (step, id) => this.resume(id, key.id, step),
      },
    );
    return taskId;
  }

  /** Repeats come first, then the inbox's own refusals, then the budget. */
  private async begin(call: Call, step: AcceptStep): Promise<Decision> {
    // The task of an earlier try may have failed a moment ago, with nobody waiting to notice.
    const earlier = await this.invocations.latestWith(this.database, call.repeatKey);
    if (earlier?.outcome === null) await this.settlement.advance({ id: earlier.id, keyId: call.keyId });

    try {
      return await this.database.transaction(async (transaction) => {
        const { dailyBudget, memoryEpoch } = await this.keys.lock(transaction, call.keyId);
        const latest = await this.invocations.latestWith(transaction, call.repeatKey);
        if (latest && latest.textDigest !== call.textDigest) throw idReused();
        if (latest && (!latest.outcome || stands(latest.outcome))) return { taskId: latest.id, isRepeat: true };

        const decision = await step(transaction);
        if ('refusal' in decision) return decision;
        const wait = await this.usage.spend(transaction, call.keyId, dailyBudget);
        if (wait !== undefined) throw budgetSpent(dailyBudget, wait);
        await this.invocations.add(transaction, { ...call, id: decision.taskId, memoryEpoch });
        return decision;
      });
    } catch (error) {
      // The budget's refusal is thrown to take the message back, and is counted like the inbox's own.
      if (error instanceof DomainError && error.reason === 'DAILY_BUDGET_EXCEEDED') return { refusal: error };
      throw error;
    }
  }

  /** A refusal becomes the invocation's outcome. If that was withdrawn meanwhile, nothing new is stored, as for a repeat. */
  private async resume(id: string, keyId: string, step: AcceptStep): Promise<Decision> {
    let decision: Decision = { taskId: id, isRepeat: true };
    await this.settlement.whileRunning({ id, keyId }, async (transaction) => {
      decision = await step(transaction);
      return 'refusal' in decision ? refusedWith(decision.refusal) : undefined;
    });
    return decision;
  }
}
