import { EventEmitter, once, setMaxListeners } from 'node:events';
import { LIMITS, type ItemKind, type LeasedItem } from '#protocol';
import type { InboxApi } from '../inbox.js';
import { pause, retrying } from '../retry.js';
import { KeptAnswers } from './kept-answers.js';
import { KnownSecrets } from './known-secrets.js';
import { ReplyBatches } from './reply-batches.js';
import { Run, type Outcome, type RunContext } from './run.js';
import type { SecretFinder } from './secret-finder.js';
import type { Handler, ListenerEvent, ListenOptions } from './types.js';

/** The least time between empty polls, in case something answers them without waiting. */
const POLL_SPACING_MS = 1000;
/** The most that a timer can count. */
const LONGEST_TIMEOUT_SECONDS = 2_147_483;

function logFailures(event: ListenerEvent): void {
  if ('error' in event) console.error(`restante: ${event.type}:`, event.error);
}

/** Leases items while there is room for them, and starts one run for each. */
export class Listener {
  private readonly stopping = new AbortController();
  private readonly changes = new EventEmitter();
  private readonly context: RunContext;
  private readonly secrets: KnownSecrets;
  /** By item ID, from the lease until the server knows the outcome. */
  private readonly runs = new Map<string, Run>();
  /** The runs that hold a slot, and by conversation key, the last one in line. */
  private readonly working = new Set<Run>();
  private readonly conversations = new Map<string, Promise<Outcome>>();
  private readonly unfinished = new Set<Promise<void>>();
  private offline = false;
  private failure?: { error: unknown };

  constructor(
    inbox: InboxApi,
    handler: Handler,
    private readonly options: ListenOptions,
    token: string | undefined,
  ) {
    const { concurrency = 1, timeoutSeconds, stateDir, onEvent: emit = logFailures } = options;
    if (!Number.isInteger(concurrency) || concurrency < 1) throw new RangeError('concurrency must be 1 or more.');
    if (timeoutSeconds !== undefined && !(timeoutSeconds > 0 && timeoutSeconds <= LONGEST_TIMEOUT_SECONDS)) {
      throw new RangeError('The time limit must be above 0 and at most 24 days.');
    }
    const stopping = this.stopping.signal;
    setMaxListeners(0, stopping);
    this.secrets = new KnownSecrets(options, token);
    const [replies, kept] = [new ReplyBatches(inbox), new KeptAnswers(stateDir)];
    this.context = { inbox, replies, kept, handler, timeoutSeconds, emit, stopping };
  }

  async run(): Promise<void> {
    const { signal } = this.options;
    if (signal?.aborted) return;
    const leftOver = await this.context.kept.leftOver();
    const stop = () => this.stop();
    signal?.addEventListener('abort', stop);
    if (signal?.aborted) stop();
    for (const item of leftOver) this.start(new Run(item, this.context, this.secrets.finder()));
    this.track(this.pollForWork());
    this.track(this.pollForCancels());
    while (this.unfinished.size > 0) await Promise.all(this.unfinished);
    signal?.removeEventListener('abort', stop);
    if (this.failure) throw this.failure.error;
  }

  private stop(): void {
    this.stopping.abort();
    for (const run of this.runs.values()) run.stop('shutdown');
    this.changes.emit('change');
  }

  /** An error that nothing handled, such as a revoked token, stops the listener and becomes its result. */
  private track(work: Promise<void>): void {
    const tracked = work
      .catch((error: unknown) => {
        if (!this.stopping.signal.aborted) this.failure = { error };
        this.stop();
      })
      .finally(() => this.unfinished.delete(tracked));
    this.unfinished.add(tracked);
  }

  private get room(): number {
    return (this.options.concurrency ?? 1) - this.working.size;
  }

  private async pollForWork(): Promise<void> {
    const { answers = true, untilEmpty } = this.options;
    const kinds: ItemKind[] | undefined = answers ? undefined : ['message', 'canceled'];
    // Whatever broke an earlier listener may have been mended.
    await this.persistently(() => this.context.inbox.retry(this.stopping.signal));
    while (!this.stopping.signal.aborted) {
      if (this.room <= 0) await once(this.changes, 'change');
      else if (!untilEmpty) await this.poll(this.room, LIMITS.pollSeconds, kinds);
      else {
        // A reply can free the task's next message, so the inbox is empty only if nothing ran during the poll.
        const wasIdle = this.runs.size === 0;
        if ((await this.poll(this.room, 0, kinds)) > 0) continue;
        if (wasIdle) this.stop();
        else if (this.runs.size > 0) await once(this.changes, 'change');
      }
    }
  }

