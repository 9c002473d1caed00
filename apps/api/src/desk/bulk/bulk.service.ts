import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import type { Principal } from '../../access/index.js';
import type { Agent } from '../../agents/index.js';
import { actorOf, AuditService } from '../../audit/index.js';
import { type DomainError, invalidField } from '../../common/index.js';
import { DeadItemsService } from '../dead-items/dead-items.service.js';
import { InterventionsService } from '../interventions.service.js';
import { bulkChanges, shortfallChanges } from './bulk-entries.js';
import { BulkRun, type Move } from './bulk-run.js';
import { type BulkProblem, type BulkRequest, type BulkResult, PROBLEMS_SHOWN } from './bulk.dto.js';
import { BulkRepository, type Target } from './bulk.repository.js';
import { ChoosingService } from './choosing.service.js';

const REJECTED = 'This task was rejected.';
const GROUP = 50;

/** The agent is paused, its inbox is full, or moderation is away. */
const isPassing = ({ kind }: DomainError) => kind === 'unavailable' || kind === 'rate-limited';

const skips = (problems: BulkProblem[]) => ({ skipped: problems.length, problems: problems.slice(0, PROBLEMS_SHOWN) });

/** Makes an operator's single moves, for many tasks. */
@Injectable()
export class BulkService {
  constructor(
    private readonly choosing: ChoosingService,
    private readonly rows: BulkRepository,
    private readonly interventions: InterventionsService,
    private readonly deadItems: DeadItemsService,
    private readonly audit: AuditService,
    private readonly database: Database,
  ) {}

  async perform(who: Principal, agent: Agent, request: BulkRequest): Promise<BulkResult> {
    const { action, text, dryRun } = request;
    if (text !== undefined && action !== 'reject') throw invalidField('text', 'goes only with the action "reject"');
    if (text?.trim() === '') throw invalidField('text', 'must not be empty');
    const asOf = await this.rows.timeOfLook(request.asOf);
    const { targets, misfits, nextCursor } = await this.choosing.choose(agent, request, asOf);
    if (dryRun) return { count: targets.length, ...skips(misfits), more: nextCursor !== null, nextCursor, asOf };

    const { run, isComplete } = await this.run(who, agent, request, targets);
    if (run.stoppedBy && run.count === 0) throw run.stoppedBy;
    return {
      count: run.count,
      ...skips([...run.problems, ...misfits]),
      more: !isComplete || nextCursor !== null,
      // What is done no longer fits, so a run that stopped short goes on from where it began.
      nextCursor: isComplete ? nextCursor : (request.cursor ?? null),
      asOf,
    };
  }

  private async run(who: Principal, agent: Agent, request: BulkRequest, targets: Target[]) {
    const [actor, action] = [actorOf(who), `task.bulk-${request.action}`];
    const run = new BulkRun(this.moveOf(who, agent, request), (transaction) =>
      this.audit.recorder(transaction, actor)(agent.workspaceId, action, agent.handle, bulkChanges(request, targets)),
    );
    try {
      return { run, isComplete: await run.through(targets) };
    } finally {
      if (run.isLogged && run.count < targets.length) {
        const changes = shortfallChanges(request.action, targets.length, run.count);
        await this.audit.recorder(this.database, actor)(agent.workspaceId, action, agent.handle, changes);
      }
    }
  }

  private moveOf(who: Principal, agent: Agent, { action, text = REJECTED }: BulkRequest): Move {
    switch (action) {
      case 'reject':
        return {
          make: ({ taskId, seenSeq }, entry) =>
            this.interventions.reply(who, agent, taskId, { text, state: 'rejected', seenSeq }, entry),
          together: GROUP,
          // They all get the same text.
          stopsAll: (refusal) => isPassing(refusal) || refusal.kind === 'blocked',
        };
      case 'approve':
        return {
          make: ({ taskId, seenSeq }, entry) => this.interventions.approve(who, agent, taskId, { seenSeq }, entry),
          together: GROUP,
          stopsAll: isPassing,
        };
      case 'resend':
      case 'dismiss':
        // Each has a transaction of its own, and new tasks keep the old ones' order.
        return {
          make: ({ itemId = '' }, entry) => this.deadItems[action](who, agent, itemId, entry),
          together: 1,
          stopsAll: isPassing,
        };
    }
  }
}
