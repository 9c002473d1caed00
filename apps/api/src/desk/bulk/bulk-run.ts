import type { Queryable } from '#database';
import { DomainError } from '../../common/index.js';
import type { AuditInstead } from '../interventions.service.js';
import type { BulkProblem } from './bulk.dto.js';
import type { Target } from './bulk.repository.js';

/** With the search before it, within the 30 s that the client library waits. */
const WORK_MS = 20_000;

export interface Move {
  make(target: Target, entry: AuditInstead): Promise<unknown>;
  /** How many are made together, and so share a commit. */
  together: number;
  /** Whether a refusal would meet all the others too. */
  stopsAll(refusal: DomainError): boolean;
}

const NO_ENTRY: AuditInstead = () => Promise.resolve();

/** One call's moves. They have one entry in the audit log, which commits with the first of them. */
export class BulkRun {
  count = 0;
  isLogged = false;
  readonly problems: BulkProblem[] = [];
  /** The refusal that ended the run. */
  stoppedBy: DomainError | undefined;

  constructor(
    private readonly move: Move,
    private readonly entry: AuditInstead,
  ) {}

  /** Returns whether it came to the end. */
  async through(targets: Target[]): Promise<boolean> {
    const deadline = Date.now() + WORK_MS;
    const left = [...targets];
    while (left.length > 0 && !this.stoppedBy && Date.now() < deadline) {
      const entry = this.isLogged ? NO_ENTRY : (transaction: Queryable) => this.log(transaction);
      const next = left.splice(0, this.isLogged ? this.move.together : 1);
      const tried = await Promise.allSettled(next.map((target) => this.make(target, entry)));
      for (const result of tried) if (result.status === 'rejected') throw result.reason;
    }
    return left.length === 0 && !this.stoppedBy;
  }

  private async log(transaction: Queryable): Promise<void> {
    await this.entry(transaction);
    this.isLogged = true;
  }

  private async make(target: Target, entry: AuditInstead): Promise<void> {
    try {
      await this.move.make(target, entry);
      this.count++;
    } catch (error) {
      if (!(error instanceof DomainError)) throw error;
      if (this.move.stopsAll(error)) this.stoppedBy = error;
      else this.problems.push({ taskId: target.taskId, code: error.reason, message: error.message });
    }
  }
}
