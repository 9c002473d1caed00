import { Injectable } from '@nestjs/common';
import { isId, normalizeHandle } from '#protocol';
import { type Agent, ANONYMOUS } from '../../agents/index.js';
import { decodeTimedCursor, encodeCursor, type Page, type TimedPlace, timedPosition } from '../../http/index.js';
import type { TaskQuery, TaskSummary } from '../operator-inbox.dto.js';
import { taskSummary } from '../threads/task-summary.js';
import { ThreadsRepository } from '../threads/threads.repository.js';
import { type SenderFilter, type TaskFilter, taskFilter } from './task-filter.js';
import { type Candidate, TaskSearchRepository } from './task-search.repository.js';
import { TaskTextsRepository, withinBytes } from './task-texts.repository.js';

/** How far one call looks, in order and then by the index. Its cursor goes on from there, even if it found nothing. */
const SCAN_TASKS = 500;
const SCAN_BYTES = 4 * 1024 * 1024;

/** One call's search so far. */
interface Sifting {
  filter: TaskFilter;
  limit: number;
  found: Candidate[];
  bytesLeft: number;
}

const isOver = ({ found, limit, bytesLeft }: Sifting) => found.length > limit || bytesLeft < 0;

@Injectable()
export class TaskSearchService {
  constructor(
    private readonly search: TaskSearchRepository,
    private readonly texts: TaskTextsRepository,
    private readonly threads: ThreadsRepository,
  ) {}

  async list(agent: Agent, query: TaskQuery): Promise<Page<TaskSummary>> {
    const { q, sender, heldFor, limit } = query;
    const named = q && isId(q) ? await this.summaries(agent, [{ id: q }]) : [];
    if (named.length > 0) return { items: named, nextCursor: null };

    const filter = taskFilter(agent.id, query, sender ? await this.senderFilter(agent, sender) : {});
    const sifting: Sifting = { filter, limit, found: [], bytesLeft: SCAN_BYTES };
    const reach = q || sender || heldFor ? SCAN_TASKS : limit + 1;
    // The index gives its matches in no order, so a common word is found sooner by looking at the newest tasks.
    const next = await this.search.inOrder(filter, decodeTimedCursor(query.cursor), reach + 1);
    let reached = await this.sift(sifting, next, reach);
    if (reached && !isOver(sifting)) {
      const further = await this.search.fromIndex(filter, reached, reach + 1);
      if (further) reached = await this.sift(sifting, further, reach);
    }

    const { found } = sifting;
    const last = found.length > limit ? found[limit - 1] : reached;
    return {
      items: await this.summaries(agent, found.slice(0, limit)),
      nextCursor: last ? encodeCursor(timedPosition(last.at, last.id)) : null,
    };
  }

  /** Adds those of the first `reach` candidates that match. Returns how far it came, unless that is the list's end. */
  private async sift(sifting: Sifting, candidates: Candidate[], reach: number): Promise<TimedPlace | undefined> {
    const { filter, limit, found } = sifting;
    const unread = candidates.slice(0, reach).filter((task) => !task.ruledOut && filter.fits(task));
    // Mostly they all match, so it starts with no more than a page.
    for (let count = limit + 1 - found.length; unread.length > 0; count *= 4) {
      const read = unread.splice(
        0,
        filter.says ? withinBytes(unread.slice(0, count), sifting.bytesLeft).length : count,
      );
      if (filter.says) sifting.bytesLeft -= read.reduce((sum, { bytes }) => sum + bytes, 0);
      found.push(...(filter.says ? (await this.texts.withText(read)).filter(filter.says) : read));
      if (isOver(sifting) && unread.length > 0) return read.at(-1);
    }
    return candidates.length > reach ? candidates[reach - 1] : undefined;
  }

  private async summaries(agent: Agent, tasks: { id: string }[]): Promise<TaskSummary[]> {
    const ids = tasks.map(({ id }) => id);
    return (await this.threads.tasks(ids, agent.id)).map(taskSummary);
  }

  private async senderFilter(agent: Agent, typed: string): Promise<SenderFilter> {
    // An agent with that very handle is "@anonymous".
    if (typed.toLowerCase() === ANONYMOUS) return { callerId: null };
    const name = normalizeHandle(typed);
    const caller = isId(name) ? { id: name } : await this.search.callerNamed(name, agent.workspaceId);
    if (caller) return caller.id === null ? { handle: name } : { callerId: caller.id };
    return name === '' ? { handle: name } : { handlePart: name };
  }
}
