/** For one call to a receiver. */
export const ATTEMPT_SECONDS = 15;

export const DELIVERY_STATUSES = ['pending', 'succeeded', 'skipped', 'failed'] as const;
export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];

/** Work that was committed together with the change that caused it. */
export interface Delivery<Payload = unknown> {
  id: string;
  workspaceId: string;
  agentId: string;
  taskId: string | null;
  kind: string;
  payload: Payload;
  /** How many were made before this one. */
  attempts: number;
  createdAt: Date;
}

/** An alert or a mail, whose row names no agent. */
export type DeliveryWithoutAgent<Payload> = Pick<Delivery<Payload>, 'id' | 'payload' | 'attempts' | 'createdAt'>;

export interface AttemptOutcome {
  /** `skipped`: no longer needed. `failed`: no retry would help. */
  result: 'succeeded' | 'skipped' | 'retry' | 'failed';
  httpStatus?: number;
  /** Shown to operators, so it holds no credential. */
  detail?: string;
  retryAfterSeconds?: number;
  /** For a delivery that finds its task only when it runs. */
  taskId?: string;
}

/** For a delivery without an agent, whose row in the log would not say whom it was for. */
export function withRecipient(recipient: string, outcome: AttemptOutcome): AttemptOutcome {
  return { ...outcome, detail: `To ${recipient}: ${outcome.detail ?? 'Delivered.'}` };
}

export interface DeliveryHandler<Payload = unknown> {
  readonly kind: string;
  /**
   * A queue of its own, which in the database costs a connection. Or, for a kind that is rare and that a person waits
   * for, the front of another kind's. A kind that calls nothing but the database needs none: the relay attempts it.
   */
  readonly queue?: { concurrency: number } | { of: string };
  /** Seconds to wait after the given failed attempt, counted from 1, or undefined to give up. */
  retryDelay(attempt: number): number | undefined;
  /** Who is called, for a kind whose receivers can hang. One that does is held to a few attempts at a time. */
  receiverOf?(delivery: Delivery<Payload>): string;
  /**
   * For a kind whose failed deliveries stay as they are when a person retries them, because new ones do their work.
   * Returns for how many of the tasks that happens.
   */
  replace?(taskIds: string[]): Promise<number>;
  /** May run more than once for one attempt. `stopping` aborts when the server stops. */
  deliver(delivery: Delivery<Payload>, stopping: AbortSignal): Promise<AttemptOutcome>;
}
