import { type Sender, SENDER_KINDS, type SenderKind } from '#protocol';
import { Email, Handle, Id, OneOf, Text } from '../http/index.js';

export class TaskSender {
  @OneOf(SENDER_KINDS) kind!: SenderKind;
  @Id({ optional: true }) id?: string;
  @Handle({ optional: true }) handle?: string;
  @Handle({ optional: true }) workspace?: string;
  @Text({ optional: true, description: 'Of a guest that came with a JWT: its "sub". "id" is that subject\'s own.' })
  subject?: string;
  @Email({ optional: true, description: "Of a member of the agent's own workspace." }) email?: string;
  @Text({ optional: true, description: 'Of an API key.' }) name?: string;
}

export interface SenderColumns {
  sender: Sender;
  callerId: string | null;
  email: string | null;
  keyName: string | null;
}

/** Selects `SenderColumns` from a row with `agent_id`, `caller_id` and `sender`. Other teams' emails stay theirs. */
export const senderColumns = (row: string) => `${row}.sender, ${row}.caller_id AS "callerId",
  (SELECT m.email FROM members m JOIN agents own ON own.workspace_id = m.workspace_id
    WHERE m.id = ${row}.caller_id AND own.id = ${row}.agent_id) AS email,
  (SELECT k.name FROM api_keys k WHERE k.id = ${row}.caller_id) AS "keyName"`;

export function senderView({ sender, callerId, email, keyName }: SenderColumns): TaskSender {
  const { kind, handle, workspace, subject } = sender;
  return {
    kind,
    id: callerId ?? undefined,
    handle,
    workspace,
    subject,
    email: email ?? undefined,
    name: keyName ?? undefined,
  };
}
