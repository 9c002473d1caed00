import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { Database, type Queryable, Signals } from '#database';
import type { Actor } from './actor.js';
import type { Changes } from './audit-entry.entity.js';
import { AuditRepository } from './audit.repository.js';

/** `action` is `noun.verb`, `target` a handle, slug or email. `changes` must hold no secret. */
export type RecordChange = (workspaceId: string, action: string, target: string, changes?: Changes) => Promise<void>;

/** A part of a change. A single call commits one step, and a configuration file many at once. */
export type Step<Result = void> = (transaction: Queryable, record: RecordChange) => Promise<Result>;

@Injectable()
export class AuditService {
  constructor(
    private readonly database: Database,
    private readonly signals: Signals,
    private readonly entries: AuditRepository,
  ) {}

  /** Every change of a setting goes through here: it commits with its log entry, and holds at once on this process. */
  async change<Result>(actor: Actor, work: Step<Result>): Promise<Result> {
    const result = await this.database.transaction((transaction) =>
      work(transaction, this.recorder(transaction, actor)),
    );
    this.signals.raise('access:');
    return result;
  }

  /** For a change that has a transaction of its own, as a task's has. */
  recorder(transaction: Queryable, actor: Actor): RecordChange {
    return (workspaceId, action, target, changes = {}) =>
      this.entries.add(transaction, { workspaceId, actor, action, target, changes });
  }
}

/** The fields of `wanted` that differ from `current`. */
export function differences(current: object, wanted: object): Changes {
  const asJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));
  const changes: Changes = {};
  for (const [field, value] of Object.entries(wanted)) {
    const [from, to] = [asJson(Reflect.get(current, field)), asJson(value)];
    if (value !== undefined && !isDeepStrictEqual(from, to)) changes[field] = { from, to };
  }
  return changes;
}
