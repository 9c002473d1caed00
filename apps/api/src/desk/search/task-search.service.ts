import { Injectable } from '@nestjs/common';
import { artifactText, isId, normalizeHandle, normalizeText, partsText, TRUST_MARKS } from '#protocol';
import type { Agent } from '../../agents/index.js';
import { CURSOR_SHAPES, decodeCursor, type Page, toScannedPage } from '../../http/index.js';
import { STATE_NAMES, storedState } from '../../tasks/index.js';
import type { TaskQuery, TaskSummary } from '../operator-inbox.dto.js';
import { taskSummary } from '../threads/task-summary.js';
import { ThreadsRepository } from '../threads/threads.repository.js';
import { type Candidate, type Position, TaskSearchRepository } from './task-search.repository.js';

/** How far one call looks. Its cursor goes on from there, even if it found nothing. */
const SCAN_TASKS = 500;
const SCAN_BYTES = 4 * 1024 * 1024;

/** A caller, or else the handle that a deleted one had. */
type SenderFilter = { callerId: string | null } | { handle: string };

const folded = (text: string) => normalizeText(text).toLowerCase().replace(/\s+/g, ' ');

function positionIn(cursor: string | undefined): Position | undefined {
  const [time, id] = decodeCursor(cursor, CURSOR_SHAPES.timeAndId)?.split(' ') ?? [];
  return id === undefined ? undefined : { at: new Date(Number(time)), id };
}

/** The first candidates, up to the one that fills the budget. */
function withinBytes(candidates: Candidate[]): Candidate[] {
  let total = 0;
  const filling = candidates.findIndex(({ bytes }) => (total += bytes) > SCAN_BYTES);
  return filling === -1 ? candidates : candidates.slice(0, filling + 1);
}

@Injectable()
export class TaskSearchService {
  constructor(
    private readonly search: TaskSearchRepository,
    private readonly threads: ThreadsRepository,
  ) {}

  async list(agent: Agent, query: TaskQuery): Promise<Page<TaskSummary>> {
    const { q, limit } = query;
    const named = q && isId(q) ? await this.summaries(agent, [q]) : [];
    if (named.length > 0) return { items: named, nextCursor: null };

    const states = [...new Set(query.state ?? STATE_NAMES)].map(storedState);
    const trusts = query.trust ? [query.trust] : [...TRUST_MARKS];
    const sender = query.sender ? await this.senderFilter(agent, query.sender) : undefined;
    const before = positionIn(query.cursor);
    const reach = q || sender ? SCAN_TASKS : limit;
    const read =
      sender && 'callerId' in sender
        ? await this.search.ofCaller(agent.id, sender.callerId, before, reach + 1)
        : await this.search.newest(agent.id, states, trusts, before, reach + 1);

    const scanned = q ? withinBytes(read.slice(0, reach)) : read.slice(0, reach);
    const fitting = scanned.filter(
      ({ state, trust, handle }) =>
        states.includes(state) &&
        trusts.includes(trust) &&
        (!sender || 'callerId' in sender || handle === sender.handle),
    );
    const found = q ? await this.holding(fitting, q) : fitting;
    const { items, nextCursor } = toScannedPage(
      { read, scanned, found },
      limit,
      ({ at, id }) => `${at.getTime()} ${id}`,
    );
    return {
      items: await this.summaries(
        agent,
        items.map(({ id }) => id),
      ),
      nextCursor,
    };
  }

  private async summaries(agent: Agent, ids: string[]): Promise<TaskSummary[]> {
    return (await this.threads.tasks(ids, agent.id)).map(taskSummary);
  }

  private async senderFilter(agent: Agent, typed: string): Promise<SenderFilter> {
    // An agent with that very handle is "@anonymous".
    if (typed.toLowerCase() === 'anonymous') return { callerId: null };
    const name = normalizeHandle(typed);
    const callerId = isId(name) ? name : await this.search.callerNamed(name, agent.workspaceId);
    return callerId === undefined ? { handle: name } : { callerId };
  }

  /** Matched here, because the database cannot read JSON that holds U+0000, and folds case by its locale. */
  private async holding(candidates: Candidate[], text: string): Promise<Candidate[]> {
    const texts = new Map<string, string>();
    for (const { taskId, message, artifacts } of await this.search.content(candidates.map(({ id }) => id))) {
      // Chunks of a streamed artifact join without a gap.
      const chunks = (artifacts ?? []).map(
        ({ artifact, append }) => (append ? '' : '\n') + artifactText(artifact.parts),
      );
      const said = message ? `\n${partsText(message.parts)}` : '';
      texts.set(taskId, (texts.get(taskId) ?? '') + said + chunks.join(''));
    }
    const wanted = folded(text);
    return candidates.filter(({ id }) => folded(texts.get(id) ?? '').includes(wanted));
  }
}
