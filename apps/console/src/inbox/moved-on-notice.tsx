import { Alert, Group, Text } from '@mantine/core';
import { useMe } from '../api/session.js';
import { KeyButton } from './key-button.js';
import { STATES } from './state-badge.js';
import { type Thread, whoActed } from './thread.js';
import type { Moves } from './use-moves.js';

function whatHappened(read: Thread, task: Thread, myEmail: string): [title: string, detail: string] {
  const news = task.events.slice(read.events.length);
  const operator = whoActed(read, task);
  if (operator === myEmail) return ['You have dealt with this already', 'The thread shows how.'];
  if (operator) return ['Somebody else got there first', `${operator} has dealt with this.`];
  if (!task.open) return ['This no longer waits', `The task is ${STATES[task.state].label.toLowerCase()}.`];
  if (news.some(({ author }) => author === 'caller')) return ['The caller has written again', 'Read that first.'];
  return ['This has changed', 'Read the thread again first.'];
}

/** Says that the task is no longer as the person read it, or that their move came too late. */
export function MovedOnNotice({ task, moves }: { task: Thread; moves: Moves }) {
  const { email } = useMe();
  const { overtaken, refusal, shown } = moves;
  if (!overtaken && !refusal) return null;
  const [title, detail] = overtaken ? whatHappened(shown, task, email) : ['The task has moved on', refusal];
  const unsent = whoActed(shown, task) === email ? 'Nothing was sent twice.' : 'Nothing of yours was sent.';
  return (
    <Alert color="yellow" title={title} radius={0} py="xs" style={{ flexShrink: 0 }}>
      <Group justify="space-between" gap="xs">
        <Text size="sm" className="foreign">
          {detail} {refusal && unsent}
        </Text>
        <KeyButton hotkey="C" decides onClick={() => moves.takeNote()}>
          Continue
        </KeyButton>
      </Group>
    </Alert>
  );
}
