import { Group, Loader, Stack, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { Task } from '#protocol';
import { CALM_MS, LIVE_MS } from '../api/query-client.js';
import { FILE_URLS_STALE_MS } from '../files/file-list.js';
import { StateBadge } from '../inbox/state-badge.js';
import { Bubble } from '../inbox/bubble.js';
import { a2aCall, filesOf, isOpen, isUnderWay, listOwnTasks, stateOf, textOf } from './a2a-call.js';

const TASKS_SHOWN = 20;

/** A task, and the tasks of its conversation, oldest first. */
export function useConversation(handle: string, id: string | undefined) {
  const opened = useQuery({
    queryKey: ['own-task', handle, id],
    queryFn: () => a2aCall<Task>(handle, 'GetTask', { id }),
    enabled: id !== undefined,
    placeholderData: id === undefined ? undefined : keepPreviousData,
    // A task that asked back can still be answered elsewhere, be finished by a person, or expire.
    refetchInterval({ state }) {
      const task = state.data?.response.result;
      return task !== undefined && (isOpen(task) ? LIVE_MS / 2 : FILE_URLS_STALE_MS);
    },
  });
  const task = opened.data?.response.result;
  const params = { contextId: task?.contextId, pageSize: TASKS_SHOWN, includeArtifacts: true };
  const related = useQuery({
    queryKey: ['own-tasks', handle, params],
    queryFn: () => listOwnTasks(handle, params),
    enabled: task !== undefined,
    refetchInterval: CALM_MS,
  });
  const others = related.data?.tasks.filter((other) => other.id !== task?.id) ?? [];
  const tasks = task ? [...others, task].sort((a, b) => a.status.timestamp.localeCompare(b.status.timestamp)) : [];
  return { opened, tasks };
}

function Turns({ handle, task, last }: { handle: string; task: Task; last: boolean }) {
  const { history = [], artifacts = [], status } = task;
  const said = history.map(({ parts }) => textOf(parts));
  const note = status.message && textOf(status.message.parts);
  return (
    <>
      {history.map(({ messageId, role, parts }) => (
        <Bubble
          key={messageId}
          side={role === 'ROLE_USER' ? 'team' : 'agent'}
          caption={role === 'ROLE_USER' ? 'You' : `@${handle}`}
          files={filesOf(parts)}
        >
          {textOf(parts)}
        </Bubble>
      ))}
      {artifacts
        .filter(({ parts }) => !said.includes(textOf(parts)))
        .map(({ artifactId, name, parts }) => (
          <Bubble key={artifactId} side="agent" caption={name ?? 'Artifact'} files={filesOf(parts)}>
            {textOf(parts, filesOf(parts).length > 0 ? '\n' : '')}
          </Bubble>
        ))}
      {(last || stateOf(task) !== 'completed') && (
        <Group gap="xs" wrap="nowrap">
          <StateBadge state={stateOf(task)} />
          {isUnderWay(task) && <Loader size="xs" type="dots" />}
          <Text size="sm" c="dimmed" className="foreign">
            {note !== undefined && !said.includes(note)
              ? note
              : isUnderWay(task) && 'The answer appears here when the agent gives it.'}
          </Text>
        </Group>
      )}
    </>
  );
}

export function Conversation({ handle, tasks }: { handle: string; tasks: Task[] }) {
  return (
    <Stack role="log" aria-label="Conversation">
      {tasks.map((task) => (
        <Turns key={task.id} handle={handle} task={task} last={task === tasks.at(-1)} />
      ))}
    </Stack>
  );
}
