import { hash, randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { isFile, LIMITS, type Part } from '#protocol';
import { invalidField } from '../common/index.js';
import { fileNotFound, tooMuchInline } from './file-errors.js';
import { type ArrivingFile, assertFits, FileStore } from './file-store.js';
import { FileUrls } from './file-urls.js';
import { type FileRow, FilesRepository } from './files.repository.js';
import { assertTakes, assertTakesFiles, mediaTypeOf, nameOrDefault } from './media-types.js';
import { fileIdsIn, type FilePart, type FileSender } from './stored-file.js';

const KEEP_EVERY_MS = 60_000;

type Unwritten = ArrivingFile & { id: string };

/** The files of one message or reply, checked and ready to be stored with it. */
export interface Enclosed {
  /** The same parts as the log takes them. */
  stored(parts: Part[]): Part[];
  /** Whether there are bytes to write. */
  bringsBytes: boolean;
  /** For a message that is stored already: erases the uploads that it named and that no task has. */
  discard(): Promise<void>;
  /** Writes the bytes, and runs the work that stores the message. Unless that gives them to a task, they are erased. */
  around<Result>(work: () => Promise<Result>): Promise<Result>;
}

/** Finds the files among a message's parts: inline ones, uploads, and those of another task that are passed on. */
@Injectable()
export class Enclosures {
  constructor(
    private readonly store: FileStore,
    private readonly urls: FileUrls,
    private readonly rows: FilesRepository,
  ) {}

  namesStoredFiles(parts: Part[]): boolean {
    return parts.some(({ url }) => this.urls.isOwn(url));
  }

  /** Throws if one may not be sent. It writes nothing. */
  async of(sender: FileSender, parts: Part[]): Promise<Enclosed> {
    if (!sender.answers) assertMayBring(sender, parts);
    const stored = new Map<Part, FilePart>();
    const unwritten: Unwritten[] = [];
    for (const [index, part] of parts.entries()) {
      if (this.urls.isOwn(part.url)) stored.set(part, await this.named(sender, part, part.url, unwritten));
      else if (!sender.answers && isFile(part)) {
        const mediaType = typeOf(part, `message.parts[${index}]`);
        assertTakes(sender.agent, mediaType);
        if (part.raw !== undefined) stored.set(part, inline(sender, part, mediaType, unwritten));
      }
    }
    return {
      stored: (some) => some.map((part) => stored.get(part) ?? part),
      bringsBytes: unwritten.length > 0,
      discard: () => this.store.discardUnused(fileIdsIn([...stored.values()])),
      around: (work) => this.around(sender, unwritten, work),
    };
  }

  private async around<Result>(sender: FileSender, files: Unwritten[], work: () => Promise<Result>): Promise<Result> {
    const ids = files.map(({ id }) => id);
    // Moderation may take longer over a text file than one that no task has is kept.
    const keeping = setInterval(() => void this.rows.keep(ids).catch(() => undefined), KEEP_EVERY_MS).unref();
    try {
      for (const file of files) await this.store.write(sender, file);
      return await work();
    } finally {
      clearInterval(keeping);
      await this.store.discardUnused(ids);
    }
  }

  private async named(sender: FileSender, part: Part, url: string, unwritten: Unwritten[]): Promise<FilePart> {
    const source = await this.sourceOf(sender, url);
    if (!source) throw fileNotFound();
    const { bytes, sha256, mediaType, workspaceId } = source;
    if (!sender.answers) assertTakes(sender.agent, mediaType);
    assertFits(sender, bytes);
    const filename = part.filename ?? source.filename;
    // Another agent's file is copied, since it is erased with that agent and counts toward that one's quota.
    const id = source.agentId === sender.agent.id ? source.id : randomUUID();
    if (id !== source.id) {
      unwritten.push({ id, filename, mediaType, bytes, content: this.store.read(source, workspaceId) });
    }
    return { file: { id, bytes, sha256 }, metadata: part.metadata, filename, mediaType };
  }

  /** A party to a task can pass its files on by any URL that it was given for them, however old. */
  private async sourceOf(sender: FileSender, url: string): Promise<FileRow | undefined> {
    const id = this.urls.fileIdIn(url);
    if (id === undefined) return undefined;
    if (this.urls.isUploadOf(sender, id, url)) return this.rows.upload(id);
    const grant = this.urls.grantOf(id, url);
    const file = grant && (await this.rows.ofTask(id, grant.taskTag, undefined));
    if (!file) return undefined;
    const isCaller = file.callerId === null ? !grant.hasExpired : file.callerId === sender.id;
    return isCaller || file.agentId === sender.id ? file : undefined;
  }
}

function assertMayBring({ agent }: FileSender, parts: Part[]): void {
  assertTakesFiles(agent);
  const inlineBytes = parts.reduce((sum, { raw = '' }) => sum + Buffer.byteLength(raw, 'base64'), 0);
  if (inlineBytes > LIMITS.inlineFileBytes) throw tooMuchInline();
}

function typeOf({ url, filename, mediaType }: Part, field: string): string {
  const path = url === undefined ? '' : URL.parse(url)?.pathname;
  if (path === undefined) throw invalidField(`${field}.url`, 'must be a whole URL');
  return mediaTypeOf(mediaType, filename ?? path, `${field}.mediaType`);
}

function inline(sender: FileSender, part: Part, mediaType: string, unwritten: Unwritten[]): FilePart {
  const content = Buffer.from(part.raw ?? '', 'base64');
  assertFits(sender, content.length);
  const file = { id: randomUUID(), bytes: content.length, sha256: hash('sha256', content, 'hex') };
  const filename = nameOrDefault(part.filename, mediaType);
  unwritten.push({ ...file, filename, mediaType, content: [content] });
  return { file, metadata: part.metadata, filename, mediaType };
}
