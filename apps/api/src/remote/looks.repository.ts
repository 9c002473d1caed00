import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import type { Link } from '#relay';
import type { Lease } from '../inbox/index.js';

/** For this long after a task was sent, its looks come on time however many are due. */
const YOUNG = `interval '1 minute'`;

/** 0 is for a young task and one with a push. Each further band has been quiet for longer. */
const BAND = `width_bucket(now() - quiet_since, ARRAY[${YOUNG}, interval '10 minutes', interval '1 hour', interval '1 day'])`;
const LAST_BAND = 4;

/** A quarter of the time for which it has been quiet. Once pushes are known to arrive, a look only finds one that was lost. */
const nextLook = (quietFor: string) => `now() + CASE WHEN r.pushed_at IS NULL
  THEN least(greatest((${quietFor}) / 4, interval '250 milliseconds'), interval '10 minutes')
  ELSE least(greatest((${quietFor}) * 2, interval '10 seconds'), interval '1 hour') END`;

const ITS_LEASE = `FROM (SELECT * FROM inbox_items WHERE id = r.item_id OFFSET 0) i
  WHERE i.state = 'leased' AND i.lease_token = r.lease_token`;

/** Agents and bands take turns, so that a crowd of tasks keeps neither another agent's waiting, nor more recent ones. */
const CLAIM = {
  name: 'claim-looks',
  text: `
    WITH offered AS (
      SELECT due.task_id, wanted = 0 AS urgent, due.look_at,
        row_number() OVER (PARTITION BY a.id, wanted ORDER BY due.look_at) AS turn
      FROM remote_agents JOIN agents a ON a.id = agent_id, generate_series(0, ${LAST_BAND}) wanted, LATERAL (
        SELECT task_id, look_at FROM remote_tasks WHERE agent_id = a.id AND band = wanted AND look_at <= now()
        ORDER BY look_at LIMIT CASE WHEN wanted = 0 THEN $2::integer ELSE $4::integer END FOR NO KEY UPDATE SKIP LOCKED) due
      WHERE a.halted_at IS NULL AND a.deleted_at IS NULL AND a.id <> ALL ($1::uuid[]))
    UPDATE remote_tasks r SET band = ${BAND},
      look_at = (SELECT ${nextLook('now() - quiet_since')} ${ITS_LEASE})
    WHERE task_id = ANY (ARRAY(
      (SELECT task_id FROM offered WHERE urgent ORDER BY turn, look_at LIMIT $3) UNION ALL
      (SELECT task_id FROM offered WHERE NOT urgent ORDER BY turn, random() LIMIT $4)))
    RETURNING agent_id AS "agentId", item_id AS "itemId", lease_token AS "leaseToken", url, link,
      look_at IS NOT NULL AS "isAwaited"`,
};

export interface Look extends Lease {
  url: string;
  link: Link | null;
  /** False once its task has ended here, or a person has it. */
  isAwaited: boolean;
}

/** When to ask another server how a task stands. */
@Injectable()
export class LooksRepository {
  constructor(private readonly database: Database) {}

  /** News of a message that was waited for already shows life, so looks come sooner again. */
  async begin(taskId: string, { itemId, leaseToken }: Lease): Promise<void> {
    const quietSince = `CASE WHEN item_id = $2 THEN greatest(quiet_since, now() - ${YOUNG}) ELSE now() END`;
    await this.database.query(
      `UPDATE remote_tasks r SET item_id = $2, lease_token = $3, band = 0, quiet_since = ${quietSince},
         look_at = CASE WHEN pushed_at >= (SELECT leased_at FROM inbox_items WHERE id = $2) THEN now()
           ELSE ${nextLook(`now() - ${quietSince}`)} END
       WHERE task_id = $1`,
      [taskId, itemId, leaseToken],
    );
  }

  /** Takes the looks that are due, and sets the time of each task's next. */
  claim(butAgents: string[], most: { eachAgent: number; urgent: number; routine: number }): Promise<Look[]> {
    return this.database.query(CLAIM, [butAgents, most.eachAgent, most.urgent, most.routine]);
  }

  /** Returns whether there is such a task. */
  async notePush(pushId: string): Promise<boolean> {
    const noted = await this.database.query(
      `UPDATE remote_tasks SET pushed_at = clock_timestamp(), band = 0,
         look_at = CASE WHEN look_at IS NOT NULL THEN least(look_at, now()) END
       WHERE push_id = $1 RETURNING signal('remote', 'news')`,
      [pushId],
    );
    return noted.length > 0;
  }

  async postpone(agentId: string, seconds: number): Promise<void> {
    await this.database.query(
      `UPDATE remote_tasks SET look_at = now() + make_interval(secs => $2) WHERE task_id = ANY (ARRAY(
         SELECT task_id FROM remote_tasks WHERE agent_id = $1 AND look_at < now() + make_interval(secs => $2)
         FOR NO KEY UPDATE SKIP LOCKED))`,
      [agentId, seconds],
    );
  }
}
