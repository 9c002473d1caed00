import { readdir, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { LeasedItem } from '#protocol';
import { RecordStore } from '../record-store.js';
import type { SpooledFile } from './spool.js';
import type { Reply } from './types.js';

const KEEP_DAYS = 30;
const STRAY_MS = 7 * 86_400_000;
const MOST_IN_MEMORY = 1000;

/** Finished work that the server does not have yet. Without a `reply`, the item is to be acked. */
export interface KeptAnswer {
  item: LeasedItem;
  reply?: Omit<Reply, 'files'>;
  /** They go with the reply, and are all in one directory of their own. */
  files?: SpooledFile[];
}

/** By item ID. Memory backs the disk up, so a full disk loses nothing while the process lives. */
export class KeptAnswers {
  private readonly memory = new Map<string, KeptAnswer>();
  private readonly disk?: RecordStore<KeptAnswer>;

  /** The start of the path of each job's directory for its files. */
  readonly spoolPrefix: string;

  constructor(stateDir?: string) {
    this.spoolPrefix = stateDir === undefined ? join(tmpdir(), 'restante-files-') : resolve(stateDir, 'files', 'job-');
    if (stateDir !== undefined) this.disk = new RecordStore(join(stateDir, 'answers'));
  }

  async get(itemId: string): Promise<KeptAnswer | undefined> {
    return this.memory.get(itemId) ?? this.disk?.get(itemId);
  }

  async keep(answer: KeptAnswer): Promise<void> {
    this.memory.set(answer.item.id, answer);
    // Only answers whose lease went to another listener pile up, and that listener has answered the oldest long ago.
    const [oldest] = this.memory.keys();
    if (oldest !== undefined && this.memory.size > MOST_IN_MEMORY) this.memory.delete(oldest);
    await this.disk?.set(answer.item.id, answer);
  }

  async forget({ item, files: [file] = [] }: KeptAnswer): Promise<void> {
    this.memory.delete(item.id);
    await this.disk?.delete(item.id);
    if (file) await rm(dirname(file.path), { recursive: true, force: true });
  }

  /** The items whose answers an earlier run left behind. */
  async leftOver(): Promise<LeasedItem[]> {
    await this.disk?.prune(KEEP_DAYS);
    const answers: KeptAnswer[] = [];
    for (const id of (await this.disk?.keys()) ?? []) {
      const answer = await this.disk?.get(id);
      if (answer) answers.push(answer);
    }
    if (this.disk) await this.clearStrayFiles(answers);
    return answers.map(({ item }) => item);
  }

  /** What a crash left in mid-job. A recent directory may be another process's. */
  private async clearStrayFiles(answers: KeptAnswer[]): Promise<void> {
    const root = dirname(this.spoolPrefix);
    const needed = new Set(answers.flatMap(({ files = [] }) => files.map(({ path }) => dirname(path))));
    for (const path of (await readdir(root).catch(() => [])).map((name) => join(root, name))) {
      const age = Date.now() - ((await stat(path).catch(() => undefined))?.mtimeMs ?? Infinity);
      if (age > STRAY_MS && !needed.has(path)) await rm(path, { recursive: true, force: true });
    }
  }
}
