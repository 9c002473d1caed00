import type { Queryable } from '#database';
import type { Principal } from '../access/index.js';
import type { RecordChange, Step } from '../audit/index.js';
import { DomainError, invalidFields } from '../common/index.js';
import type { Workspace } from '../workspaces/index.js';
import type { ConfigOutcome } from './config.dto.js';
import { within } from './entry.js';

/** A refusal of a single call, moved to its place in the file. */
function placed(path: string, { kind, reason, message, extra }: DomainError): DomainError {
  if (kind === 'invalid' && extra.fields) {
    return invalidFields(extra.fields.map(({ field, description }) => ({ field: within(path, field), description })));
  }
  const fields = [{ field: path, description: `is refused: ${message.replace(/\.$/, '')}` }];
  return new DomainError(kind, reason, `${path} is refused: ${message}`, { ...extra, fields });
}

/** Ends a pass that only looks, at the first thing that it would change. */
export class WouldChange extends Error {}

/** One pass of a file over a workspace, in one transaction, and what has come of it. */
export class Run {
  readonly outcome: ConfigOutcome = { changes: [], notes: [], secrets: [] };

  constructor(
    readonly who: Principal,
    readonly workspace: Workspace,
    readonly transaction: Queryable,
    private readonly prunes: boolean,
    /** Without it, the pass only looks. */
    private readonly record?: RecordChange,
  ) {}

  /** `path` is the place in the file that a refusal is about. */
  async take<Result>(path: string, step: () => Step<Result>): Promise<Result> {
    const log = this.record;
    if (!log) throw new WouldChange();
    const record: RecordChange = (workspaceId, action, target, changes = {}) => {
      this.outcome.changes.push({ action, target, changes });
      return log(workspaceId, action, target, changes);
    };
    try {
      return await step()(this.transaction, record);
    } catch (error) {
      throw error instanceof DomainError ? placed(path, error) : error;
    }
  }

  /**
   * For what the workspace has and the file does not. `keptAs`, such as "paused", keeps it from being pruned: a file that
   * made it again would lift that stop.
   */
  async leftOver(section: string, called: string, deleting: Step<unknown>, keptAs?: string): Promise<void> {
    if (keptAs) this.outcome.notes.push(`The ${called} is not in the file. It is ${keptAs}, so pruning leaves it.`);
    else if (this.prunes) await this.take(section, () => deleting);
    else this.outcome.notes.push(`The ${called} is not in the file. Only pruning deletes it.`);
  }
}
