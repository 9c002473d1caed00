import { rm } from 'node:fs/promises';
import type { Part } from '#protocol';
import { inlineFile, type ReceivedFile, receivedFile } from '../files/received.js';
import type { OutgoingFile } from '../files/outgoing.js';
import type { InboxApi } from '../inbox.js';
import { retrying } from '../retry.js';
import type { Lease } from './lease.js';
import type { Spool, SpooledFile } from './spool.js';

/** The files that come with one job, and those that go with its answer. */
export class JobFiles {
  private readonly attaching: Promise<SpooledFile>[] = [];

  constructor(
    private readonly inbox: InboxApi,
    private readonly lease: Lease,
    private readonly spool: Spool,
    private readonly signal: AbortSignal,
  ) {}

  /** Each read takes its URL from the newest lease, since an old one's may have run out. */
  received(): Required<ReceivedFile>[] {
    const { inbox, lease, signal } = this;
    const stored = (lease.item.files ?? []).map((file, index) =>
      receivedFile(file, () => inbox.download((lease.item.files?.[index] ?? file).url, signal), { signal }),
    );
    // Another agent's answer may hold files inline.
    return [...stored, ...lease.item.message.parts.filter(({ raw }) => raw !== undefined).map(inlineFile)];
  }

  async attach(file: OutgoingFile): Promise<void> {
    const spooling = this.spool.add(file);
    this.attaching.push(spooling);
    await spooling;
  }

  attached(): Promise<SpooledFile[]> {
    return Promise.all(this.attaching);
  }

  async uploadNow(given: OutgoingFile): Promise<Part> {
    const file = await this.spool.add(given);
    const upload = () => this.lease.use((leaseToken) => this.inbox.upload(this.lease.item.id, leaseToken, file));
    return retrying(upload, { signal: this.signal }).finally(() => rm(file.path, { force: true }));
  }

  async clear(): Promise<void> {
    await Promise.allSettled(this.attaching);
    await this.spool.clear();
  }
}
