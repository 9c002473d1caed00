import type { Part } from '#protocol';
import type { Agent } from '../agents/index.js';

/** All that a task's log holds of a file. The digest tells whether a repeat brings the same bytes. */
export interface StoredFile {
  id: string;
  bytes: number;
  sha256: string;
}

/** No request can bring `file`: a part is read field by field. */
export interface FilePart extends Part {
  file: StoredFile;
  filename: string;
  mediaType: string;
}

export const isFilePart = (part: Part): part is FilePart => 'file' in part;

export const fileIdsIn = (parts: readonly Part[]) => parts.filter(isFilePart).map(({ file }) => file.id);

/** For comparing two messages, which are the same whichever copy of a file each names. */
export function withoutFileIds(parts: readonly Part[]): Part[] {
  return parts.map((part) => (isFilePart(part) ? { ...part, file: { ...part.file, id: '' } } : part));
}

/** Who brings a file to one of an agent's tasks. */
export interface FileSender {
  agent: Agent;
  /** A caller's ID, or the agent's own for an answer. Null when anonymous, and then `network` tells senders apart. */
  id: string | null;
  network?: string;
  /** Set for what the agent says, or a person in its place. */
  answers?: { anonymous: boolean };
}
