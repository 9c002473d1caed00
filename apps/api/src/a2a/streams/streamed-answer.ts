import { createHash, type Hash } from 'node:crypto';
import { ANSWER_ARTIFACT_ID, plainTextOf, type Task } from '#protocol';
import type { ArtifactChange } from '../../tasks/index.js';

const hashOf = (text: string) => createHash('sha256').update(text, 'utf16le');

/**
 * What one reader has of the artifact `answer`. A reply replaces the chunks with the whole text, which most clients
 * would show twice, so a reader who has its start is sent only the rest. A hash stands in for that start.
 */
export class StreamedAnswer {
  private sent: { length: number; hash: Hash } | undefined;

  constructor({ artifacts = [] }: Task) {
    for (const artifact of artifacts) this.toSend({ artifact });
  }

  toSend(change: ArtifactChange): ArtifactChange {
    const { artifact, append, lastChunk } = change;
    if (artifact.artifactId !== ANSWER_ARTIFACT_ID) return change;
    const [text, before] = [plainTextOf(artifact), this.sent];
    if (text === undefined) {
      this.sent = undefined;
    } else if (append && before) {
      this.sent = { length: before.length + text.length, hash: before.hash.update(text, 'utf16le') };
    } else {
      this.sent = { length: text.length, hash: hashOf(text) };
      if (lastChunk && before?.hash.digest().equals(hashOf(text.slice(0, before.length)).digest())) {
        return { artifact: { ...artifact, parts: [{ text: text.slice(before.length) }] }, append: true, lastChunk };
      }
    }
    return change;
  }
}
