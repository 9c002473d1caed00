import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { isId, normalizeHandle } from '#protocol';
import { type Agent, ANONYMOUS, type BlockedSender } from '../../agents/index.js';

export type NamedSender = Pick<BlockedSender, 'id' | 'kind' | 'name'>;

/** Those who have a name here. `$2` is the workspace: another's members and keys are not shown. */
const NAMED = `
  SELECT id, 'agent' AS kind, handle AS name FROM agents WHERE deleted_at IS NULL
  UNION ALL SELECT id, 'guest', handle FROM guests
  UNION ALL SELECT id, 'member', email FROM members WHERE workspace_id = $2`;

const BY_ID = `
  SELECT * FROM (${NAMED} UNION ALL SELECT id, 'key', name FROM api_keys WHERE workspace_id = $2) named WHERE id = $1`;

/** A JWT's subject, another workspace's member, or a sender that is deleted, is known only by what it sent. */
const BY_TRACE = `
  SELECT caller_id AS id, sender->>'kind' AS kind,
    coalesce((sender->>'handle') || coalesce(' (' || (sender->>'subject') || ')', ''),
      'a member of ' || (sender->>'workspace'), 'an API key') AS name
  FROM ((SELECT caller_id, sender FROM tasks WHERE agent_id = $2 AND caller_id = $1 LIMIT 1)
    UNION ALL (SELECT caller_id, sender FROM refusal_counts WHERE agent_id = $2 AND caller_id = $1 LIMIT 1)) trace`;

@Injectable()
export class SendersRepository {
  constructor(private readonly database: Database) {}

  async find(agent: Agent, typed: string): Promise<NamedSender | undefined> {
    // An agent with that very handle is "@anonymous".
    if (typed.toLowerCase() === ANONYMOUS) return { id: ANONYMOUS, kind: 'anonymous', name: ANONYMOUS };
    const name = normalizeHandle(typed);
    const first = async (text: string, scope: string) =>
      (await this.database.query<NamedSender>(text, [name, scope]))[0];
    if (!isId(name)) return first(`SELECT * FROM (${NAMED}) named WHERE name = $1`, agent.workspaceId);
    return (await first(BY_ID, agent.workspaceId)) ?? first(BY_TRACE, agent.id);
  }
}
