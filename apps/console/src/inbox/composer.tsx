import { Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { Draft, useDraftText } from '../api/drafts.js';
import { useMe } from '../api/session.js';
import { Attachments, useAttachments } from '../files/attachments.js';
import { type Box, type Choice, EFFECTS, offerFor, type Purpose } from './choices.js';
import classes from './inbox.module.css';
import { Key, KeyButton, useHadAGlance, useKey } from './key-button.js';
import { heldAnswer } from './thread.js';
import type { Moves } from './use-moves.js';

/** The foot of a task: what waits, and every way to deal with it. */
export function Composer({ handle, moves }: { handle: string; moves: Moves }) {
  const me = useMe();
  const task = moves.shown;
  const { says, boxes, usual, atOnce } = offerFor(task);
  const input = useRef<HTMLTextAreaElement>(null);
  const waiting = task.held?.since ?? '';
  const glanced = useHadAGlance(`${waiting} ${task.events.length}`);

  // An edit belongs to one answer, and the agent may give another.
  const draftFor = (purpose: Purpose) => new Draft(me.id, task.id, purpose, purpose === 'edit' ? waiting : '');
  const [chosen, setChosen] = useState<{ purpose?: Purpose; waiting: string }>();
  const box =
    (chosen?.waiting === waiting
      ? boxes.find(({ purpose }) => purpose === chosen.purpose)
      : boxes.find(({ purpose }) => draftFor(purpose).read())) ?? usual;
  const draft = draftFor(box?.purpose ?? 'reply');
  const typed = useDraftText(draft);
  const text = box ? (typed ?? (box.purpose === 'edit' ? heldAnswer(task) : '')) : '';
  const attachments = useAttachments(new Draft(me.id, task.id, 'files'), { handle, id: task.id });
  const takesFiles = box?.purpose === 'reply' && task.open;

  const open = ({ purpose }: Box) => {
    if (draftFor(purpose).read() === '') draftFor(purpose).write(null);
    flushSync(() => setChosen({ purpose, waiting }));
    input.current?.focus();
    input.current?.setSelectionRange(input.current.value.length, input.current.value.length);
  };
  useKey(box?.hotkey, () => box && open(box), { disabled: moves.blocked });
  // A draft stays on screen when somebody else finishes first.
  if (task.open ? moves.overtaken && !box : text === '') return null;

  const leave = () => input.current?.closest('section')?.focus();
  const close = () => {
    leave();
    setChosen({ waiting });
  };
  // Closing a box brings back Approve, which would go ahead without what was written.
  const escape = typed?.trim() ? leave : close;
  const can = ({ needsText, hotkey }: Choice) =>
    task.open &&
    !moves.blocked &&
    !attachments.adding.isPending &&
    (!needsText || text.trim() !== '') &&
    (hotkey === undefined || glanced);
  const send = (choice: Choice) =>
    can(choice) &&
    moves.make(choice.move(text, attachments.parts), box && { draft, text, filesDraft: attachments.draft });
  const choices = box?.choices ?? (atOnce ? [atOnce] : []);
  const main = choices.at(-1);
  // Where the main choice has a key, so has its opposite, and Ctrl+Enter would not say which is meant.
  const byEnter = box && main?.hotkey === undefined ? main : undefined;

  return (
    <Stack className={classes.composer} gap="xs">
      {says && !moves.overtaken && (
        <Text size="sm" fw={500}>
          {says} {task.held?.state && EFFECTS[task.held.state]}
        </Text>
      )}
      {box && (
        <Textarea
          ref={input}
          label={
            <>
              {box.label}
              <Key>{box.hotkey}</Key>
            </>
          }
          description={
            <>
              {task.open ? box.hint : 'This task has finished meanwhile.'}
              <span className={classes.keyHint}> {byEnter && `Ctrl+Enter: ${byEnter.label}.`} Esc leaves the box.</span>
            </>
          }
          placeholder={box.placeholder}
          dir="auto"
          autosize
          minRows={2}
          maxRows={8}
          value={text}
          onChange={({ target }) => {
            setChosen({ purpose: box.purpose, waiting });
            draft.write(target.value);
          }}
          onKeyDown={({ key, ctrlKey, metaKey, repeat, nativeEvent }) => {
            if (repeat || nativeEvent.isComposing) return;
            if (key === 'Escape') escape();
            if (key === 'Enter' && (ctrlKey || metaKey) && byEnter) send(byEnter);
          }}
        />
      )}
      {takesFiles && <Attachments of={attachments} />}
      <Group gap="xs" justify="space-between">
        <Group gap="xs">
          {box === usual ? (
            boxes
              .filter((other) => other !== box)
              .map((other) => (
                <KeyButton
                  key={other.purpose}
                  hotkey={other.hotkey}
                  disabled={moves.blocked}
                  onClick={() => open(other)}
                >
                  {other.opener}
                </KeyButton>
              ))
          ) : (
            <KeyButton hotkey="B" decides onClick={close}>
              Back
            </KeyButton>
          )}
        </Group>
        <Group gap="xs" ml="auto">
          {choices.map((choice) => {
            const props = {
              size: 'xs',
              variant: choice === main ? 'filled' : 'default',
              disabled: !can(choice),
              onClick: () => void send(choice),
              children: choice.label,
            };
            return choice.hotkey ? (
              <KeyButton key={choice.label} hotkey={choice.hotkey} decides {...props} />
            ) : (
              <Button key={choice.label} {...props} />
            );
          })}
        </Group>
      </Group>
    </Stack>
  );
}
