import { AgentFault, hasCode, JobStopped, pause, pollDelay, retrying, type Job, type Reply } from '#client';
import { isFinished, type Task } from '#protocol';
import { insistsOnAnswer } from './adk-questions.js';
import { breakdownOf } from './breakdown.js';
import { faultOf, WRONG_VERSION } from './errors.js';
import { followStream, WIND_DOWN_MS } from './follow-stream.js';
import type { Target } from './http.js';
import { Leftovers } from './leftovers.js';
import { asNewRound, downstreamMessage, type Destination } from './message.js';
import { beforeFollowUp, Mirror, type Before } from './mirror.js';
import { Remote } from './remote.js';
import { lacksWords, replyFor } from './reply.js';
import { Reporter } from './reporter.js';

const TRIES_PER_POLL = 3;
const NO_SUCH_TASK = ['TASK_NOT_FOUND', 'UNSUPPORTED_OPERATION', ...WRONG_VERSION];

/** Ties one of our tasks to the downstream task that works on it. */
export interface Link extends Before {
  /** None, once the downstream task has been given up. */
  taskId?: string;
  /** The last item that the downstream task was given. */
  itemId: string;
  /** The IDs of the artifacts that failed attempts have shown to the caller. */
  leftovers?: string[];
}

interface Attempt {
  job: Job;
  reporter: Reporter;
  leftovers: Leftovers;
}

/** Records that outlast the process. */
export interface Store<T> {
  get(key: string): Promise<T | undefined>;
  set(key: string, value: T): Promise<void>;
  delete(key: string): Promise<void>;
}

export interface RelaySettings extends Target {
  /** By our task's ID. */
  links: Store<Link>;
  /** The downstream context's ID, by conversation key. */
  contexts: Store<string>;
  /** Whether messages from outside are framed. */
  frame: boolean;
  /** Hears of trouble that the job outlasts. */
  onWarning?: (job: Job, error: unknown) => void;
}

/** Answers jobs by handing them to one A2A server. */
export class Relay {
  private readonly remote: Remote;
  private cancels: Promise<unknown> = Promise.resolve();

  constructor(private readonly settings: RelaySettings) {
    this.remote = new Remote(settings);
  }

  /** Unless the job was stopped, it throws only an `AgentFault`. The next attempt first looks for the downstream task. */
  async answer(given: Job): Promise<Reply | undefined> {
    const job = asNewRound(given);
    const leftovers = new Leftovers(job);
    const reporter = new Reporter(leftovers);
    try {
      await this.remote.readCard(job.signal);
      const link = await this.settings.links.get(job.taskId);
      const linked = await this.linkedTask(job, link);
      const goesOn = link?.itemId === job.id || (linked !== undefined && !isFinished(linked.status.state));
      if (goesOn) leftovers.inherit(link?.leftovers);
      const attempt = { job, reporter, leftovers };
      const { task, mirror } = await this.outcome(attempt, await this.resumeOrSend(attempt, link, linked));
      await reporter.stop();
      return await leftovers.replacedBy(await replyFor({ ...job, progress: leftovers.progress }, task, mirror));
    } catch (error) {
      await reporter.stop();
      // At a shutdown the downstream task runs on, and the next start picks it up.
      const stopped: unknown = job.signal.reason;
      if (stopped instanceof JobStopped && stopped.why !== 'shutdown') await this.cancel(job.taskId);
      await this.keepLeftovers(job, leftovers.left);
      job.signal.throwIfAborted();
      throw faultOf(error);
    }
  }

  /** Cancels the downstream task that works on one of ours. If it throws, the link stays for another try. */
  cancel(taskId: string): Promise<void> {
    // One at a time, since a running job and the server's notice both ask for the same cancel.
    const canceling = this.cancels.then(() => this.cancelLinked(taskId));
    this.cancels = canceling.catch(() => undefined);
    return canceling;
  }

  private async cancelLinked(taskId: string): Promise<void> {
    const link = await this.settings.links.get(taskId);
    if (!link?.taskId) return;
    const signal = AbortSignal.timeout(WIND_DOWN_MS);
    try {
      await this.remote.readCard(signal);
      await this.remote.cancelTask(link.taskId, signal);
    } catch (error) {
      if (!hasCode(error, ...NO_SUCH_TASK, 'TASK_NOT_CANCELABLE')) throw error;
    }
    await this.settings.links.delete(taskId);
  }

