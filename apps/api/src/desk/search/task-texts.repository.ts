import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { artifactText, type Part, partsText } from '#protocol';
import type { TaskEvent } from '../../tasks/index.js';

interface Said {
  parts?: Part[];
  artifacts?: TaskEvent['artifacts'];
}

/** In JSON, a line break would put an "n" before the next word. */
function withoutEscapedSpace(part: Part): Part {
  if (part.data === undefined) return part;
  const json = JSON.stringify(part.data).replace(/(\\\\)|\\[bfnrt]|\\u[\da-f]{4}/g, (_, kept?: string) => kept ?? ' ');
  return { text: `\n${json}\n` };
}

function textOf(events: Said[]): string {
  const messages: string[] = [];
  const artifactTexts = new Map<string, string>();
  for (const { parts, artifacts } of events) {
    if (parts) messages.push(partsText(parts.map(withoutEscapedSpace)));
    for (const { artifact, append } of artifacts ?? []) {
      // Chunks of a streamed artifact join without a gap.
      const before = (artifactTexts.get(artifact.artifactId) ?? '') + (append ? '' : '\n');
      artifactTexts.set(artifact.artifactId, before + artifactText(artifact.parts.map(withoutEscapedSpace)));
    }
  }
  return [...messages, ...artifactTexts.values()].join('\n');
}

/** The first tasks, up to the one that fills the budget. */
export function withinBytes<Task extends { bytes: number }>(tasks: Task[], budget: number): Task[] {
  let total = 0;
  const filling = tasks.findIndex(({ bytes }) => (total += bytes) > budget);
  return filling === -1 ? tasks : tasks.slice(0, filling + 1);
}

@Injectable()
export class TaskTextsRepository {
  constructor(private readonly database: Database) {}

  /** Adds all that an operator can read in each thread. Joined here: the database cannot read JSON that holds U+0000. */
  async withText<Task extends { id: string }>(tasks: Task[]): Promise<(Task & { text: string })[]> {
    if (tasks.length === 0) return [];
    const events = await this.database.query<
      Pick<TaskEvent, 'message' | 'artifacts'> & { taskId: string; aside: Said | null }
    >(
      `SELECT e.* FROM unnest($1::uuid[]) wanted, LATERAL (
         SELECT task_id AS "taskId", message, artifacts, aside FROM task_events WHERE task_id = wanted ORDER BY seq) e`,
      [tasks.map(({ id }) => id)],
    );
    const threads = new Map<string, Said[]>(tasks.map(({ id }) => [id, []]));
    for (const { taskId, message, artifacts, aside } of events) {
      threads.get(taskId)?.push({ parts: message?.parts, artifacts }, aside ?? {});
    }
    return tasks.map((task) => ({ ...task, text: textOf(threads.get(task.id) ?? []) }));
  }
}
