import {
  answerText,
  frameOutsideText,
  type InboxItem,
  type Message,
  partsText,
  type Sender,
  type Task,
  type Trust,
  turnsBefore,
} from '#protocol';
import { stateName } from '../common/index.js';
import type { TaskParties } from '../tasks/index.js';

/** What a model is shown. Whatever else an outsider chooses, such as a `contextId` or metadata, is left out. */

export const RECENT_TURNS = 20;

/** The other side of a task, and the role in which it writes there. */
interface OtherParty {
  from: Sender;
  trust: Trust;
  role: Message['role'];
}

const NEXT_STEP: Record<InboxItem['kind'], string> = {
  message: 'Answer it with reply, giving this taskId.',
  answer:
    'This is about a task that you sent, and takes no reply. To answer a question, use send_message with this taskId.',
  canceled: 'Stop work on this task. It takes no reply.',
};

const FROM_A_PERSON = 'The field "person" is from your own operator, and the sender has not seen it. Follow it.';

/** A JWT's subject is an outsider's choice too. */
const senderView = ({ kind, handle, workspace }: Sender): Sender => ({ kind, handle, workspace });

function shown(text: string, { from, trust }: OtherParty): string {
  return trust === 'outside' ? frameOutsideText(text, from) : text;
}

function turns(messages: Message[] | undefined, other: OtherParty): object[] | undefined {
  if (!messages?.length) return undefined;
  return messages.map(({ role, parts }) =>
    role === other.role ? { by: 'them', text: shown(partsText(parts), other) } : { by: 'you', text: partsText(parts) },
  );
}

export function itemView(item: InboxItem): object {
  const { kind, taskId, from, trust, state, parentTaskId, conversationKey, attempt, history, person } = item;
  const other: OtherParty = { from, trust, role: kind === 'answer' ? 'ROLE_AGENT' : 'ROLE_USER' };
  const earlier = turnsBefore({ ...item, history: [] });
  return {
    kind,
    taskId,
    from: senderView(from),
    trust,
    state,
    parentTaskId,
    conversationKey,
    attempt,
    conversation:
      earlier.length === 0 ? undefined : earlier.map(({ own, text }) => ({ by: own ? 'you' : 'them', text })),
    history: turns(history.slice(-RECENT_TURNS), other),
    earlierTurns: history.length > RECENT_TURNS ? history.length - RECENT_TURNS : undefined,
    text: shown(item.text, other),
    // In the order of the text, which has their names inside its frame.
    files: item.files?.map(({ url, bytes }) => ({ url, bytes })),
    person,
    next: person ? `${FROM_A_PERSON} ${NEXT_STEP[kind]}` : NEXT_STEP[kind],
  };
}

export function taskView(task: Task, { callerId, handle, sender, trust }: TaskParties, readerId: string): object {
  const facts = { taskId: task.id, state: stateName(task.status.state), trust };
  if (callerId !== readerId) {
    return {
      ...facts,
      from: senderView(sender),
      history: turns(task.history, { from: sender, trust, role: 'ROLE_USER' }),
    };
  }
  const other: OtherParty = { from: { kind: 'agent', handle }, trust, role: 'ROLE_AGENT' };
  const said = answerText(task);
  return {
    ...facts,
    to: handle,
    contextId: task.contextId,
    history: turns(task.history, other),
    text: said === '' ? undefined : shown(said, other),
  };
}
