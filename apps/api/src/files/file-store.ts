import { createHash, randomUUID } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Turns } from '#database';
import { safeFileName } from '#protocol';
import { notFound, Upkeep } from '../common/index.js';
import { type Bytes, CHUNK_BYTES, inChunks } from './chunks.js';
import { fileTooLarge, uploadCutOff } from './file-errors.js';
import { FileQuota, isForAnonymous } from './file-quota.js';
import { FilesRepository, type NewFile } from './files.repository.js';
import type { FileSender, StoredFile } from './stored-file.js';

const ERASED_FILES = 50;
const ERASED_CHUNKS = 16;

export interface ArrivingFile {
  /** Set if a message names the file already. Otherwise it is an upload, which waits a day for one. */
  id?: string;
  filename: string;
  mediaType: string;
  /** If it is known before they come. */
  bytes?: number;
  content: Bytes;
}

export function assertFits({ agent }: FileSender, bytes: number): void {
  if (bytes > agent.maxFileBytes) throw fileTooLarge(agent.maxFileBytes);
}

/** Moves files' bytes into and out of the database. No connection is held between two chunks. */
@Injectable()
export class FileStore implements OnModuleInit {
  /** One chunk at a time for each workspace, however many files are under way, so that messages get past them. */
  private readonly turns = new Turns();

  constructor(
    private readonly rows: FilesRepository,
    private readonly quota: FileQuota,
    private readonly upkeep: Upkeep,
  ) {}

  onModuleInit(): void {
    const run = async () => this.erase(await this.rows.giveUpDue(ERASED_FILES));
    this.upkeep.add({ name: 'erase files that no task has', everyMs: 60_000, on: ['files:'], run });
  }

  /** Refuses what it can before it reads `content`. If it throws, nothing is kept. */
  async write(sender: FileSender, arriving: ArrivingFile): Promise<StoredFile> {
    const { agent } = sender;
    const row: NewFile = {
      id: arriving.id ?? randomUUID(),
      agentId: agent.id,
      workspaceId: agent.workspaceId,
      uploader: sender.id ?? sender.network ?? '',
      forAnonymous: isForAnonymous(sender),
      filename: safeFileName(arriving.filename),
      mediaType: arriving.mediaType,
      bytes: arriving.bytes ?? 0,
    };
    assertFits(sender, row.bytes);
    await this.turns.take(row.workspaceId, () => this.quota.reserve(sender, row, true));
    try {
      const file = await this.fill(sender, row, arriving.content);
      const isWhole = file.bytes === (arriving.bytes ?? file.bytes);
      if (!isWhole || !(await this.rows.finish(file, arriving.id === undefined))) throw uploadCutOff();
      return file;
    } catch (error) {
      await this.discardUnused([row.id]);
      throw error;
    }
  }

  /** Throws if the file is erased meanwhile. */
  async *read({ id, bytes }: Pick<StoredFile, 'id' | 'bytes'>, workspaceId: string): AsyncGenerator<Buffer> {
    for (let n = 0, left = bytes; left > 0; n++) {
      const chunk = await this.turns.take(workspaceId, () => this.rows.chunk(id, n));
      if (!chunk) throw notFound('file');
      left -= chunk.length;
      yield chunk;
    }
  }

  /** Never throws: what it leaves, the sweep finds. */
  async discardUnused(ids: string[]): Promise<void> {
    if (ids.length === 0) return;
    await this.rows
      .giveUpUnused(ids)
      .then((files) => this.erase(files))
      .catch(() => undefined);
  }

  /** One batch of a deleted agent's files. Returns whether there was any. */
  async eraseSomeOf(agentId: string): Promise<boolean> {
    return this.erase(await this.rows.giveUpOfAgent(agentId, ERASED_FILES));
  }

  private async fill(sender: FileSender, row: NewFile, content: Bytes): Promise<StoredFile> {
    const hash = createHash('sha256');
    let [n, bytes] = [0, 0];
    for await (const chunk of inChunks(content)) {
      bytes += chunk.length;
      assertFits(sender, bytes);
      hash.update(chunk);
      await this.turns.take(row.workspaceId, async () => {
        if (bytes > row.bytes) await this.quota.reserve(sender, { ...row, bytes }, false);
        if (!(await this.rows.addChunk(row.id, n++, chunk))) throw uploadCutOff();
      });
    }
    return { id: row.id, bytes, sha256: hash.digest('hex') };
  }

  /** In short statements, since the embedded database runs one at a time. */
  private async erase(files: Pick<StoredFile, 'id' | 'bytes'>[]): Promise<boolean> {
    for (const { id, bytes } of files) {
      for (let n = Math.ceil(bytes / CHUNK_BYTES) - ERASED_CHUNKS; n > 0; n -= ERASED_CHUNKS) {
        await this.rows.eraseChunksFrom(id, n);
      }
      await this.rows.erase(id);
    }
    return files.length > 0;
  }
}
