import { Injectable } from '@nestjs/common';
import { Database, Grouper, type Queryable } from '#database';
import { DomainError } from '../../common/index.js';
import { InboxActivity } from '../inbox-activity.js';
import { ChangesRepository, type ChangeTarget } from './changes.repository.js';
import type { Drafts } from './drafts.js';

/** Writes rows that commit with a change or not at all, such as its audit entry. It is skipped for a refusal. */
export type AlongWith<Result> = (transaction: Queryable, result: Result) => Promise<void>;

interface Change extends ChangeTarget {
  decide(drafts: Drafts): unknown;
  alongWith?(transaction: Queryable, result: unknown): Promise<void>;
}

type Tried = { result: unknown } | { refusal: DomainError };

/** The one way to change a task or an item that exists. Changes that arrive together share a transaction. */
@Injectable()
export class TaskChanges {
  private readonly groups = new Grouper((changes: Change[]) => this.commit(changes));

  constructor(
    private readonly database: Database,
    private readonly rows: ChangesRepository,
    private readonly activity: InboxActivity,
  ) {}

  /**
   * Runs `decide` with the target locked, and resolves with its result after the commit. `decide` may run again after
   * a rollback. It refuses by throwing a `DomainError` before it has changed anything.
   */
  async apply<Result>(
    target: ChangeTarget,
    decide: (drafts: Drafts) => Result,
    alongWith?: AlongWith<Result>,
  ): Promise<Result> {
    const tried = await this.groups.run(target.agentId, { ...target, decide, alongWith });
    if ('refusal' in tried) throw tried.refusal;
    return tried.result as Result;
  }

  /** The same in the caller's transaction, for a change that finishes no task. Agents must be locked before it. */
  async applyIn(transaction: Queryable, target: ChangeTarget, decide: (drafts: Drafts) => void): Promise<void> {
    const drafts = await this.rows.lock(transaction, [target]);
    decide(drafts);
    await this.rows.write(transaction, drafts);
  }

  private async commit(changes: Change[]): Promise<Tried[]> {
    const { drafts, results } = await this.database.transaction(async (transaction) => {
      const locked = await this.rows.lock(transaction, changes);
      const decided = changes.map((change) => tryChange(change, locked));
      await this.rows.write(transaction, locked);
      for (const [index, tried] of decided.entries()) {
        if ('result' in tried) await changes[index]?.alongWith?.(transaction, tried.result);
      }
      return { drafts: locked, results: decided };
    });
    for (const { row, ending } of drafts.tasks) {
      if (!ending) continue;
      const seconds = (drafts.now.getTime() - Date.parse(row.createdAt)) / 1000;
      const at = { agentId: row.agentId, workspaceId: row.agent.workspaceId };
      this.activity.emit('finished', { ...at, state: row.state, answered: ending.answered, seconds });
    }
    return results;
  }
}

function tryChange(change: Change, drafts: Drafts): Tried {
  try {
    return { result: change.decide(drafts) };
  } catch (error) {
    if (error instanceof DomainError) return { refusal: error };
    throw error;
  }
}
