import { Stack, Text } from '@mantine/core';
import { TbPaperclip } from 'react-icons/tb';
import { useEffect, useRef } from 'react';
import { senderName } from '../components/sender.js';
import { When } from '../components/time.js';
import { FileList } from '../files/file-list.js';
import { Aside } from './aside.js';
import { Bubble } from './bubble.js';
import classes from './inbox.module.css';
import { STATES } from './state-badge.js';
import { type TaskProps, type Thread, type ThreadEvent, wholeArtifacts } from './thread.js';

/** How close to the end a reader must be for the thread to follow new events. */
const FOLLOW_PIXELS = 120;

function Event({ agent, task, event }: TaskProps & { event: ThreadEvent }) {
  const { author, operator, state, text, inHistory, trust, files, createdAt } = event;
  if (event.aside) return <Aside agent={agent} task={task} event={event} kind={event.aside} />;
  const when = <When at={createdAt} />;
  if (text !== null && inHistory) {
    const outside = author === 'caller' && trust === 'outside';
    const name =
      author === 'caller' ? senderName(task.from) : operator ? `${operator}, for @${agent.handle}` : `@${agent.handle}`;
    return (
      <Bubble
        side={author === 'caller' ? trust : 'agent'}
        files={files}
        caption={
          <>
            {name}
            {outside &&
              (task.from.workspace === agent.workspace ? ', passing on outside text' : ', from outside')} · {when}
          </>
        }
      >
        {text}
      </Bubble>
    );
  }
  // A finishing event may repeat the answer that is shown above it.
  const repeats = task.events.some((other) => other.inHistory && other.text === text);
  const note = text !== null && !repeats ? text : state && STATES[state].label;
  return (
    <>
      {!repeats && <FileList files={files} atEnd />}
      {note && (
        <Text size="xs" c="dimmed" ta="center" className="foreign">
          {author === 'agent' && !operator && text !== null && 'Progress: '}
          <bdi>{note.replace(/\.$/, '')}</bdi> · {operator && `${operator} · `}
          {when}
        </Text>
      )}
    </>
  );
}

/** Each artifact whole, without those that only repeat a message. The private ones go out with the held answer. */
function artifactsOf({ events, held }: Thread) {
  const given = wholeArtifacts(events.flatMap(({ aside, artifacts }) => (aside ? [] : artifacts)));
  return [
    ...given.map((artifact) => ({ ...artifact, isPrivate: false })),
    ...wholeArtifacts(held?.artifacts ?? []).map((artifact) => ({ ...artifact, isPrivate: true })),
  ].filter(({ text, isPrivate }) => (isPrivate ? text !== held?.text : !events.some((event) => event.text === text)));
}

export function ThreadLog({ agent, task }: TaskProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useEffect(() => {
    const box = scroller.current;
    if (!box) return;
    // It reports once at the start, and again when a notice or a growing reply takes room from the thread.
    const observer = new ResizeObserver(() => following.current && box.scrollTo({ top: box.scrollHeight }));
    observer.observe(box);
    return () => observer.disconnect();
  }, [task.events.length]);
  return (
    <div
      className={`${classes.scroller ?? ''} ${classes.thread ?? ''}`}
      ref={scroller}
      role="log"
      aria-label="Thread"
      tabIndex={0}
      onScroll={({ currentTarget: box }) =>
        (following.current = box.scrollHeight - box.scrollTop - box.clientHeight < FOLLOW_PIXELS)
      }
    >
      <Stack gap="md">
        {task.events.map((event) => (
          <Event key={event.seq} agent={agent} task={task} event={event} />
        ))}
        {artifactsOf(task).map(({ id, name, text, isPrivate }) => (
          <Bubble
            key={`${id} ${String(isPrivate)}`}
            isPrivate={isPrivate}
            side="agent"
            caption={
              <>
                <TbPaperclip size={12} style={{ verticalAlign: -1 }} /> {name ?? 'Artifact'}
              </>
            }
          >
            {text}
          </Bubble>
        ))}
        {task.held?.extras && (
          <Bubble
            side={task.held.reason === 'approve-answer' ? 'agent' : task.trust}
            caption="This goes along if you approve"
          >
            {task.held.extras}
          </Bubble>
        )}
      </Stack>
    </div>
  );
}
