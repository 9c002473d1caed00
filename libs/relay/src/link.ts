import type { Part } from '#protocol';
import type { Outgoing } from './message.js';
import type { Before, ShownArtifacts } from './mirror.js';
import type { ShownStatuses } from './reporter.js';

/** Ties one of our tasks to the downstream task that works on it. */
export interface Link extends Before {
  /** None, once the downstream task has been given up. */
  taskId?: string;
  /** The last item that the downstream task was given. */
  itemId?: string;
  /** The IDs of the artifacts that failed attempts have shown to the caller. */
  leftovers?: string[];
  /** A message that may have arrived. A server knows it for a repeat only if it comes again exactly. */
  sending?: Outgoing & { before?: Before };
  /** Of a task that was left to work: how it stood, and what its caller had been shown of it. */
  left?: { fingerprint: string; statuses: ShownStatuses; artifacts: ShownArtifacts; ids: [string, string][] };
  /** The server's files that have been stored, as parts of ours. */
  files?: Record<string, Part>;
}

/** Records that outlast the process. */
export interface Store<T> {
  get(key: string): Promise<T | undefined>;
  set(key: string, value: T): Promise<void>;
  delete(key: string): Promise<void>;
}

/** One task's link, for the length of an attempt. */
export class OpenLink {
  static async of(store: Store<Link>, taskId: string): Promise<OpenLink> {
    return new OpenLink(store, taskId, (await store.get(taskId)) ?? {});
  }

  private constructor(
    private readonly store: Store<Link>,
    private readonly taskId: string,
    public now: Link,
  ) {}

  change(fields: Link): Promise<void> {
    return this.store.set(this.taskId, (this.now = { ...this.now, ...fields }));
  }

  /** Starts afresh, but for the files: a later turn shows them again. */
  replace(link: Link): Promise<void> {
    return this.store.set(this.taskId, (this.now = { ...link, files: this.now.files }));
  }
}
