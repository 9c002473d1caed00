import type { Fault, ItemKind, PersonsDecision } from '#protocol';
import { CLOSED_ITEM_STATES, type HoldReason, type ItemState } from '../../common/index.js';

/** `round` is the event that logs the decision, which tells it from an earlier one in the same words. */
export type StoredDecision = PersonsDecision & { round: number };

export interface LockedItem {
  id: string;
  agentId: string;
  taskId: string;
  eventSeq: number;
  kind: ItemKind;
  state: ItemState;
  heldFor: HoldReason | null;
  /** The event that it is held with. A person who has not read that far cannot decide on it. */
  heldSeq: number | null;
  /** Of a message that needs one. */
  approval: 'awaited' | 'given' | null;
  person: StoredDecision | null;
  attempt: number;
  leaseToken: string | null;
  leaseSeconds: number | null;
  /** Identifies the call that ended its latest lease, if that was a reply, an ack or a question. */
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

/** A locked inbox item. `transitions/` holds the rules, and nothing is written until its group commits. */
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

  get awaitsApproval(): boolean {
    return this.row.approval === 'awaited';
  }

  /** Still true after the lease runs out, until somebody leases the item again. */
  isLeasedWith(leaseToken: string): boolean {
    return this.row.state !== 'done' && this.row.outcome === null && this.row.leaseToken === leaseToken;
  }

  leaseEndedWith(leaseToken: string, outcome: string): boolean {
    return this.row.leaseToken === leaseToken && this.row.outcome === outcome;
  }

  /** `dueInSeconds` is when a lease or a delay runs out. */
  move(state: ItemState, dueInSeconds?: number): void {
    this.row.state = state;
    this.row.heldFor = null;
    this.row.heldSeq = null;
    this.row.overdue = false;
    this.dueInSeconds = dueInSeconds;
    this.changed = true;
  }

  hold(reason: HoldReason, heldSeq: number): void {
    this.move('held');
    this.row.heldFor = reason;
    this.row.heldSeq = heldSeq;
  }

  approve(): void {
    this.row.approval = 'given';
    this.move('queued');
  }

  /** Sets what the agent is told of a person's decision. */
  decide(person: StoredDecision | null): void {
    this.row.person = person;
    this.changed = true;
  }

  endLease(): void {
    this.row.leaseToken = null;
    this.changed = true;
  }

  setAttempt(attempt: number): void {
    this.row.attempt = attempt;
    this.changed = true;
  }

  /** The token stays, so that the same call again is known, but can do nothing else. */
  endLeaseWith(outcome: string): void {
    this.row.outcome = outcome;
    this.changed = true;
  }

  close(): void {
    this.move('done');
  }

  toWrite(): object {
    const { id, state, heldFor, heldSeq, approval, person, attempt, leaseToken, outcome } = this.row;
    const held = { heldFor, heldSeq, approval, person: person && JSON.stringify(person) };
    return { id, state, ...held, attempt, leaseToken, outcome, dueInSeconds: this.dueInSeconds };
  }
}
