import type { SignalName, Signals } from './signals.js';

/**
 * Waits for signals without missing one: open it, read the state, then call `next`. A signal that came in between
 * ends that wait at once. It holds no database connection.
 */
export class Watch {
  private readonly raised = new Set<SignalName>();
  private readonly unsubscribes: (() => void)[];
  private wake: (() => void) | undefined;

  /** Ends the wait that is under way, if there is one. */
  readonly interrupt = (): void => this.wake?.();

  constructor(
    signals: Signals,
    names: readonly SignalName[],
    private readonly abort: AbortSignal,
  ) {
    this.unsubscribes = names.map((name) =>
      signals.subscribe(name, () => {
        this.raised.add(name);
        this.wake?.();
      }),
    );
    abort.addEventListener('abort', this.interrupt);
  }

  /** The signals raised since the last call; none if the time ran out or the wait was aborted. */
  async next(timeoutMs: number): Promise<SignalName[]> {
    if (this.raised.size === 0 && !this.abort.aborted && timeoutMs > 0) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, timeoutMs);
        this.wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
      this.wake = undefined;
    }
    const names = this.abort.aborted ? [] : [...this.raised];
    this.raised.clear();
    return names;
  }

  close(): void {
    for (const unsubscribe of this.unsubscribes) unsubscribe();
    this.abort.removeEventListener('abort', this.interrupt);
  }
}