  /** A second poll while no work is being polled for. It is left to run out: cutting it short could drop a notice. */
  private async pollForCancels(): Promise<void> {
    while (!this.stopping.signal.aborted) {
      const pollsForWork = this.room > 0 && !this.options.untilEmpty;
      if (pollsForWork || this.working.size === 0) await once(this.changes, 'change');
      else await this.poll(LIMITS.leaseBatch, LIMITS.pollSeconds, ['canceled']);
    }
  }

  private async poll(room: number, waitSeconds: number, kinds?: ItemKind[]): Promise<number> {
    const { inbox, stopping: signal } = this.context;
    const request = { max: Math.min(room, LIMITS.leaseBatch), leaseSeconds: this.options.leaseSeconds, kinds };
    const startedAt = performance.now();

    // A retry does not wait, so that the server's return is noticed at once.
    const lease = () => inbox.lease({ ...request, waitSeconds: this.offline ? 0 : waitSeconds }, signal);
    const { items, serverTime } = await this.persistently(lease);
    const finder = this.secrets.finder();
    for (const item of items) {
      if (item.kind === 'canceled') this.track(this.cancel(item));
      else this.accept(item, serverTime, finder);
    }
    const early = startedAt + POLL_SPACING_MS - performance.now();
    if (items.length === 0 && waitSeconds > 0 && early > 0) await pause(early, signal);
    return items.length;
  }

  private async persistently<Result>(call: () => Promise<Result>): Promise<Result> {
    const { emit, stopping: signal } = this.context;
    const onRetry = (error: unknown) => {
      if (this.offline) return;
      this.offline = true;
      emit({ type: 'offline', error });
    };
    const result = await retrying(call, { signal, onRetry });
    if (this.offline) emit({ type: 'online' });
    this.offline = false;
    return result;
  }

  private accept(item: LeasedItem, serverTime: number, finder: SecretFinder): void {
    const earlier = this.runs.get(item.id);
    const goesOn = earlier && !earlier.gaveUp && earlier.item.round === item.round;
    const run = goesOn ? earlier : new Run(item, this.context, finder);
    run.lease.hold(item, serverTime);
    if (run !== earlier) {
      this.start(run);
      return;
    }
    this.context.emit({ type: 'adopted', item });
    // At once, since a renewal is what tells the server that this is no new attempt.
    void run.lease.report({});
  }

  private async cancel(item: LeasedItem): Promise<void> {
    for (const run of this.runs.values()) {
      if (run.item.taskId === item.taskId && run.item.kind === 'message') run.stop('canceled');
    }
    try {
      await this.options.onCanceled?.(item);
      await this.context.inbox.ack(item.id, item.leaseToken);
    } catch (error) {
      // The notice comes again when its lease runs out.
      this.context.emit({ type: 'warning', item, error });
    }
  }

  private start(run: Run): void {
    // The listener may have filled up, or been stopped, while the poll was out.
    if (this.room <= 0 || this.stopping.signal.aborted) run.stop('shutdown');
    this.runs.set(run.item.id, run);
    this.working.add(run);
    this.changes.emit('change');
    this.track(this.finish(run));
  }

  private async finish(run: Run): Promise<void> {
    try {
      const outcome = await this.outcomeOf(run);
      // The server chooses the next item differently once it knows of a failure.
      if (!('failure' in outcome)) this.working.delete(run);
      this.changes.emit('change');
      await run.settle(outcome);
    } finally {
      this.working.delete(run);
      run.lease.end();
      if (this.runs.get(run.item.id) === run) this.runs.delete(run.item.id);
      this.changes.emit('change');
    }
  }

  private async outcomeOf(run: Run): Promise<Outcome> {
    const { id, conversationKey } = run.item;
    const turn = Promise.resolve(this.conversations.get(conversationKey)).then(async () => {
      const answer = await this.context.kept.get(id);
      return answer && answer.item.round === run.item.round ? { answer } : run.work();
    });
    this.conversations.set(conversationKey, turn);
    const outcome = await turn;
    if (this.conversations.get(conversationKey) === turn) this.conversations.delete(conversationKey);
    return outcome;
  }
}
