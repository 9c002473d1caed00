import type { Caller } from '../../access/index.js';
import { type Agent, mayWrite } from '../../agents/index.js';
import { DomainError, invalidField } from '../../common/index.js';
import { pushRefusal } from '../../push/index.js';
import { taskFull, taskNotFound, unsupportedOperation } from '../../tasks/index.js';
import { agentNotFound, agentPaused } from '../inbox-errors.js';
import type { Verdict } from './accept.repository.js';

const FULL_INBOX_RETRY_SECONDS = 60;

function limited(reason: string, what: string, retryAfterSeconds: number): DomainError {
  return new DomainError('rate-limited', reason, `${what} Try again in ${retryAfterSeconds} s.`, { retryAfterSeconds });
}

export function writeNotAllowed(): DomainError {
  return new DomainError('forbidden', 'CALLER_NOT_ALLOWED', 'This agent takes no messages from you.');
}

export function refusalOfCaller(agent: Agent, caller: Caller | undefined): DomainError | undefined {
  if (!mayWrite(agent, caller)) return writeNotAllowed();
  const isPaused = caller?.kind === 'agent' && caller.paused;
  return isPaused ? agentPaused('You are paused, and cannot send until you are resumed.') : undefined;
}

export function refusalOf(verdict: Exclude<Verdict, { verdict: 'accepted' | 'repeat' }>): DomainError {
  switch (verdict.verdict) {
    case 'no-agent':
      return agentNotFound();
    case 'paused':
      return agentPaused('This agent is paused and takes no messages for now.');
    case 'task-not-found':
      return taskNotFound();
    case 'task-finished':
      return unsupportedOperation(
        'That task is finished or answered. Send the message without a taskId to start a new one.',
      );
    case 'other-context':
      return invalidField('message.contextId', 'is not the context of the task that taskId names');
    case 'task-full':
      return taskFull('invalid', 'Start a new task.');
    case 'push-anonymous':
    case 'push-full':
      return pushRefusal(verdict.verdict);
    case 'loop':
      return new DomainError(
        'rate-limited',
        'LOOP_LIMIT',
        `This chain of tasks has reached its limit of ${verdict.detail.maxHops} hops.`,
      );
    case 'hourly-limit':
      return limited('HOURLY_LIMIT', "This agent's hourly limit on outside messages is used up.", verdict.detail);
    case 'sender-limit':
      return limited('SENDER_HOURLY_LIMIT', 'Your hourly limit at this agent is used up.', verdict.detail);
    case 'team-limit':
      return limited(
        'TEAM_HOURLY_LIMIT',
        "This agent's hourly limit on its team's messages is used up.",
        verdict.detail,
      );
    case 'inbox-full':
      return limited('INBOX_FULL', 'This inbox has too many outside messages waiting.', FULL_INBOX_RETRY_SECONDS);
  }
}
