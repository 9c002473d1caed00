import { MIMEType } from 'node:util';
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { Injectable } from '@nestjs/common';
import { FileStore } from './file-store.js';
import type { FilePart } from './stored-file.js';

const TEXT_TYPE = /^text\/|[/+](json|xml|yaml|x-ndjson|x-sh|sql|toml|javascript)$/;
/** Those that often start with readable text. `video/mp2t` is also what the name of a TypeScript file gives. */
const BINARY_TYPE = /^(image|audio|video|font)\/(?!mp2t$)|\/pdf$/;

/** Reads stored files as text. */
@Injectable()
export class FileTexts {
  constructor(private readonly store: FileStore) {}

  /**
   * Undefined if the file is no text. Many text files come with no telling type, so as in git, one whose start has no
   * null byte counts too. `byContentAlone` is for a reader who must not take the sender's word that it is binary.
   */
  async encodingOf(part: FilePart, workspaceId: string, byContentAlone = false): Promise<string | undefined> {
    const { essence, params } = new MIMEType(part.mediaType);
    const isText = TEXT_TYPE.test(essence);
    if (!isText && !byContentAlone && BINARY_TYPE.test(essence)) return undefined;
    const first = await this.store.read(part.file, workspaceId).next();
    const start = first.done ? new Uint8Array() : first.value;
    const declared = normalizeEncoding(params.get('charset') ?? '');
    const encoding = declared === null || declared === 'replacement' ? 'utf-8' : declared;
    return getBOMEncoding(start) ?? (isText || !start.includes(0) ? encoding : undefined);
  }

  async *read({ file }: FilePart, workspaceId: string, encoding: string): AsyncGenerator<string> {
    const decoder = new TextDecoder(encoding);
    for await (const chunk of this.store.read(file, workspaceId)) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  }
}
