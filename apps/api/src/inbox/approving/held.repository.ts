import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { ANSWER_ARTIFACT_ID } from '#protocol';
import type { HoldReason } from '../../common/index.js';
import type { ArtifactChange, Aside, StoredMessage } from '../../tasks/index.js';
import type { HeldAnswer } from '../changing/transitions/index.js';

/** What of a task waits for a person. */
export interface Held {
  itemId: string;
  reason: HoldReason;
  since: Date;
  /** With `itemId`, it tells this hold from any later one. */
  heldSeq: number | null;
  /** The agent's question or answer. */
  said: Aside | null;
  answer?: HeldAnswer;
  /** The caller's, if that is what awaits approval. */
  message: StoredMessage | null;
}

/** One change for each artifact, to the same effect as all its chunks. */
function joined(chunks: ArtifactChange[]): ArtifactChange[] {
  const whole = new Map<string, ArtifactChange>();
  for (const chunk of chunks) {
    const started = chunk.append ? whole.get(chunk.artifact.artifactId) : undefined;
    if (started) {
      started.artifact.parts.push(...chunk.artifact.parts);
      started.lastChunk = chunk.lastChunk;
    } else {
      whole.set(chunk.artifact.artifactId, chunk);
    }
  }
  return [...whole.values()];
}

function answerOf({ state = 'completed', parts, artifacts }: Aside, progress: Aside[]): HeldAnswer {
  const isAnswerArtifact = parts && !artifacts && state === 'completed';
  const replaced = isAnswerArtifact ? [ANSWER_ARTIFACT_ID] : artifacts?.map(({ artifact }) => artifact.artifactId);
  const chunks = joined(progress.flatMap((aside) => aside.artifacts ?? []));
  return { state, parts, artifacts, chunks: chunks.filter(({ artifact }) => !replaced?.includes(artifact.artifactId)) };
}

@Injectable()
export class HeldRepository {
  constructor(private readonly database: Database) {}

  async of(taskId: string): Promise<Held | undefined> {
    const [row] = await this.database.query<Held & { progress: Aside[] | null }>(
      `SELECT i.id AS "itemId", i.held_for AS reason, i.held_since AS since, i.held_seq AS "heldSeq",
         (SELECT aside FROM task_events WHERE task_id = t.id AND seq = i.held_seq) AS said,
         (SELECT message FROM task_events
           WHERE i.held_for = 'approve-message' AND task_id = t.id AND seq = i.event_seq) AS message,
         (SELECT json_agg(aside ORDER BY seq) FROM task_events WHERE i.held_for = 'approve-answer' AND task_id = t.id
           AND seq >= t.held_chunks_seq AND seq < i.held_seq AND aside IS NOT NULL) AS progress
       FROM tasks t, (SELECT * FROM inbox_items WHERE task_id = $1 OFFSET 0) i WHERE t.id = $1 AND i.state = 'held'`,
      [taskId],
    );
    if (!row) return undefined;
    const { progress, ...held } = row;
    const answer = held.said?.kind === 'answer' ? answerOf(held.said, progress ?? []) : undefined;
    return { ...held, answer };
  }
}
