import { Injectable } from '@nestjs/common';
import { Database, Grouper, onlyRow, type Queryable } from '#database';
import { LIMITS } from '#protocol';
import type { StoredMessage } from '../../tasks/index.js';
import { OPEN_TASK_BYTES } from '../changing/task-draft.js';
import type { IncomingRow } from './incoming-row.js';

const ACCEPT_MESSAGES = {
  name: 'accept-messages',
  text: 'SELECT n, verdict, decided_at AS "decidedAt", detail FROM accept_messages($1, $2)',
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

type Job = IncomingRow & { depth: Depth };

@Injectable()
export class AcceptRepository {
  private readonly groups = new Grouper((jobs: Job[]) => this.runAll(this.database, jobs));

  constructor(private readonly database: Database) {}

  /** Without a transaction it resolves after a commit, which it shares with whatever else arrived meanwhile. */
  async run(depth: Depth, row: IncomingRow, transaction?: Queryable): Promise<Verdict> {
    const job = { ...row, depth };
    return transaction ? onlyRow(await this.runAll(transaction, [job])) : this.groups.run(row.agent_id, job);
  }

  async carryOver(transaction: Queryable, failedTaskId: string, resentSeq: number, resentAs: string): Promise<void> {
    await transaction.query('SELECT carry_over($1, $2, $3)', [failedTaskId, resentSeq, resentAs]);
  }

  private async runAll(database: Queryable, jobs: Job[]): Promise<Verdict[]> {
    const batch = JSON.stringify(jobs.map((job, n) => ({ n, ...job })));
    const rows = await database.query<Verdict & { n: number }>(ACCEPT_MESSAGES, [batch, BOUNDS]);
    return rows.sort((a, b) => a.n - b.n);
  }
}
