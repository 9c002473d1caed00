import { randomUUID } from 'node:crypto';
import { hopBefore, isId, isMarkedOutside, readTraceparent, type Trust } from '#protocol';
import { digest } from '../../common/index.js';
import { fileIdsIn, isFilePart } from '../../files/index.js';
import type { StoredPushConfig } from '../../push/index.js';
import { taskNotFound } from '../../tasks/index.js';
import type { Author, Incoming } from './incoming.js';

/** The database's type `incoming_message`. `sender` and `message` are JSON text. */
export interface IncomingRow {
  agent_id: string;
  task_id: string;
  is_new: boolean;
  context_id: string | undefined;
  item_id: string;
  caller_id: string | null;
  sender: string;
  trust: Trust;
  message: string;
  bytes: number;
  /** What the limit for one outside sender counts it by. Without one, no hourly limit applies. */
  limit_key?: string;
  /** Without one, it is never taken for a repeat. */
  repeat_key?: string;
  /** The tasks that it may follow in a chain. */
  referenced?: string[];
  least_hop?: number;
  max_hops?: number;
  /** Set if a teammate is known to pass outside text on. The database also looks at `referenced`. */
  relayed?: true;
  push?: StoredPushConfig;
  /** The stored files that it names. */
  files?: string[];
  traceparent?: string;
}

export function rowOf(incoming: Incoming, { callerId, sender, trust }: Author): IncomingRow {
  const { taskId: namedTask, contextId, ...stored } = incoming.message;
  if (namedTask !== undefined && !isId(namedTask)) throw taskNotFound();
  const taskId = namedTask?.toLowerCase() ?? randomUUID();
  const json = JSON.stringify(stored);
  return {
    agent_id: incoming.agent.id,
    task_id: taskId,
    is_new: namedTask === undefined,
    context_id: contextId ?? (namedTask === undefined ? randomUUID() : undefined),
    item_id: randomUUID(),
    caller_id: callerId,
    sender: JSON.stringify(sender),
    trust,
    message: json,
    bytes: Buffer.byteLength(json),
    push: incoming.push,
    files: stored.parts.some(isFilePart) ? fileIdsIn(stored.parts) : undefined,
    relayed: trust === 'team' && isKnownRelay(incoming) ? true : undefined,
    traceparent: incoming.origin.via === 'resend' ? undefined : readTraceparent(incoming.origin.traceparent),
    ...rulesFor(incoming, taskId),
  };
}

function isKnownRelay({ origin, message }: Incoming): boolean {
  return (origin.via === 'address' && origin.followsOutsideText === true) || isMarkedOutside(message);
}

type Rules = Pick<IncomingRow, 'limit_key' | 'repeat_key' | 'referenced' | 'least_hop' | 'max_hops'>;

function rulesFor({ agent, origin, message }: Incoming, taskId: string): Rules {
  // A key has limits and a rule for repeats of its own.
  if (origin.via === 'invoke') return {};
  const before = hopBefore(message);
  // No limits and no check for repeats: the first send was counted.
  if (origin.via === 'resend') {
    return { referenced: origin.parentTaskId === null ? undefined : [origin.parentTaskId], least_hop: before + 1 };
  }
  const { caller, network, leastHop } = origin;
  // An anonymous repeat is looked for only in the task that it names: a wider match would give away a stranger's task.
  const repeatScope = caller?.id ?? `task ${taskId}`;
  const rules: Rules = {
    limit_key: caller?.id ?? network,
    repeat_key: digest(`${agent.id} ${repeatScope} ${message.messageId}`).slice(0, 32),
  };
  if (caller?.kind === 'agent') {
    rules.referenced = message.referenceTaskIds?.filter(isId);
    rules.least_hop = Math.max(leastHop ?? 1, before + 1);
    // A chain that crosses workspaces spends both teams' money, so the stricter limit holds.
    rules.max_hops = Math.min(agent.workspace.maxHops, caller.maxHops);
  } else if (before > 0) {
    rules.least_hop = before + 1;
    rules.max_hops = agent.workspace.maxHops;
  }
  return rules;
}
