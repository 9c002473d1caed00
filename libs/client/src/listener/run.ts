import { type LeasedItem, type Part, partsText } from '#protocol';
import { errorMessage, hasCode } from '../errors.js';
import type { InboxApi, Settled } from '../inbox.js';
import { retrying } from '../retry.js';
import { jobInHand } from '../job-in-hand.js';
import { promptFor } from '../text.js';
import { AgentFault, faultReportOf } from './fault.js';
import { JobFiles } from './job-files.js';
import type { KeptAnswer, KeptAnswers } from './kept-answers.js';
import { Lease, OVER } from './lease.js';
import type { ReplyBatches } from './reply-batches.js';
import { SecretFilter } from './secret-filter.js';
import type { SecretFinder } from './secret-finder.js';
import { Spool } from './spool.js';
import {
  ASK_PERSON,
  JobStopped,
  type Handler,
  type HandlerResult,
  type Job,
  type ListenerEvent,
  type Progress,
  type Reply,
} from './types.js';

/** How long a handler has to end after its signal aborts. */
const GRACE_MS = 10_000;
const UNFIT_REPLY = [
  'REQUEST_TOO_LARGE',
  'TASK_FULL',
  'INVALID_REQUEST',
  'FILE_TOO_LARGE',
  'FILE_NOT_FOUND',
  'INVALID_FILE',
];

export interface RunContext {
  inbox: InboxApi;
  replies: ReplyBatches;
  kept: KeptAnswers;
  handler: Handler;
  timeoutSeconds?: number;
  stopping: AbortSignal;
  emit: (event: ListenerEvent) => void;
}

export type Outcome = { answer: KeptAnswer } | { failure: unknown } | { stopped: 'canceled' | 'unstarted' };

/** One item's way through the listener: `work` runs the handler, and `settle` tells the server what came of it. */
export class Run {
  readonly lease: Lease;
  /** The item is on its way back to the inbox, or was taken away, so a new lease on it needs a new run. */
  gaveUp = false;
  private readonly job = new AbortController();
  private readonly secrets: SecretFilter;
  private readonly files: JobFiles;
  /** Set while the handler runs. */
  private onStop?: () => void;

  constructor(
    item: LeasedItem,
    private readonly context: RunContext,
    finder: SecretFinder,
  ) {
    this.lease = new Lease(item, context.inbox, context.emit, () => this.stop('canceled'));
    this.secrets = new SecretFilter(finder, (name) =>
      context.emit({
        type: 'warning',
        item,
        error: new Error(`The value of ${name} was removed from what the agent said.`),
      }),
    );
    this.files = new JobFiles(
      context.inbox,
      this.lease,
      new Spool(context.kept.spoolPrefix, this.secrets),
      this.job.signal,
    );
  }

  get item(): LeasedItem {
    return this.lease.item;
  }

  stop(why: JobStopped['why']): void {
    if (why === 'canceled') this.gaveUp = true;
    this.job.abort(new JobStopped(why));
    this.onStop?.();
  }

  async work(): Promise<Outcome> {
    const { signal } = this.job;
    // An item that lay unread through a sleep may be in other hands by now.
    if (Date.now() > Date.parse(this.item.leaseExpiresAt)) await this.lease.renew();
    if (this.lease.lost) return { stopped: 'unstarted' };
    try {
      signal.throwIfAborted();
      const result = (await this.callHandler()) || undefined;
      signal.throwIfAborted();
      return await this.answeredWithFiles(typeof result === 'string' ? { text: result } : result);
    } catch (error) {
      const stopped = signal.reason as JobStopped | undefined;
      if (stopped?.why === 'canceled') return { stopped: 'canceled' };
      if (stopped?.why === 'shutdown') return { stopped: 'unstarted' };
      // Another attempt would be refused in the same way, and the tasks up the chain are waiting for this one.
      if (hasCode(error, 'LOOP_LIMIT')) return this.answered({ state: 'failed', text: error.message });
      return { failure: stopped ?? error };
    }
  }

  async settle(outcome: Outcome): Promise<void> {
    const { inbox, emit, kept } = this.context;
    if (!('answer' in outcome && outcome.answer.files)) await this.files.clear();
    if ('answer' in outcome) {
      await kept.keep(outcome.answer).catch((error: unknown) => emit({ type: 'warning', item: this.item, error }));
      for (const rest of this.secrets.rest()) void this.lease.report(rest);
      await this.lease.reportsSent();
      await this.deliver(outcome.answer);
    } else if ('failure' in outcome) {
      emit({ type: 'failed', item: this.item, error: outcome.failure });
      const report = faultReportOf(outcome.failure, this.secrets);
      await this.giveBack((leaseToken) => inbox.fail(this.item.id, { ...report, leaseToken }));
    } else if (outcome.stopped === 'unstarted') {
      const returned = await this.giveBack((leaseToken) =>
        inbox.release(this.item.id, { leaseToken, unstarted: true }),
      );
      if (returned) emit({ type: 'returned', item: this.item });
    } else {
      emit({ type: 'canceled', item: this.item });
    }
  }

  private async answeredWithFiles(given: Reply | undefined): Promise<Outcome> {
    const { files: named = [], ...reply } = given ?? {};
    if (this.item.kind !== 'message') return this.answered(undefined);
    for (const file of named) await this.files.attach(file);
    const files = await this.files.attached();
    if (files.length === 0) return this.answered(given && reply);
    if (reply.state !== ASK_PERSON) return { answer: { ...this.answered(reply).answer, files } };
    this.context.emit({
      type: 'warning',
      item: this.item,
      error: new Error('A question for a person takes no files.'),
    });
    return this.answered(reply);
  }

