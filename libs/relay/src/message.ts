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

/** An item that a person hands back keeps its ID. Downstream it must be a new message, or the old answer would come again. */
export function asNewRound(job: Job): Job {
  return job.round === undefined ? job : { ...job, id: `${job.round}-${job.id}` };
}

/** The message for the downstream server. None of the sender's IDs go along, since there all senders are one caller. */
export function downstreamMessage(job: Job, to: Destination, frame: boolean): Message {
  const { taskId, contextId, withHistory, question } = to;
  const asSent = job.trust === 'team' || !frame;
  let parts = asSent ? job.message.parts : [{ text: job.prompt }];
  if (withHistory && job.history.length > 0) {
    parts = [{ text: promptWithHistory(asSent ? { ...job, trust: 'team', conversation: [] } : job) }];
  }
  // Most servers give their model only the parts. A program should go by the metadata, which no sender can write.
  if (job.person?.note) parts = [...parts, { text: `[A note from your operator]\n${job.person.note}` }];
  const restante = { from: job.from, trust: job.trust, taskId: job.taskId, person: job.person };
  const metadata = { ...(asSent ? job.message.metadata : undefined), restante };
  return { messageId: job.id, role: 'ROLE_USER', parts: asAnswerTo(question, parts), taskId, contextId, metadata };
}
