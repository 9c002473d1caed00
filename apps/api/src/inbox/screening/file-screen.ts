import { Injectable } from '@nestjs/common';
import { type Part, safeFileName } from '#protocol';
import { type FilePart, FileTexts, isFilePart, withoutFileIds } from '../../files/index.js';
import { type BorderCrossing, Moderator, type Utterance } from '../../moderation/index.js';

/** With the file's name, this is one call to a moderation service. */
const PIECE_LENGTH = 29_000;
/** Each piece starts with this much of the one before, so that no term or token is lost at the seam. */
const OVERLAP = 2000;
const LONGEST_WORD = 100;

/** The last gap between words before `at`, if one is near: half a word could pass for a whole one. */
function gapBefore(text: string, at: number): number {
  const word = /\s\S*$/.exec(text.slice(at - LONGEST_WORD, at));
  return word ? at - word[0].length : at;
}

async function* inPieces(texts: AsyncIterable<string>): AsyncGenerator<string> {
  let rest = '';
  for await (const text of texts) {
    for (rest += text; rest.length > PIECE_LENGTH; rest = rest.slice(gapBefore(rest, PIECE_LENGTH - OVERLAP))) {
      yield rest.slice(0, gapBefore(rest, PIECE_LENGTH));
    }
  }
  if (rest !== '') yield rest;
}

/** Moderates the text of stored files, a piece at a time. */
@Injectable()
export class FileScreen {
  /** A long file outlasts its sender's patience. The repeat then waits for the same check, and starts no other. */
  private readonly running = new Map<string, Promise<BorderCrossing | undefined>>();

  constructor(
    private readonly texts: FileTexts,
    private readonly moderator: Moderator,
  ) {}

  /** Where one of the text files among the parts is blocked, if one is. Throws while they cannot be checked. */
  async blockedAt(
    crossings: BorderCrossing[],
    parts: Part[],
    workspaceId: string,
  ): Promise<BorderCrossing | undefined> {
    const files = new Map(parts.filter(isFilePart).map((part) => [part.file.id, part]));
    if (files.size === 0 || crossings.length === 0) return undefined;
    const key = JSON.stringify([crossings, workspaceId, withoutFileIds([...files.values()])]);
    const check =
      this.running.get(key) ??
      this.check(crossings, files.values(), workspaceId).finally(() => this.running.delete(key));
    this.running.set(key, check);
    return check;
  }

  private async check(crossings: BorderCrossing[], files: Iterable<FilePart>, workspaceId: string) {
    for (const part of files) {
      for await (const utterance of this.utterancesOf(part, workspaceId)) {
        const crossing = await this.moderator.blockedAt(crossings, utterance);
        if (crossing) return crossing;
      }
    }
    return undefined;
  }

  private async *utterancesOf(part: FilePart, workspaceId: string): AsyncGenerator<Utterance> {
    const own = await this.texts.encodingOf(part, workspaceId, true);
    if (own === undefined) return;
    // The whole name has been checked with the message, and may be very long.
    const labels = [safeFileName(part.filename)];
    // A sender could name an encoding that hides its words from us, and that the file's reader ignores.
    for (const encoding of new Set([own, 'utf-8'])) {
      for await (const piece of inPieces(this.texts.read(part, workspaceId, encoding))) {
        yield { material: { content: [piece], labels, opaque: [] } };
      }
    }
  }
}
