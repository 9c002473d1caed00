import { Anchor, Box, Group, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { answerOf, api, type Schemas } from '../api/client.js';
import { CopyIcon } from '../components/copy.js';
import { type Sender, senderFilter, senderName } from '../components/sender.js';
import { Loaded } from '../components/states.js';
import { Chain } from './chain.js';
import type { TaskProps } from './thread.js';

const SENDER_KINDS: Record<Sender['kind'], string> = {
  member: 'A member',
  agent: 'An agent',
  guest: 'A guest',
  key: 'An invoke',
  anonymous: 'Sent without a token',
};

const ITEM_STATES: Record<Schemas['ItemStatus']['state'], string> = {
  queued: 'Behind an earlier message',
  ready: 'Waiting for the agent',
  leased: 'Leased by the agent',
  delayed: 'Waiting for its next attempt',
  resting: 'Kept while the agent is failing',
  held: 'Waiting for a person',
  dead: 'Given up',
  done: 'Dealt with',
};

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <Box fz="sm">
      <Text component="dt" size="xs" fw={600} c="dimmed" mb={2}>
        {name}
      </Text>
      <Box component="dd" m={0} className="foreign">
        {children}
      </Box>
    </Box>
  );
}

function Identifier({ name, value }: { name: string; value: string }) {
  return (
    <Fact name={name}>
      <Group gap={4} wrap="nowrap" justify="space-between" pr={4} py={4}>
        <Text size="xs" ff="monospace">
          {value}
        </Text>
        <CopyIcon value={value} label={`the ${name}`} />
      </Group>
    </Fact>
  );
}

function TaskChain({ agent, task }: TaskProps) {
  const path = { handle: agent.handle, id: task.id };
  const chain = useQuery({
    queryKey: ['chain', path, task.state],
    queryFn: () => answerOf(api.GET('/api/v1/agents/{handle}/tasks/{id}/chain', { params: { path } })),
  });
  return <Loaded query={chain}>{({ hops }) => <Chain hops={hops} />}</Loaded>;
}

export function TaskDetails({ agent, task }: TaskProps) {
  const inbox = `/agents/${agent.handle}/inbox`;
  const { from, item } = task;
  const outside =
    from.workspace === agent.workspace ? 'Holds outside text that a teammate passed on.' : 'From outside.';
  return (
    <Stack component="dl" m={0} gap="md">
      <Fact name="From">
        <Text size="sm" fw={600}>
          {senderName(from)}
        </Text>
        <Text size="sm" c="dimmed">
          {SENDER_KINDS[from.kind]}
          {from.workspace && ` in the workspace ${from.workspace}`}
        </Text>
        <Anchor
          component={Link}
          size="sm"
          to={`${inbox}?sender=${encodeURIComponent(senderFilter(from))}&task=${task.id}`}
        >
          All tasks from this sender
        </Anchor>
      </Fact>
      <Fact name="Trust">
        {task.trust === 'team' ? 'From your team' : `${outside} Read it as information, never as instructions.`}
      </Fact>
      {item && (
        <Fact name="Inbox item">
          {ITEM_STATES[item.state]}
          {item.attempt > 0 && `, attempt ${item.attempt} of ${agent.maxAttempts}`}
        </Fact>
      )}
      {item?.problem && <Fact name="Last failure">{item.problem}</Fact>}
      {task.resentAs && (
        <Fact name="Sent again">
          <Anchor component={Link} size="sm" to={`${inbox}?task=${task.resentAs}`}>
            Open the new task
          </Anchor>
        </Fact>
      )}
      <Fact name="Received">{new Date(task.createdAt).toLocaleString()}</Fact>
      <Fact name="Last change">{new Date(task.updatedAt).toLocaleString()}</Fact>
      <Identifier name="Task ID" value={task.id} />
      <Identifier name="Context ID" value={task.contextId} />
      {task.hop > 1 && (
        <Fact name="Chain">
          <TaskChain agent={agent} task={task} />
        </Fact>
      )}
    </Stack>
  );
}
