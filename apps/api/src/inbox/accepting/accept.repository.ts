import { Injectable } from '@nestjs/common';
import { Database, Grouper, onlyRow, type Queryable } from '#database';
import { LIMITS } from '#protocol';
import type { StoredMessage } from '../../tasks/index.js';
import { OPEN_TASK_BYTES } from '../changing/task-draft.js';
import { leaseForEach, type LeaseWish, readLeased } from '../leasing/items.repository.js';
import { SleepingPolls } from '../leasing/sleeping-polls.js';
import type { IncomingRow } from './incoming-row.js';

const ACCEPT_MESSAGES = {
  name: 'accept-messages',
  // The halves run in order, so the leases see the new items. A row without a verdict is a leased item.
  text: `SELECT n, verdict, decided_at AS "decidedAt", detail FROM accept_messages($1, $2)
    UNION ALL SELECT NULL, NULL, NULL, * FROM (${leaseForEach('$3')}) leased`,
};

const BOUNDS = JSON.stringify({
  taskBytes: OPEN_TASK_BYTES,
  taskMessages: LIMITS.taskMessages,
  pushConfigs: LIMITS.pushConfigs,
  waitingOutside: LIMITS.waitingOutsideItems,
});

/** The stored message whose ID another has. */
export interface FirstMessage {
  taskId: string;
  contextId: string;
  seq: number;
  message: StoredMessage;
}

export type Verdict = { decidedAt: Date } & (
  | { verdict: 'accepted' }
  | { verdict: 'push-anonymous' | 'push-full' }
  | { verdict: 'repeat'; detail: FirstMessage }
  | { verdict: 'loop'; detail: { parentTaskId: string | null; maxHops: number } }
  | { verdict: 'hourly-limit' | 'sender-limit' | 'team-limit'; detail: number }
  | {
      verdict:
        'no-agent' | 'paused' | 'task-not-found' | 'task-finished' | 'other-context' | 'task-full' | 'inbox-full';
    }
);

/** How far a message is taken: `check` only decides, `count` also uses up the limits, and `store` does it all. */
export type Depth = 'check' | 'count' | 'store';

interface Job {
  depth: Depth;
  row: IncomingRow;
}

type Row = (Verdict & { n: number }) | { verdict: null; detail: unknown };

@Injectable()
export class AcceptRepository {
  private readonly groups = new Grouper((jobs: Job[]) => this.commit(jobs));

  constructor(
    private readonly database: Database,
    private readonly polls: SleepingPolls,
  ) {}

  /** Without a transaction it resolves after a commit, which it shares with whatever else arrived meanwhile. */
  async run(depth: Depth, row: IncomingRow, transaction?: Queryable): Promise<Verdict> {
    const job = { depth, row };
    if (!transaction) return this.groups.run(row.agent_id, job);
    return onlyRow((await this.runAll(transaction, [job], [])).verdicts);
  }

  async carryOver(transaction: Queryable, failedTaskId: string, resentSeq: number, resentAs: string): Promise<void> {
    await transaction.query('SELECT carry_over($1, $2, $3)', [failedTaskId, resentSeq, resentAs]);
  }

  private async commit(jobs: Job[]): Promise<Verdict[]> {
    const agentIds = new Set(jobs.filter(({ depth }) => depth === 'store').map(({ row }) => row.agent_id));
    return (await this.polls.serve(agentIds, (wishes) => this.runAll(this.database, jobs, wishes))).verdicts;
  }

  private async runAll(database: Queryable, jobs: Job[], wishes: LeaseWish[]) {
    const batch = JSON.stringify(jobs.map(({ depth, row }, n) => ({ n, depth, ...row })));
    const rows = await database.query<Row>(ACCEPT_MESSAGES, [batch, BOUNDS, JSON.stringify(wishes)]);
    return {
      verdicts: rows.filter((row) => row.verdict !== null).sort((a, b) => a.n - b.n),
      leased: rows.filter((row) => row.verdict === null).map(({ detail }) => readLeased(detail)),
    };
  }
}
