import { Injectable } from '@nestjs/common';
import { normalizeHandle } from '#protocol';
import type { Agent } from '../../agents/index.js';
import { invalidField, OPEN_TASK_STATES, stateName, type StateName } from '../../common/index.js';
import { nothingToApprove } from '../../inbox/index.js';
import { TaskSearchService } from '../search/task-search.service.js';
import type { TaskSender } from '../senders.js';
import type { BulkAction, BulkFilter, BulkProblem, BulkRequest } from './bulk.dto.js';
import { BulkRepository, type Target } from './bulk.repository.js';

const PAGE = 200;
const MOST_DONE = 1000;
const MOST_COUNTED = 10_000;
const SEARCH_MS = 5000;

const OPEN = OPEN_TASK_STATES.map(stateName);
const NOT_HELD = nothingToApprove();
const NOT_FAILED = { code: 'NOTHING_FAILED', message: 'The agent has no failed item of this task.' };

/** The states in which an action can fit a task, and what is said of a task that is named and does not fit. */
const FITS: Record<BulkAction, { states: StateName[]; otherwise: Omit<BulkProblem, 'taskId'> }> = {
  reject: {
    states: OPEN,
    otherwise: { code: 'NOT_OPEN', message: 'The agent has no such open task.' },
  },
  approve: {
    states: OPEN,
    otherwise: { code: NOT_HELD.reason, message: NOT_HELD.message },
  },
  resend: { states: ['failed'], otherwise: NOT_FAILED },
  dismiss: { states: ['failed'], otherwise: NOT_FAILED },
};

export interface Choice {
  targets: Target[];
  /** Tasks that were named, and that the action does not fit. */
  misfits: BulkProblem[];
  nextCursor: string | null;
}

function assertNarrows(filter: BulkFilter): void {
  const given = Object.entries(filter).filter(([field, value]) => value !== undefined && field !== 'verbatim');
  if (given.length === 0) throw invalidField('filter', 'is empty. To take every task, name their states');
  for (const [field, value] of given) {
    if (Array.isArray(value) && value.length === 0) throw invalidField(`filter.${field}`, 'must not be empty');
  }
}

/** The list also takes a part of a handle. Here a name that is cut short must not hit all who share its letters. */
function isExactly({ kind, id, handle, email }: TaskSender, typed: string | undefined): boolean {
  if (typed === undefined) return true;
  return kind === 'anonymous' ? typed.toLowerCase() === kind : [id, handle, email].includes(normalizeHandle(typed));
}

/** Finds all that a bulk call will touch before it touches any, so that it never meets its own results. */
@Injectable()
export class ChoosingService {
  constructor(
    private readonly search: TaskSearchService,
    private readonly rows: BulkRepository,
  ) {}

  choose(agent: Agent, request: BulkRequest, asOf: Date): Promise<Choice> {
    const { ids, filter } = request;
    if (ids && !filter) return this.named(agent, request, [...new Set(ids)], asOf);
    if (filter && !ids) return this.matching(agent, request, filter, asOf);
    throw invalidField('ids', ids ? 'cannot go with filter' : 'or filter is required');
  }

  private async named(agent: Agent, request: BulkRequest, ids: string[], asOf: Date): Promise<Choice> {
    const { action } = request;
    const { code, message: why } = FITS[action].otherwise;
    const message = request.asOf ? `${why} What came after asOf does not count.` : why;
    const targets = await this.rows.targets(action, agent.id, ids, asOf);
    const fitting = new Set(targets.map(({ taskId }) => taskId));
    const misfits = ids.filter((id) => !fitting.has(id)).map((taskId) => ({ taskId, code, message }));
    return { targets, misfits, nextCursor: null };
  }

  private async matching(agent: Agent, request: BulkRequest, filter: BulkFilter, asOf: Date): Promise<Choice> {
    assertNarrows(filter);
    const { action, dryRun } = request;
    const state = FITS[action].states.filter((name) => filter.state?.includes(name) ?? true);
    const targets: Target[] = [];
    if (state.length === 0) return { targets, misfits: [], nextCursor: null };

    const deadline = Date.now() + SEARCH_MS;
    const most = dryRun ? MOST_COUNTED : MOST_DONE;
    let { cursor } = request;
    do {
      const limit = Math.min(PAGE, most - targets.length);
      const page = await this.search.list(agent, Object.assign({}, filter, { state, cursor, limit }));
      const ids = page.items.filter(({ from }) => isExactly(from, filter.sender)).map(({ id }) => id);
      targets.push(...(await this.rows.targets(action, agent.id, ids, asOf)));
      cursor = page.nextCursor ?? undefined;
    } while (cursor && targets.length < most && Date.now() < deadline);
    // The list is newest first, and the agent should get them as they came.
    return { targets: targets.reverse(), misfits: [], nextCursor: cursor ?? null };
  }
}
