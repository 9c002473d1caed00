import { When } from '../components/time.js';
import { Bubble } from './bubble.js';
import type { TaskProps, ThreadEvent } from './thread.js';

type AsideKind = NonNullable<ThreadEvent['aside']>;

const DEEDS: Record<AsideKind, string> = {
  progress: 'reported progress',
  answer: 'proposed this answer',
  question: 'asked a person',
  approved: 'approved',
  edited: 'edited the answer and approved it',
  declined: 'declined',
  'handed-back': 'handed it back',
};

/** What passed between the agent and its operators. */
export function Aside({ agent, task, event, kind }: TaskProps & { event: ThreadEvent; kind: AsideKind }) {
  const { seq, operator, author, text, files, createdAt } = event;
  const who = operator ?? (author === 'agent' ? `@${agent.handle}` : 'An operator');
  const wentOut =
    kind === 'answer' && task.events.some((later) => later.seq > seq && !later.aside && later.text === text);
  const stillHeld = task.held?.reason === 'approve-answer' && task.held.text === text;
  const isShownBelow = wentOut && !stillHeld;
  if (kind === 'progress' && text === null && files.length === 0) return null;
  return (
    <Bubble
      side="agent"
      isPrivate
      files={isShownBelow ? [] : files}
      caption={
        <>
          {who} {isShownBelow ? 'proposed the answer below' : DEEDS[kind]} · <When at={createdAt} />
        </>
      }
    >
      {isShownBelow ? null : text}
    </Bubble>
  );
}
