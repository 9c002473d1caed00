import { Injectable } from '@nestjs/common';
import type { Part } from '#protocol';
import { type FilePart, FileTexts, isFilePart } from '../../files/index.js';
import type { Utterance } from '../../moderation/index.js';

const PIECE_LENGTH = 32_000;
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

/** Gives moderation the text of stored files, a piece at a time. */
@Injectable()
export class FileUtterances {
  constructor(private readonly texts: FileTexts) {}

  /** What the message itself says, and then what the text files among its parts do. */
  async *after(said: Utterance, parts: Part[], workspaceId: string): AsyncGenerator<Utterance> {
    yield said;
    const files = new Map(parts.filter(isFilePart).map((part) => [part.file.id, part]));
    for (const part of files.values()) yield* this.of(part, workspaceId);
  }

  private async *of(part: FilePart, workspaceId: string): AsyncGenerator<Utterance> {
    const own = await this.texts.encodingOf(part, workspaceId, true);
    if (own === undefined) return;
    // A sender could name an encoding that hides its words from us, and that the file's reader ignores.
    for (const encoding of new Set([own, 'utf-8'])) {
      for await (const piece of inPieces(this.texts.read(part, workspaceId, encoding))) {
        yield { material: { content: [piece], labels: [part.filename], opaque: [] } };
      }
    }
  }
}
