import { buffer } from 'node:stream/consumers';
import { Injectable } from '@nestjs/common';
import { AgentFault, promptFor, RestanteError } from '#client';
import { type ItemFile, type LeasedItem, LIMITS, type Part } from '#protocol';
import type { RelayJob } from '#relay';
import { DomainError, invalidField } from '../common/index.js';
import { FileStore, FileUrls, type FilePart, Uploads } from '../files/index.js';
import { flawIn } from '../http/index.js';
import { AnsweringService, InputScreen, type Lease, type ProgressBody, progressOf } from '../inbox/index.js';
import { LinksRepository } from './links.repository.js';
import type { RemoteAgent } from './partners.js';
import { NotLetOut } from './setbacks.js';

/** Holds another server's words to what an agent could send in one request. */
export function assertFitsRequest(said: object): void {
  const flaw = flawIn(said, 1);
  if (flaw) throw invalidField('It', flaw);
  if (Buffer.byteLength(JSON.stringify(said)) > LIMITS.requestBytes) throw invalidField('It', 'is larger than 1 MiB');
}

/** Gives the relay an item as a listener would, with the server's own services in the place of HTTP calls. */
@Injectable()
export class RelayJobs {
  constructor(
    private readonly rows: LinksRepository,
    private readonly answering: AnsweringService,
    private readonly screen: InputScreen,
    private readonly store: FileStore,
    private readonly urls: FileUrls,
    private readonly uploads: Uploads,
  ) {}

  async of(agent: RemoteAgent, item: LeasedItem, lease: Lease, signal: AbortSignal): Promise<RelayJob> {
    const { leaseToken: _token, leaseExpiresAt: _expiry, files, ...shown } = item;
    return {
      ...shown,
      signal,
      prompt: promptFor(item),
      hop: await this.rows.hopOf(item.taskId),
      files: files?.map((file) => ({
        ...file,
        read: () => buffer(this.store.read(this.partOf(file).file, agent.workspaceId)),
      })),
      progress: (update) => this.report(lease, typeof update === 'string' ? { text: update } : update),
      upload: (file) => this.upload(lease, file),
      vet: (withHistory) => this.vet(agent, item, withHistory),
    };
  }

  private partOf({ url, bytes, filename, mediaType }: ItemFile): FilePart {
    return { file: { id: this.urls.fileIdIn(url) ?? '', bytes, sha256: '' }, filename, mediaType };
  }

  private async report(lease: Lease, update: object): Promise<boolean> {
    try {
      assertFitsRequest(update);
      await this.answering.progress(lease, progressOf(update as ProgressBody));
      return true;
    } catch {
      // The reply says it all again, and the lease's keeper finds out if the task has ended.
      return false;
    }
  }

  private async upload(lease: Lease, file: Parameters<RelayJob['upload']>[0]): Promise<Part> {
    try {
      const sender = await this.answering.fileSender(lease);
      return await this.uploads.add(sender, { ...file, bytes: file.content.length, content: [file.content] });
    } catch (error) {
      throw error instanceof DomainError ? new RestanteError(error.reason, error.message) : error;
    }
  }

  /** A message is moderated when it is accepted. This is for what goes along with it, and for one from before its agent was remote. */
  private async vet(agent: RemoteAgent, item: LeasedItem, withHistory: boolean): Promise<void> {
    const { message, files = [], history, conversation = [], person } = item;
    const own = message.parts.filter(({ url }) => !this.urls.isOwn(url));
    const isOlder = new Date(item.createdAt) <= agent.changedAt;
    const earlier = [...conversation.map(({ text }) => ({ text })), ...history.flatMap(({ parts }) => parts)];
    const parts = [
      ...(isOlder ? [...own, ...files.map((file) => this.partOf(file))] : []),
      ...(withHistory && history.length > 0 ? earlier : []),
      ...(person?.note ? [{ text: person.note }] : []),
    ];
    const refusal = parts.length > 0 && (await this.screen.refusalOnLeaving(agent, item.from, { ...message, parts }));
    if (!refusal) return;
    const { kind, reason, message: text } = refusal;
    throw kind === 'blocked' ? new NotLetOut(text) : new AgentFault('answerer', text, { reason });
  }
}
