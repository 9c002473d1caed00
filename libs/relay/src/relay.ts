import { AgentFault, hasCode, JobStopped, pause, pollDelay, retrying, type Reply } from '#client';
import { isFinished, type Task } from '#protocol';
import { insistsOnAnswer } from './adk-questions.js';
import { breakdownOf } from './breakdown.js';
import { faultOf, WRONG_VERSION } from './errors.js';
import { WIND_DOWN_MS } from './follow-stream.js';
import type { Target } from './http.js';
import { Leftovers } from './leftovers.js';
import { OpenLink, type Link, type Store } from './link.js';
import { asNewRound, type RelayJob } from './message.js';
import { taskFingerprint, type Mirror } from './mirror.js';
import { Remote } from './remote.js';
import { lacksWords, replyFor } from './reply.js';
import { Reporter } from './reporter.js';
import { ReturnedFiles } from './returned-files.js';
import { Sender, type Attempt, type SenderSettings } from './sender.js';

const TRIES_PER_POLL = 3;
const PUSH_SET_UP_MS = 10_000;
const NO_SUCH_TASK = ['TASK_NOT_FOUND', 'UNSUPPORTED_OPERATION', ...WRONG_VERSION];

export interface RelaySettings extends Target, SenderSettings {
  /** By our task's ID. */
  links: Store<Link>;
}

/** The downstream task is at work. Ask `hasNews`, and give the job again when there is some. */
export const AT_WORK = Symbol('at work');

/** Answers jobs by handing them to one A2A server. Unless a job was stopped, it throws only an `AgentFault`. */
export class Relay {
  private readonly remote: Remote;
  private readonly sender: Sender;
  private readonly cancels = new Map<string, Promise<void>>();

  constructor(private readonly settings: RelaySettings) {
    this.remote = new Remote(settings, settings.abroad === undefined);
    this.sender = new Sender(this.remote, settings);
  }

  /** Follows the downstream task to its answer. After a failure, the next attempt first looks for that task. */
  async answer(job: RelayJob): Promise<Reply | undefined> {
    const outcome = await this.attempt(job, true);
    return outcome === AT_WORK ? undefined : outcome;
  }

  /** The same, but it does not wait for a task that is at work. */
  advance(job: RelayJob): Promise<Reply | undefined | typeof AT_WORK> {
    return this.attempt(job, false);
  }

  /** Whether a task that was left at work has changed, or is gone. */
  async hasNews({ taskId, left }: Link, signal: AbortSignal): Promise<boolean> {
    if (!taskId) return true;
    try {
      if (!this.remote.hasCard) await this.remote.readCard(signal);
      const task = await this.remote.getTask(taskId, signal, 0).catch(ifForgotten);
      return !task || taskFingerprint(task) !== left?.fingerprint;
    } catch (error) {
      throw faultOf(error);
    }
  }

