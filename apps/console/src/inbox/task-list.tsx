import { Anchor, Button, Group, Stack, Text } from '@mantine/core';
import { IconInbox, IconSearch } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import { type AgentProps, useAgentStatus } from '../agent/agent.js';
import { api, scan } from '../api/client.js';
import { LIVE_MS } from '../api/query-client.js';
import { OutsideBadge, senderName } from '../components/sender.js';
import { Empty, Loaded } from '../components/states.js';
import { cappedCount, When } from '../components/time.js';
import { UrlSelect } from '../components/url-select.js';
import { Pager, useUrlState } from '../components/url-state.js';
import { UrlTextInput } from '../components/url-text-input.js';
import classes from './inbox.module.css';
import { type State, StateBadge, STATES, type TaskSummary } from './state-badge.js';

const PAGE_SIZE = 30;
/** A search reads much more than a list, so it repeats less often. */
const SEARCH_AGAIN_MS = 15_000;
const OPEN_STATES: State[] = ['submitted', 'working', 'input-required'];
const STATE_OPTIONS = {
  open: 'Open',
  ...Object.fromEntries(Object.entries(STATES).map(([state, { label }]) => [state, label])),
};
const TRUST_OPTIONS = { team: 'Team', outside: 'Outside' };

function useFilters() {
  const url = useUrlState();
  const state = url.oneOf('state', STATES);
  return {
    state: url.get('state') === 'open' ? OPEN_STATES : state && [state],
    trust: url.oneOf('trust', TRUST_OPTIONS),
    sender: url.get('sender'),
    q: url.get('q'),
  };
}

function Row({ task }: { task: TaskSummary }) {
  const url = useUrlState();
  return (
    <Link
      to={url.link({ task: task.id })}
      className={classes.row}
      aria-current={url.get('task') === task.id || undefined}
    >
      <Group justify="space-between" gap="xs" wrap="nowrap">
        <Text size="sm" fw={600} truncate>
          {senderName(task.from)}
        </Text>
        <Text size="xs" c="dimmed">
          <When at={task.createdAt} />
        </Text>
      </Group>
      <Text size="sm" c="dimmed" lineClamp={2} className="foreign" mt={2} mb={6}>
        {task.preview.replace(/\s+/g, ' ')}
      </Text>
      <Group gap={6}>
        <StateBadge state={task.state} item={task.item} />
        {task.trust === 'outside' && <OutsideBadge />}
      </Group>
    </Link>
  );
}

function NoTasks({ agent, more }: AgentProps & { more: boolean }) {
  const url = useUrlState();
  if (!Object.values(useFilters()).some(Boolean)) {
    const action = (
      <Button component={Link} to={`/agents/${agent.handle}/test`} variant="default">
        Send a test message
      </Button>
    );
    return (
      <Empty icon={IconInbox} title="No messages yet" action={action}>
        Whatever is sent to this agent’s address appears here as it arrives.
      </Empty>
    );
  }
  const clear = (
    <Button variant="default" onClick={() => url.filter({ state: null, trust: null, sender: null, q: null })}>
      Clear the filters
    </Button>
  );
  return (
    <Empty icon={IconSearch} title={more ? 'No match so far' : 'No task matches'} action={clear}>
      {more
        ? 'There are older tasks that have not been searched. Choose Older to go on.'
        : 'Try other words, or fewer filters.'}
    </Empty>
  );
}

function DeadItemsNotice({ agent }: AgentProps) {
  const dead = useAgentStatus(agent).data?.deadItems;
  if (!dead) return null;
  return (
    <Text
      size="sm"
      className={classes.bar}
      bg="var(--mantine-color-red-light)"
      c="var(--mantine-color-red-light-color)"
    >
      {cappedCount(dead)} {dead === 1 ? 'item was' : 'items were'} given up.{' '}
      <Anchor component={Link} to={`/agents/${agent.handle}/problems`} inherit c="inherit" underline="always">
        Review
      </Anchor>
    </Text>
  );
}

export function TaskList({ agent }: AgentProps) {
  const filters = useFilters();
  const cursor = useUrlState().get('cursor');
  const path = { handle: agent.handle };
  const tasks = useQuery({
    queryKey: ['tasks', agent.handle, filters, cursor],
    queryFn: ({ signal }) =>
      scan(cursor, PAGE_SIZE, (page) =>
        api.GET('/api/v1/agents/{handle}/tasks', { params: { path, query: { ...filters, ...page } }, signal }),
      ),
    placeholderData: keepPreviousData,
    refetchInterval: filters.q ? SEARCH_AGAIN_MS : LIVE_MS,
  });
  return (
    <section className={classes.list} aria-label="Tasks">
      <Stack className={classes.bar} gap={6}>
        <UrlTextInput
          param="q"
          aria-label="Search"
          placeholder="Search messages"
          maxLength={200}
          leftSection={<IconSearch size={15} />}
        />
        <Group gap={6} grow wrap="nowrap">
          <UrlSelect size="xs" param="state" aria-label="State" any="Any state" options={STATE_OPTIONS} />
          <UrlSelect size="xs" param="trust" aria-label="Trust" any="Any trust" options={TRUST_OPTIONS} />
          <UrlTextInput
            size="xs"
            param="sender"
            aria-label="Sender"
            placeholder="Sender"
            title='A handle, an email or "anonymous"'
          />
        </Group>
      </Stack>
      <DeadItemsNotice agent={agent} />
      <div
        className={classes.scroller}
        key={cursor}
        aria-busy={tasks.isPlaceholderData}
        style={{ opacity: tasks.isPlaceholderData ? 0.6 : 1 }}
      >
        <Loaded query={tasks}>
          {({ items, nextCursor }) => (
            <>
              {items.length === 0 && <NoTasks agent={agent} more={nextCursor !== null} />}
              {items.map((task) => (
                <Row key={task.id} task={task} />
              ))}
              <Pager nextCursor={nextCursor} />
            </>
          )}
        </Loaded>
      </div>
    </section>
  );
}
