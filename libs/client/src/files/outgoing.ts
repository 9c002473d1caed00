import { openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Part } from '#protocol';
import { RestanteError } from '../errors.js';

/** A file on disk, or content with a name. Without `mediaType`, the name decides. */
export type OutgoingFile = { mediaType?: string } & (
  { path: string; filename?: string } | { content: string | Uint8Array | AsyncIterable<Uint8Array>; filename: string }
);

/** Ready to be sent. One on disk is read only as it goes out. */
export interface OpenedFile {
  filename: string;
  mediaType: string;
  blob: Blob;
}

const PROBLEMS: Record<string, string> = { ENOENT: 'does not exist', EACCES: 'may not be read' };

async function blobAt(path: string): Promise<Blob> {
  const problem = await stat(path).then(
    (found) => (found.isFile() ? undefined : 'is not a regular file'),
    (error: unknown) => PROBLEMS[(error as NodeJS.ErrnoException).code ?? ''] ?? 'cannot be opened',
  );
  if (problem) throw new RestanteError('INVALID_FILE', `${path} ${problem}.`);
  return openAsBlob(path);
}

export async function namesOf(file: OutgoingFile): Promise<Omit<OpenedFile, 'blob'>> {
  const filename = file.filename ?? ('path' in file ? basename(file.path) : '');
  // Its table takes a while to load, and most commands send no file.
  const { lookup } = await import('mime-types');
  return { filename, mediaType: file.mediaType ?? (lookup(filename) || 'application/octet-stream') };
}

export async function openFile(file: OutgoingFile): Promise<OpenedFile> {
  const names = await namesOf(file);
  return { ...names, blob: 'path' in file ? await blobAt(file.path) : await new Response(file.content).blob() };
}

export async function inlinePart({ blob, ...names }: OpenedFile): Promise<Part> {
  return { raw: Buffer.from(await blob.arrayBuffer()).toString('base64'), ...names };
}
