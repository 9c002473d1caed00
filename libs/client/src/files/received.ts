import { mkdir, open, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { isFile, type Part, rawFile, safeFileName, splitFileName, type Task } from '#protocol';
import { RestanteError } from '../errors.js';
import { retrying, type RetryOptions } from '../retry.js';

const NAMELESS = 'file';

type Names = Pick<ReceivedFile, 'filename' | 'mediaType'>;
type Bytes = AsyncIterable<Uint8Array>;

/** A file that came with a message or an answer. */
export interface ReceivedFile {
  /** As its sender wrote it. Never use it as a path: `saveIn` makes a safe one. */
  filename: string;
  mediaType: string;
  bytes?: number;
  /** A `data:` URL if it came inline. */
  url: string;
  /** Its bytes as they arrive. */
  open(): Bytes;
  read(): Promise<Uint8Array>;
  /** Writes it under a safe name that nothing there has, and returns the path. */
  saveIn(directory: string): Promise<string>;
}

async function createUnique(directory: string, filename: string) {
  const [stem, extension] = splitFileName(safeFileName(filename));
  await mkdir(directory, { recursive: true }).catch((error: unknown) => {
    if (!['EEXIST', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    throw new RestanteError('NOT_SAVED', `${directory} is not a folder.`);
  });
  for (let count = 1; ; count++) {
    const path = join(directory, `${stem}${count === 1 ? '' : `-${count}`}${extension}`);
    try {
      // Fails on whatever has the name, a link too.
      return { path, handle: await open(path, 'wx') };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}

async function save(content: Bytes, directory: string, { filename, mediaType }: Names): Promise<string> {
  const extension = filename === NAMELESS && (await import('mime-types')).extension(mediaType);
  const { path, handle } = await createUnique(directory, extension ? `${filename}.${extension}` : filename);
  try {
    await writeFile(handle, content).finally(() => handle.close());
    return path;
  } catch (error) {
    await rm(path, { force: true });
    throw error;
  }
}

export const namesIn = ({ filename = NAMELESS, mediaType = 'application/octet-stream' }: Part) => ({
  filename,
  mediaType,
});

/** `read` and `saveIn` start again as `retry` says. */
export function receivedFile<Facts extends Names & { url: string }>(
  facts: Facts,
  openIt: () => Bytes,
  retry: RetryOptions,
): Facts & ReceivedFile {
  return {
    ...facts,
    open: openIt,
    read: () => retrying(() => buffer(openIt()), retry),
    saveIn: (directory: string) => retrying(() => save(openIt(), directory, facts), retry),
  };
}

export function inlineFile(part: Part): Required<ReceivedFile> {
  return receivedFile(rawFile(part), () => Readable.from([Buffer.from(part.raw ?? '', 'base64')]), {});
}

/** The file parts of what an agent last said and of its artifacts. An answer is in both, and counts once. */
export function filePartsOf({ status, artifacts = [] }: Task): Part[] {
  const keyOf = ({ raw, url, filename }: Part) => JSON.stringify([raw, url, filename]);
  const filesIn = (parts: Part[] = []) => parts.filter(isFile);
  const said = filesIn(status.message?.parts);
  const known = new Set(said.map(keyOf));
  return [...said, ...artifacts.flatMap(({ parts }) => filesIn(parts)).filter((part) => !known.has(keyOf(part)))];
}
