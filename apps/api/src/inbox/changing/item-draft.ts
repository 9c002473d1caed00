import type { Fault, ItemKind } from '#protocol';
import { CLOSED_ITEM_STATES, type HoldReason, type ItemState } from '../../tasks/index.js';

export interface LockedItem {
  id: string;
  agentId: string;
  taskId: string;
  eventSeq: number;
  kind: ItemKind;
  state: ItemState;
  heldFor: HoldReason | null;
  attempt: number;
  leaseToken: string | null;
  leaseSeconds: number | null;
  outcome: string | null;
  /** Its lease or its delay has run out. */
  overdue: boolean;
  /** Whether its answerer has failed on it. */
  hasFailed: boolean;
  /** Whether another item has succeeded since then. */
  othersSucceeded: boolean;
  /** Whether it has been failing for too long. */
  isOutOfTime: boolean;
  /** Of its agent. */
  failing: boolean;
  paused: boolean;
  maxAttempts: number;
}

export interface FaultNote {
  fault: Fault;
  reason: string;
  detail: string;
  retryAfterSeconds?: number;
}

/** A locked inbox item. `transitions.ts` holds the rules, and nothing is written until its group commits. */
export class ItemDraft {
  changed = false;
  /** What became of this attempt, as far as the agent's health goes. `forgiven` wipes out its failures. */
  health: FaultNote | 'succeeded' | 'forgiven' | undefined;
  private dueInSeconds: number | undefined;

  constructor(readonly row: LockedItem) {}

  get isOpen(): boolean {
    return !CLOSED_ITEM_STATES.includes(this.row.state);
  }

  get hasAttemptsLeft(): boolean {
    return this.row.attempt < this.row.maxAttempts;
  }

  /** Still true after the lease runs out, until somebody leases the item again. */
  isHeldWith(leaseToken: string): boolean {
    return this.row.state !== 'done' && this.row.leaseToken === leaseToken;
  }

  wasClosedBy(leaseToken: string, outcome: string): boolean {
    return this.row.leaseToken === leaseToken && this.row.outcome === outcome;
  }

  /** `dueInSeconds` is when a lease or a delay runs out. */
  move(state: ItemState, dueInSeconds?: number): void {
    this.row.state = state;
    this.row.heldFor = null;
    this.row.overdue = false;
    this.dueInSeconds = dueInSeconds;
    this.changed = true;
  }

  hold(reason: HoldReason): void {
    this.move('held');
    this.row.heldFor = reason;
  }

  endLease(): void {
    this.row.leaseToken = null;
    this.changed = true;
  }

  setAttempt(attempt: number): void {
    this.row.attempt = attempt;
    this.changed = true;
  }

  /** `outcome` identifies the call that closed it, so that the same call again is known. */
  close(outcome?: string): void {
    this.row.outcome = outcome ?? null;
    this.move('done');
  }

  toWrite(): object {
    const { id, state, heldFor, attempt, leaseToken, outcome } = this.row;
    return { id, state, heldFor, attempt, leaseToken, outcome, dueInSeconds: this.dueInSeconds };
  }
}
