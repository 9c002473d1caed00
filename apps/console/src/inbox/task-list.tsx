import { Checkbox, Group, Stack } from '@mantine/core';
import { TbSearch } from 'react-icons/tb';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { AgentProps } from '../agent/agent.js';
import { api, scan } from '../api/client.js';
import { LIVE_MS } from '../api/query-client.js';
import { OutsideBadge, senderName } from '../components/sender.js';
import { Loaded } from '../components/states.js';
import { UrlSelect } from '../components/url-select.js';
import { Pager, useUrlState } from '../components/url-state.js';
import { UrlTextInput } from '../components/url-text-input.js';
import { BulkBar } from './bulk/bulk-bar.js';
import { type Selection, useSelection } from './bulk/selection.js';
import { STATE_OPTIONS, TRUST_OPTIONS, useFilters } from './filters.js';
import classes from './inbox.module.css';
import { DeadItemsNotice, NoTasks } from './list-notices.js';
import { Row } from './row.js';
import { StateBadge, type TaskSummary } from './state-badge.js';

const PAGE_SIZE = 30;
/** A search reads much more than a list, so it repeats less often. */
const SEARCH_AGAIN_MS = 15_000;

function TaskRow({ task, selection }: { task: TaskSummary; selection: Selection }) {
  const url = useUrlState();
  const checkbox = (
    <label className={classes.tick}>
      <Checkbox
        size="xs"
        aria-label={`Select ${senderName(task.from)}: ${task.preview.slice(0, 60)}`}
        checked={selection.has(task)}
        onChange={() => selection.toggle(task)}
      />
    </label>
  );
  return (
    <Row
      to={url.link({ task: task.id })}
      current={url.get('task') === task.id}
      title={senderName(task.from)}
      at={task.createdAt}
      preview={task.preview}
      checkbox={checkbox}
    >
      <StateBadge state={task.state} item={task.item} withPerson={task.withPerson} />
      {task.trust === 'outside' && <OutsideBadge />}
    </Row>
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
  // The rows of the previous filter stay while the next one loads, and must not be taken for its own.
  const page = tasks.isPlaceholderData ? [] : (tasks.data?.items ?? []);
  const selection = useSelection(filters, page);
  return (
    <section className={classes.list} aria-label="Tasks">
      <Stack className={classes.bar} gap={6}>
        <UrlTextInput
          param="q"
          aria-label="Search"
          placeholder="Search"
          description="Finds words or their starts in any order, part of a handle, a context ID, or the start of a task’s ID."
          maxLength={200}
          leftSection={<TbSearch size={15} />}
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
      <BulkBar key={JSON.stringify(filters)} agent={agent} page={page} selection={selection} />
      <div
        className={classes.scroller}
        key={cursor}
        inert={tasks.isPlaceholderData}
        aria-busy={tasks.isPlaceholderData}
        style={{ opacity: tasks.isPlaceholderData ? 0.6 : 1 }}
      >
        <Loaded query={tasks}>
          {({ items, nextCursor }) => (
            <>
              {items.length === 0 && <NoTasks agent={agent} more={nextCursor !== null} />}
              {items.map((task) => (
                <TaskRow key={task.id} task={task} selection={selection} />
              ))}
              <Pager nextCursor={nextCursor} />
            </>
          )}
        </Loaded>
      </div>
    </section>
  );
}
