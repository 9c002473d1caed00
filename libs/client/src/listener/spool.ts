import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Part } from '#protocol';
import { namesOf, type OutgoingFile } from '../files/outgoing.js';
import type { SecretFilter } from './secret-filter.js';

/** The listener's own copy of a file that goes with an answer. */
export interface SpooledFile {
  path: string;
  filename: string;
  mediaType: string;
  /** Once it is uploaded, so that the same reply can be sent again. */
  part?: Part;
}

function bytesOf(file: OutgoingFile): AsyncIterable<Uint8Array> | Uint8Array[] {
  if ('path' in file) return createReadStream(file.path);
  const { content } = file;
  if (typeof content === 'string') return [Buffer.from(content)];
  return content instanceof Uint8Array ? [content] : content;
}

/** One job's copies, which outlast the files that its handler cleans up, and a restart. */
export class Spool {
  private directory?: Promise<string>;

  /** `prefix` is the start of its directory's path. */
  constructor(
    private readonly prefix: string,
    private readonly secrets: SecretFilter,
  ) {}

  async add(file: OutgoingFile): Promise<SpooledFile> {
    this.directory ??= mkdir(dirname(this.prefix), { recursive: true, mode: 0o700 }).then(() => mkdtemp(this.prefix));
    const path = join(await this.directory, randomUUID());
    const { filename, mediaType } = await namesOf(file);
    await writeFile(path, this.secrets.stream(bytesOf(file)), { mode: 0o600, flush: true });
    return { path, filename: this.secrets.text(filename), mediaType };
  }

  async clear(): Promise<void> {
    const directory = await this.directory?.catch(() => undefined);
    if (directory) await rm(directory, { recursive: true, force: true });
  }
}