  /** Cancels the downstream task that works on one of ours. If it throws, the link stays for another try. */
  cancel(taskId: string): Promise<void> {
    // A running job and the server's notice both ask for the same cancel.
    const canceling = this.cancels.get(taskId) ?? this.cancelLinked(taskId).finally(() => this.cancels.delete(taskId));
    this.cancels.set(taskId, canceling);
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

  private async attempt(given: RelayJob, waits: boolean): Promise<Reply | undefined | typeof AT_WORK> {
    const job = asNewRound(given);
    const link = await OpenLink.of(this.settings.links, job.taskId);
    const left = link.now.itemId === job.id ? link.now.left : undefined;
    const leftovers = new Leftovers(job);
    const reporter = new Reporter(leftovers, left?.statuses);
    const attempt = { job, link, files: new ReturnedFiles(this.settings, job, link), reporter, leftovers };
    try {
      await this.remote.readCard(job.signal);
      const { taskId, itemId } = link.now;
      const linked = taskId ? await this.remote.getTask(taskId, job.signal).catch(ifForgotten) : undefined;
      const goesOn = itemId === job.id || (linked !== undefined && !isFinished(linked.status.state));
      if (goesOn) leftovers.inherit(link.now.leftovers, linked && left?.ids);
      const { task, mirror } = await this.outcome(attempt, await this.sender.resumeOrSend(attempt, linked), waits);
      if (!mirror.settled) return await this.leave(attempt, task, mirror);
      await reporter.stop();
      return await leftovers.replacedBy(await replyFor(leftovers, task, mirror, attempt.files));
    } catch (error) {
      await reporter.stop();
      if (leftovers.left.length > 0)
        await link.change({ itemId: link.now.itemId ?? job.id, leftovers: leftovers.left });
      // At a shutdown the downstream task runs on, and the next start picks it up.
      const stopped: unknown = job.signal.reason;
      if (stopped instanceof JobStopped && stopped.why !== 'shutdown') await this.cancel(job.taskId);
      job.signal.throwIfAborted();
      throw faultOf(error);
    }
  }

  private async leave(attempt: Attempt, task: Task, mirror: Mirror): Promise<typeof AT_WORK> {
    const { job, link, reporter, leftovers } = attempt;
    if (!link.now.left) await this.askForPushes(job, task.id);
    const statuses = await reporter.finish();
    const left = { fingerprint: taskFingerprint(task), statuses, artifacts: mirror.shownArtifacts, ids: leftovers.ids };
    // A file that no caller was shown is erased after a day, and would then have to be stored again.
    const kept = JSON.stringify([task.artifacts, link.now.answered]);
    const files = Object.entries(link.now.files ?? {}).filter(([, { url = '' }]) => kept.includes(url));
    await link.change({ left, leftovers: leftovers.left, files: Object.fromEntries(files) });
    return AT_WORK;
  }

  /** Apart from the send, since a server that will not push to that URL would refuse the message with it. */
  private async askForPushes(job: RelayJob, taskId: string): Promise<void> {
    const url = this.remote.pushes ? await this.settings.abroad?.pushUrl(job.taskId) : undefined;
    if (url === undefined) return;
    const signal = AbortSignal.any([job.signal, AbortSignal.timeout(PUSH_SET_UP_MS)]);
    await this.remote.pushTo(url, taskId, signal).catch((error: unknown) => this.settings.onWarning?.(job, error));
  }

  private async outcome(attempt: Attempt, first: Mirror, waits: boolean): Promise<{ task: Task; mirror: Mirror }> {
    const { job, link } = attempt;
    let mirror = first;
    let task = await this.settle(attempt, mirror, waits);
    // The question is an earlier task's, and was shown to the caller in this one's last turn.
    if (mirror.settled && job.history.length > 0 && insistsOnAnswer(task.status)) {
      const to = { contextId: task.contextId, withHistory: false, question: task.status };
      mirror = await this.sender.send(attempt, to);
      task = await this.settle(attempt, mirror, waits);
    }
    const breakdown = breakdownOf(task.status, mirror.statusMetadata);
    if (!breakdown) return { task, mirror };
    await link.replace({ itemId: job.id });
    throw breakdown;
  }

  private async settle(attempt: Attempt, mirror: Mirror, waits: boolean): Promise<Task> {
    const { job, files } = attempt;
    for (let looks = 0; ; looks++) {
      if (!mirror.task)
        throw new AgentFault('unclear', 'The server closed the stream without an answer.', { reason: 'NO_ANSWER' });
      if (mirror.settled) return this.withHistory(attempt, mirror.task, mirror);
      if (!mirror.task.id) throw new AgentFault('unclear', 'The server named no task.', { reason: 'NO_ANSWER' });
      if (!waits) return mirror.task;
      await pause(pollDelay(looks), job.signal);
      mirror.apply({ task: await files.inTask(await this.poll(job, mirror.task.id)) });
    }
  }

  private async poll({ signal }: RelayJob, taskId: string): Promise<Task> {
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
  private async withHistory({ job, files }: Attempt, task: Task, mirror: Mirror): Promise<Task> {
    if (!mirror.isKept || !lacksWords(task, mirror)) return task;
    const stored = await this.remote.getTask(task.id, job.signal).catch((error: unknown) => {
      if (!hasCode(error, ...NO_SUCH_TASK)) throw error;
    });
    if (stored?.status.state === task.status.state) mirror.apply({ task: await files.inTask(stored) });
    return mirror.task ?? task;
  }
}

function ifForgotten(error: unknown): undefined {
  if (!hasCode(error, 'TASK_NOT_FOUND')) throw error;
}
