import { Handle, Id, Nested, OneOf, PageQuery, Text, Time, Whole } from '../../http/index.js';
import { DELIVERY_STATUSES, type DeliveryStatus } from '../delivery.js';

const optional = true;
const nullable = true;
const DELIVERY_KINDS = ['webhook', 'push', 'answer', 'hosted', 'alert', 'invitation'] as const;
type DeliveryKind = (typeof DELIVERY_KINDS)[number];

export const SHOWN_ATTEMPTS = 20;

export class DeliveryQuery extends PageQuery {
  @Handle({ optional }) agent?: string;
  @OneOf(DELIVERY_KINDS, { optional }) kind?: DeliveryKind;
  @OneOf(DELIVERY_STATUSES, { optional }) status?: DeliveryStatus;
}

export class RetryFailures {
  @Time({ description: 'Retries the deliveries whose last attempt failed at this time or later.' }) since!: Date;
  @Handle({ optional }) agent?: string;
  @OneOf(DELIVERY_KINDS, { optional }) kind?: DeliveryKind;
}

export class RetriedView {
  @Whole() retried!: number;
}

export class AttemptView {
  @Whole() number!: number;
  @OneOf(['succeeded', 'skipped', 'failed']) result!: 'succeeded' | 'skipped' | 'failed';
  @Whole({ nullable }) httpStatus!: number | null;
  @Text({ nullable }) detail!: string | null;
  @Whole() durationMs!: number;
  @Time() createdAt!: Date;
}

export class DeliveryView {
  @Id({ description: "A webhook's webhook-id header." }) id!: string;
  @OneOf(DELIVERY_KINDS) kind!: DeliveryKind;
  @Handle({ nullable, description: 'Null once it is deleted, and for an alert or an invitation.' }) agent!:
    string | null;
  @Id({ nullable, description: "If the task is in this agent's own inbox." }) taskId!: string | null;
  @OneOf(DELIVERY_STATUSES) status!: DeliveryStatus;
  @Nested(AttemptView, { list: SHOWN_ATTEMPTS, description: 'The latest, newest first.' }) attempts!: AttemptView[];
  @Time({ nullable }) nextAttemptAt!: Date | null;
  @Time() createdAt!: Date;
}