  private answered(reply: Reply | undefined): { answer: KeptAnswer } {
    return {
      answer: { item: this.item, reply: this.item.kind === 'message' ? reply && this.secrets.reply(reply) : undefined },
    };
  }

  private async report(update: string | Progress): Promise<boolean> {
    try {
      return await this.lease.report(this.secrets.progress(typeof update === 'string' ? { text: update } : update));
    } catch (error) {
      // It is not even JSON.
      this.context.emit({ type: 'warning', item: this.item, error });
      return false;
    }
  }

  private async callHandler(): Promise<HandlerResult> {
    const { inbox, handler, timeoutSeconds, emit } = this.context;
    const { signal } = this.job;
    const { leaseToken: _token, leaseExpiresAt: _expiry, ...item } = this.item;
    const job: Job = {
      ...item,
      prompt: promptFor(item),
      signal,
      files: this.files.received(),
      progress: async (update) => item.kind === 'message' && this.report(update),
      attach: (file) => this.files.attach(file),
      upload: (file) => this.files.uploadNow(file),
    };
    let grace: NodeJS.Timeout | undefined;
    const abandoned = new Promise<void>((resolve) => {
      this.onStop = () => (grace ??= setTimeout(resolve, GRACE_MS));
    });
    emit({ type: 'started', item });
    const limit = timeoutSeconds ? setTimeout(() => this.stop('timeout'), timeoutSeconds * 1000) : undefined;
    try {
      const inHand = { url: inbox.url, taskId: item.taskId, traceparent: item.traceparent, signal };
      return await Promise.race([jobInHand.run(inHand, handler, job), abandoned]);
    } finally {
      clearTimeout(limit);
      clearTimeout(grace);
      this.onStop = undefined;
    }
  }

  private async deliver(answer: KeptAnswer): Promise<void> {
    const { reply } = answer;
    const { inbox, kept, emit } = this.context;
    const { item } = this;
    // A person may hand the item back before this call has returned.
    if (reply?.state === ASK_PERSON) this.gaveUp = true;
    try {
      const { heldFor } = await this.persist((leaseToken) =>
        answer.files ? this.sendWithFiles(answer, leaseToken) : this.send(reply, leaseToken),
      );
      const state = reply?.state ?? 'completed';
      emit({ type: 'answered', item, state, ...(heldFor === 'approve-answer' && { awaitsApproval: true }) });
    } catch (error) {
      // It stays kept, and goes out when the item is leased again or the listener next starts.
      if (!hasCode(error, ...OVER, ...UNFIT_REPLY)) {
        emit({ type: 'kept', item });
        return;
      }
      emit({ type: 'refused', item, error });
      if (reply && UNFIT_REPLY.includes(error.code)) {
        const text = `The agent's answer was refused: ${errorMessage(error)}`;
        const report = faultReportOf(new AgentFault('message', text, { text }), this.secrets);
        await this.giveBack((leaseToken) => inbox.fail(item.id, { ...report, leaseToken }));
      }
    }
    await kept.forget(answer);
  }

  private async sendWithFiles(answer: KeptAnswer, leaseToken: string): Promise<Settled> {
    const { inbox, kept } = this.context;
    const { reply: { text, parts = [], ...rest } = {}, files = [] } = answer;
    const hasOldUploads = files.some(({ part }) => part);
    const all: Part[] = [...(text === undefined ? [] : [{ text }]), ...parts];
    for (const file of files) all.push((file.part ??= await inbox.upload(this.item.id, leaseToken, file)));
    await kept.keep(answer).catch((error: unknown) => this.context.emit({ type: 'warning', item: this.item, error }));
    return this.send({ ...rest, parts: all }, leaseToken).catch((error: unknown) => {
      if (!hasOldUploads || !hasCode(error, 'FILE_NOT_FOUND')) throw error;
      // An upload lasts a day, and the server may have been away for longer.
      for (const file of files) file.part = undefined;
      return this.sendWithFiles(answer, leaseToken);
    });
  }

  private send(reply: Reply | undefined, leaseToken: string): Promise<Settled> {
    const { inbox, replies } = this.context;
    if (!reply) return inbox.ack(this.item.id, leaseToken);
    const { state, text, parts } = reply;
    if (state !== ASK_PERSON) return replies.send(this.item.id, { ...reply, state, leaseToken });
    return inbox.askPerson(this.item.id, { leaseToken, text: text ?? (Array.isArray(parts) ? partsText(parts) : '') });
  }

  /** Returns whether the server took the call. If not, the lease runs out, which gives the item back as well. */
  private giveBack(call: (leaseToken: string) => Promise<unknown>): Promise<boolean> {
    this.gaveUp = true;
    return this.persist(call).then(
      () => true,
      () => false,
    );
  }

  /** Calls until the server answers, or once if the listener is stopping. */
  private persist<Result>(call: (leaseToken: string) => Promise<Result>): Promise<Result> {
    return retrying(() => this.lease.use(call), {
      signal: this.context.stopping,
      onRetry: (error) => this.context.emit({ type: 'retrying', item: this.item, error }),
    });
  }
}