  private async outcome(attempt: Attempt, first: Mirror): Promise<{ task: Task; mirror: Mirror }> {
    const { job } = attempt;
    let mirror = first;
    let task = await this.settle(job, mirror);
    // The question is an earlier task's, and was shown to the caller in this one's last turn.
    if (job.history.length > 0 && insistsOnAnswer(task.status)) {
      mirror = await this.send(attempt, { contextId: task.contextId, withHistory: false, question: task.status });
      task = await this.settle(job, mirror);
    }
    const breakdown = breakdownOf(task.status, mirror.statusMetadata);
    if (!breakdown) return { task, mirror };
    await this.settings.links.set(job.taskId, { itemId: job.id });
    throw breakdown;
  }

  private async settle(job: Job, mirror: Mirror): Promise<Task> {
    for (let looks = 0; ; looks++) {
      if (!mirror.task)
        throw new AgentFault('unclear', 'The server closed the stream without an answer.', { reason: 'NO_ANSWER' });
      if (mirror.settled) return this.withHistory(job, mirror.task, mirror);
      await pause(pollDelay(looks), job.signal);
      mirror.apply({ task: await this.poll(job, mirror.task.id) });
    }
  }

  private async poll({ signal }: Job, taskId: string): Promise<Task> {
    let tries = 0;
    const isGone = (error: unknown) => hasCode(error, 'UNREACHABLE', 'CONNECTION_LOST');
    const when = (error: unknown) => isGone(error) && ++tries < TRIES_PER_POLL;
    return retrying(() => this.remote.getTask(taskId, signal), { signal, when }).catch((error: unknown) => {
      if (!isGone(error)) throw error;
      // A message that crashes the server each time must be able to use up its attempts.
      throw new AgentFault('unclear', `The server went away while it worked. ${error.message}`, {
        reason: 'CONNECTION_LOST',
      });
    });
  }

  /** A stream's events leave out the history, which is the only place where some servers put their words. */
  private async withHistory(job: Job, task: Task, mirror: Mirror): Promise<Task> {
    if (!mirror.isKept || !lacksWords(task, mirror)) return task;
    const stored = await this.remote.getTask(task.id, job.signal).catch((error: unknown) => {
      if (!hasCode(error, ...NO_SUCH_TASK)) throw error;
    });
    if (stored?.status.state === task.status.state) mirror.apply({ task: stored });
    return mirror.task ?? task;
  }

  private async linkedTask({ signal }: Job, link?: Link): Promise<Task | undefined> {
    return link?.taskId ? this.remote.getTask(link.taskId, signal).catch(ifForgotten) : undefined;
  }

  private async keepLeftovers(job: Job, leftovers: string[]): Promise<void> {
    if (leftovers.length === 0) return;
    const { links } = this.settings;
    await links.set(job.taskId, { itemId: job.id, ...(await links.get(job.taskId)), leftovers });
  }

  private async resumeOrSend(attempt: Attempt, link?: Link, task?: Task): Promise<Mirror> {
    const { job, reporter } = attempt;
    if (task && link?.itemId === job.id) {
      const mirror = new Mirror(reporter, link);
      mirror.apply({ task });
      return mirror;
    }
    if (task && !isFinished(task.status.state)) {
      const to = { taskId: task.id, contextId: task.contextId, withHistory: false, question: task.status };
      return this.send(attempt, to, beforeFollowUp(task));
    }
    const contextId = await this.settings.contexts.get(job.conversationKey);
    const forgotten = contextId === undefined || (link !== undefined && !task);
    try {
      return await this.send(attempt, { contextId, withHistory: forgotten });
    } catch (error) {
      // A restarted server may refuse a context that it no longer knows.
      if (contextId === undefined || !hasCode(error, 'INVALID_PARAMS')) throw error;
      return this.send(attempt, { withHistory: true });
    }
  }

  private async send({ job, reporter, leftovers }: Attempt, to: Destination, before?: Before): Promise<Mirror> {
    const { links, contexts, frame, onWarning } = this.settings;
    const rememberContext = async (task?: Task) => {
      if (task?.contextId) await contexts.set(job.conversationKey, task.contextId);
    };
    const mirror = new Mirror(reporter, before);
    await followStream(this.remote, downstreamMessage(job, to, frame), mirror, {
      signal: job.signal,
      onNamed: async (task) => {
        const link = { taskId: task.id, itemId: job.id, leftovers: leftovers.inherited, ...before };
        if (task.id) await links.set(job.taskId, link);
        await rememberContext(task);
      },
      onBroken: (error) => onWarning?.(job, error),
    });
    if (!mirror.isKept) await rememberContext(mirror.task);
    return mirror;
  }
}

function ifForgotten(error: unknown): undefined {
  if (!hasCode(error, 'TASK_NOT_FOUND')) throw error;
}
