import { Injectable } from '@nestjs/common';
import { Signals, Watch } from '#database';
import type { Message } from '#protocol';
import { DomainError } from '../../common/index.js';
import { agentPaused } from '../../inbox/index.js';
import { agentFailed, agentTimedOut } from '../invoke-errors.js';
import { INVOKE_LIMITS } from '../invoke-limits.js';
import { type Grant, KeyAccess } from '../key-access.js';
import { Intake } from './intake.js';
import type { Invocation } from './invocations.repository.js';
import { textOf } from './outcome.js';
import { Settlement } from './settlement.js';

/** A wait reads again this often even without a signal, in case one was lost. */
const RECHECK_MS = 5000;
const ASK_AGAIN = 'Send the same message again to wait for its answer at no further cost.';

export interface Answer extends Pick<Invocation, 'id' | 'contextId' | 'usage'> {
  text: string;
}

/** One invoke from start to answer, for every transport. */
@Injectable()
export class InvokeService {
  constructor(
    private readonly intake: Intake,
    private readonly settlement: Settlement,
    private readonly access: KeyAccess,
    private readonly signals: Signals,
  ) {}

  /** `abort` ends only the wait: the work goes on, for a repeat to find. */
  async invoke(grant: Grant, message: Message, abort: AbortSignal, traceparent?: string): Promise<Answer> {
    const id = await this.intake.take(grant, message, traceparent);
    const deadline = Date.now() + INVOKE_LIMITS.waitSeconds * 1000;
    const { key, agent } = grant;
    const policies = [key.id, agent.id, agent.workspaceId].map((owner) => `access:${owner}` as const);
    const watch = new Watch(this.signals, [`task:${id}`, ...policies], abort);
    try {
      while (!abort.aborted) {
        const late = Date.now() >= deadline;
        const invocation = await this.settlement.advance({ id, keyId: key.id });
        const latest = await this.access.confirm(grant);
        if (!invocation) throw agentFailed('The agent was deleted.');
        const { contextId, usage, outcome } = invocation;
        if (outcome) return { id, contextId, usage, text: textOf(outcome) };
        if (latest.agent.haltedAt) throw agentPaused('This agent is paused and answers nothing for now.');
        if (late) throw agentTimedOut(`The agent is still at work after ${INVOKE_LIMITS.waitSeconds} s. ${ASK_AGAIN}`);
        await watch.next(Math.min(RECHECK_MS, Math.min(deadline, latest.key.secret.endsAt) - Date.now()));
      }
    } finally {
      watch.close();
    }
    throw new DomainError('unavailable', 'STOPPING', `The server is stopping. ${ASK_AGAIN}`, {
      retryAfterSeconds: 1,
    });
  }
}
