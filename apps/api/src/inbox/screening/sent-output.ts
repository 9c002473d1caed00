import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database } from '#database';
import type { ArtifactInput, Part } from '#protocol';
import {
  artifactMaterial,
  type ChunkJoin,
  type Material,
  mergeMaterial,
  messageMaterial,
  plainText,
} from '../../moderation/index.js';
import type { ArtifactChange, TaskEvent } from '../../tasks/index.js';

const END_LENGTH = 2000;
const EVERYTHING = '';
const MESSAGES = 'messages';

/** A reply or a progress report. */
export interface Output {
  parts?: Part[];
  artifacts?: ArtifactInput[];
  /** Whether more may follow. */
  unfinished?: boolean;
  /** Whether this is the end of its artifact, though other output may follow. */
  lastChunk?: boolean;
  /** Whether another server said it. */
  abroad?: boolean;
}

export function partsOfOutput({ parts = [], artifacts = [] }: Output): Part[] {
  return [...parts, ...artifacts.flatMap((artifact) => artifact.parts)];
}

/** A caller can join an artifact's chunks, or the status messages, and so each is a channel of its own. */
export function channelsOf({ parts, artifacts = [] }: Output): [channel: string, material: Material][] {
  const channels = artifacts.map((artifact): [string, Material] => [
    `artifact ${artifact.artifactId ?? ''}`,
    artifactMaterial(artifact),
  ]);
  return parts ? [[MESSAGES, messageMaterial({ parts })], ...channels] : channels;
}

// Both cut between words where they can, or half a word could pass for a whole one.
function endOf(text: string): string {
  return text.length <= END_LENGTH ? text : text.slice(-END_LENGTH).replace(/^\S{0,100}\s/, '');
}

function startOf(text: string): string {
  return text.length <= END_LENGTH ? text : text.slice(0, END_LENGTH).replace(/\s\S{0,100}$/, '');
}

type SaidEvent = Pick<TaskEvent, 'author' | 'message' | 'artifacts' | 'withheld' | 'aside'>;

const channelsWithAll = (output: Output) => {
  const channels = channelsOf(output);
  return [...channels, [EVERYTHING, mergeMaterial(channels.map(([, material]) => material))] as const];
};

/** What an agent has said in a task up to the event `seq`: the end of each channel, and the chunks that are withheld. */
export class SentOutput {
  constructor(
    readonly seq = 1,
    private readonly ends = new Map<string, string>(),
    readonly withheld: readonly ArtifactChange[] = [],
    private readonly withheldLength = 0,
  ) {}

  /** Roughly, in channels' ends. */
  get size(): number {
    return 1 + this.ends.size + Math.ceil(this.withheldLength / END_LENGTH);
  }

  /** Where `output` meets what went before it. */
  joinsOf(output: Output): ChunkJoin[] {
    return channelsWithAll(output).flatMap(([channel, { content }]) => {
      const before = this.ends.get(channel);
      return before && content.length > 0 ? { before, after: startOf(plainText(content.join(''))) } : [];
    });
  }

  /** How the output's own channel would end with it, and how everything would. */
  endsWith(output: Output): string[] {
    const ends = channelsWithAll(output).map(([channel, material]) => endWith(this.ends, channel, material));
    return [...new Set(ends)];
  }

  /** `events` are the agent's, and the server's that release chunks or drop them with the answer that they are of. */
  after(events: SaidEvent[], seq: number): SentOutput {
    const ends = new Map(this.ends);
    let [withheld, length] = [[...this.withheld], this.withheldLength];
    for (const event of events) {
      if (event.author === 'server') {
        const released = new Set(event.artifacts?.map(({ artifact }) => artifact.artifactId));
        const isDropped = event.aside?.kind === 'edited' || event.aside?.kind === 'declined';
        withheld = withheld.filter(({ artifact }) => !isDropped && !released.has(artifact.artifactId));
        if (withheld.length === 0) length = 0;
        continue;
      }
      if (event.withheld?.artifacts) length += JSON.stringify(event.withheld.artifacts).length;
      withheld.push(...(event.withheld?.artifacts ?? []));
      const parts = (event.message ?? event.withheld?.message)?.parts;
      const artifacts = (event.artifacts ?? event.withheld?.artifacts)?.map((change) => change.artifact);
      for (const [channel, material] of channelsWithAll({ parts, artifacts })) {
        ends.set(channel, endWith(ends, channel, material));
      }
    }
    return new SentOutput(seq, ends, withheld, length);
  }
}

function endWith(ends: Map<string, string>, channel: string, { content }: Material): string {
  return endOf((ends.get(channel) ?? '') + plainText(content.join('')));
}

/** It remembers what it has read of each task, so each event is read once. */
@Injectable()
export class SentOutputRepository {
  private readonly known = new LRUCache<string, SentOutput>({ maxSize: 10_000, sizeCalculation: (sent) => sent.size });

  constructor(private readonly database: Database) {}

  async asOf(taskId: string, lastSeq: number): Promise<SentOutput> {
    const known = this.known.get(taskId) ?? new SentOutput();
    if (known.seq >= lastSeq) return known;
    const events = await this.database.query<SaidEvent>(
      `SELECT author, message, artifacts, withheld, CASE WHEN author = 'server' THEN aside END AS aside FROM task_events
       WHERE task_id = $1 AND seq > $2 AND seq <= $3 AND (author = 'agent' OR (author = 'server' AND state IS NULL))
       ORDER BY seq`,
      [taskId, known.seq, lastSeq],
    );
    const sent = known.after(events, lastSeq);
    this.known.set(taskId, sent);
    return sent;
  }
}
