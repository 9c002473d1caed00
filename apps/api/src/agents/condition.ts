import { Injectable } from '@nestjs/common';
import { Database, sqlList } from '#database';
import { type Fault, FAULTS } from '#protocol';
import { ANSWERABLE_ITEM_STATES, RETRYING_ITEM_STATES } from '../common/index.js';
import { Nested, OneOf, Text, Time } from '../http/index.js';

export class FailingView {
  @OneOf(FAULTS, { description: 'Whose fault its latest failure was.' }) fault!: Fault;
  @Text({ description: 'Such as HTTP_401 or EXIT_127.' }) reason!: string;
  @Text({ optional: true, description: 'In words, for operators only.' }) detail?: string;
  @Time() since!: Date;
  @Time({ nullable: true, description: 'Null if nothing is tried again by itself.' }) nextTryAt!: Date | null;
}

/** How an agent's work is going. */
export class AgentCondition {
  @Nested(FailingView, { nullable: true, description: 'Set while its answerer fails.' }) failing!: FailingView | null;
  @Time({ nullable: true, description: 'When it took the oldest item that it still holds.' }) busySince!: Date | null;
}

const failedItem = (condition: string) => `EXISTS (SELECT FROM inbox_items
  WHERE agent_id = h.agent_id AND failed_at IS NOT NULL AND ${condition} OFFSET 0)`;

/**
 * A condition on `agent_health h`. A failure that left nothing waiting, as an invoke's does, shows for an hour: no
 * success may come to end it.
 */
export const IS_FAILING = `h.failed_at > h.succeeded_at
  AND (h.failed_at > now() - interval '1 hour' OR ${failedItem(`state IN (${sqlList(RETRYING_ITEM_STATES)})`)})`;

type Row = Pick<AgentCondition, 'busySince'> & { id: string } & (FailingView | { fault: null });

@Injectable()
export class ConditionsRepository {
  constructor(private readonly database: Database) {}

  async of(agentIds: string[]): Promise<Map<string, AgentCondition>> {
    const rows = await this.database.query<Row>(
      `SELECT a.id, h.fault, h.reason, h.detail, h.failing_since AS since,
         CASE WHEN ${failedItem(`state IN (${sqlList(ANSWERABLE_ITEM_STATES)})`)} THEN now()
           WHEN ${failedItem(`state = 'resting' AND fault IN ('answerer', 'unclear')`)} THEN h.rest_ends_at
           ELSE (SELECT card_due_at FROM remote_agents JOIN agents ON agents.id = agent_id
             WHERE agent_id = a.id AND card_failures > 0 AND remote IS NOT NULL) END AS "nextTryAt",
         (SELECT min(leased_at) FROM inbox_items WHERE agent_id = a.id AND state = 'leased') AS "busySince"
       FROM unnest($1::uuid[]) a(id) LEFT JOIN agent_health h ON h.agent_id = a.id AND ${IS_FAILING}`,
      [agentIds],
    );
    return new Map(rows.map(({ id, busySince, ...failing }) => [id, { failing: failing.fault && failing, busySince }]));
  }
}
