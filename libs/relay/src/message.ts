import { promptWithHistory, type Job } from '#client';
import type { Message, TaskStatus } from '#protocol';
import { asAnswerTo } from './adk-questions.js';

export interface Destination {
  taskId?: string;
  contextId?: string;
  /** Whether the downstream server lacks the earlier turns. */
  withHistory: boolean;
  /** The status that the message answers. */
  question?: TaskStatus;
}

/** The message for the downstream server. None of the sender's IDs go along, since there all senders are one caller. */
export function downstreamMessage(job: Job, to: Destination, frame: boolean): Message {
  const { taskId, contextId, withHistory, question } = to;
  const asSent = job.trust === 'team' || !frame;
  let parts = asSent ? job.message.parts : [{ text: job.prompt }];
  if (withHistory && job.history.length > 0) {
    parts = [{ text: promptWithHistory(asSent ? { ...job, trust: 'team', conversation: [] } : job) }];
  }
  const restante = { from: job.from, trust: job.trust, taskId: job.taskId };
  const metadata = { ...(asSent ? job.message.metadata : undefined), restante };
  return { messageId: job.id, role: 'ROLE_USER', parts: asAnswerTo(question, parts), taskId, contextId, metadata };
}
