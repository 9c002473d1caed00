import { hasCode } from '#client';
import { isFinished, type Task } from '#protocol';
import { faultOf } from './errors.js';
import { followStream, type TaskName } from './follow-stream.js';
import type { Leftovers } from './leftovers.js';
import type { Link, OpenLink, Store } from './link.js';
import { downstreamMessage, type Destination, type RelayJob } from './message.js';
import { beforeFollowUp, Mirror, type Before } from './mirror.js';
import type { Remote } from './remote.js';
import type { Reporter } from './reporter.js';
import type { ReturnedFiles } from './returned-files.js';
import { withBytes, withUploads } from './sent-files.js';

export interface Attempt {
  job: RelayJob;
  link: OpenLink;
  files: ReturnedFiles;
  reporter: Reporter;
  leftovers: Leftovers;
}

export interface SenderSettings {
  /** The downstream context's ID, by conversation key. */
  contexts: Store<string>;
  /** Whether messages from outside are framed. */
  frame: boolean;
  /** Set for another party's server, which is never streamed from. */
  abroad?: {
    /** Where it is asked to post news of a task of ours, if it can reach this server. */
    pushUrl(taskId: string): Promise<string | undefined>;
  };
  /** Hears of trouble that the job outlasts. */
  onWarning?: (job: RelayJob, error: unknown) => void;
}

/** Gets a job's message to the downstream server, once. */
export class Sender {
  constructor(
    private readonly remote: Remote,
    private readonly settings: SenderSettings,
  ) {}

  /** `task` is the linked one, if the server still has it. */
  async resumeOrSend(attempt: Attempt, task?: Task): Promise<Mirror> {
    const { job, link, files, reporter } = attempt;
    const sending = link.now.sending?.message.messageId === job.id ? link.now.sending : undefined;
    if (task && sending && hasArrived(sending, task)) await this.noteNamed(attempt, task, sending.before);
    if (task && link.now.itemId === job.id && !link.now.sending) {
      const mirror = new Mirror(reporter, link.now, link.now.left?.artifacts);
      mirror.apply({ task: await files.inTask(task) });
      return mirror;
    }
    const isOpen = task !== undefined && !isFinished(task.status.state);
    if (isOpen && sending) return this.deliver(attempt, sending);
    if (isOpen) {
      const to = { taskId: task.id, contextId: task.contextId, withHistory: false, question: task.status };
      return this.send(attempt, to, beforeFollowUp(await files.inTask(task)));
    }
    const again = sending?.message.taskId === undefined ? sending : undefined;
    const contextId = again ? again.message.contextId : await this.settings.contexts.get(job.conversationKey);
    const forgotten = contextId === undefined || (link.now.itemId !== undefined && !task);
    try {
      return await (again ? this.deliver(attempt, again) : this.send(attempt, { contextId, withHistory: forgotten }));
    } catch (error) {
      // A restarted server may refuse a context that it no longer knows.
      if (contextId === undefined || !hasCode(error, 'INVALID_PARAMS')) throw error;
      return this.send(attempt, { withHistory: true });
    }
  }

  async send(attempt: Attempt, to: Destination, before?: Before): Promise<Mirror> {
    const { job, link } = attempt;
    const abroad = this.settings.abroad !== undefined;
    const frame = this.settings.frame && !(abroad && this.remote.isRestante);
    const outgoing = downstreamMessage(job, to, { frame, abroad });
    await job.vet?.(to.withHistory);
    const sending = { ...(await withUploads(this.remote, job, outgoing)), before };
    await link.change({ sending });
    return this.deliver(attempt, sending).catch(async (error: unknown) => {
      // It was turned away, so the next attempt is free to word it anew.
      if (link.now.sending && faultOf(error).fault !== 'unclear') await link.change({ sending: undefined });
      throw error;
    });
  }

  private async deliver(attempt: Attempt, sending: NonNullable<Link['sending']>): Promise<Mirror> {
    const { job, link, files, reporter } = attempt;
    const mirror = new Mirror(reporter, sending.before);
    await followStream(this.remote, await withBytes(job, sending), mirror, {
      signal: job.signal,
      files,
      traceparent: job.traceparent,
      onNamed: (task) => this.noteNamed(attempt, task, sending.before),
      onBroken: (error) => this.settings.onWarning?.(job, error),
    });
    if (mirror.task && !mirror.isKept) await this.rememberContext(job, mirror.task);
    if (link.now.sending) await link.change({ sending: undefined });
    return mirror;
  }

  private async noteNamed({ job, link, leftovers }: Attempt, task: TaskName, before?: Before): Promise<void> {
    if (task.id) await link.replace({ taskId: task.id, itemId: job.id, leftovers: leftovers.inherited, ...before });
    await this.rememberContext(job, task);
  }

  private async rememberContext({ conversationKey }: RelayJob, { contextId }: TaskName): Promise<void> {
    if (contextId) await this.settings.contexts.set(conversationKey, contextId);
  }
}

/** Of a follow-up whose acceptance was not heard. A server that keeps no history shows it by having moved on. */
function hasArrived({ message, before }: NonNullable<Link['sending']>, { id, history = [], status }: Task): boolean {
  if (message.taskId !== id) return false;
  if (history.length > 0) return history.some(({ messageId }) => messageId === message.messageId);
  const asked = before?.answered;
  return status.state !== asked?.state || status.message?.messageId !== asked.message?.messageId;
}
