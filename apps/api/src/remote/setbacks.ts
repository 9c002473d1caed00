import { Injectable } from '@nestjs/common';
import { AgentFault, JobStopped } from '#client';
import { DomainError, ignoreRefusal } from '../common/index.js';
import { AnsweringService, type Lease } from '../inbox/index.js';
import { noteOf } from './fault-note.js';

const UNCHECKED_DELAY_SECONDS = 5;

/** The workspace's own rules keep a message from leaving. */
export class NotLetOut extends AgentFault {
  constructor(why: string) {
    super('message', why, { reason: 'OUTPUT_BLOCKED' });
  }
}

/** The inbox has refused the other server's answer. Any other refusal means that the item is no longer ours to answer. */
function faultOfRefusal(refusal: DomainError): AgentFault | DomainError {
  const { kind, reason, message } = refusal;
  if (reason === 'MODERATION_UNAVAILABLE') return new AgentFault('answerer', message, { reason });
  if (kind !== 'invalid' && kind !== 'too-large' && reason !== 'TASK_FULL') return refusal;
  const text = `The agent's answer was refused: ${message}`;
  return new AgentFault('message', text, { reason, text });
}

/** Tells the inbox of an attempt that brought neither an answer nor a task at work. */
@Injectable()
export class Setbacks {
  constructor(private readonly answering: AnsweringService) {}

  /** Returns whether the task has ended. */
  async report(lease: Lease, error: unknown): Promise<boolean> {
    const cause = error instanceof DomainError ? faultOfRefusal(error) : error;
    if (cause instanceof AgentFault) return this.reportFault(lease, cause);
    if (!(cause instanceof JobStopped || cause instanceof DomainError)) throw error;
    await this.answering.release(lease, { unstarted: true }).catch(ignoreRefusal);
    return cause instanceof JobStopped ? cause.why === 'canceled' : cause.kind === 'blocked';
  }

  private async reportFault(lease: Lease, fault: AgentFault): Promise<boolean> {
    const { text, state, reason } = fault.facts;
    const said = fault.fault === 'message' && text !== undefined ? { why: text, state } : undefined;
    try {
      // This server's own verdict needs no check.
      if (fault instanceof NotLetOut) {
        await this.answering.reportFault(lease, { ...noteOf(fault), failure: { why: fault.message, reason } });
      } else {
        await this.answering.reportFault(lease, noteOf(fault), said);
      }
      return fault.fault === 'message';
    } catch (refusal) {
      ignoreRefusal(refusal);
      // The agent was paused, or the words could not be checked.
      await this.answering
        .release(lease, { unstarted: true, delaySeconds: UNCHECKED_DELAY_SECONDS })
        .catch(ignoreRefusal);
      return false;
    }
  }
}
