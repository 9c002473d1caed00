import { Anchor, Button, Text } from '@mantine/core';
import { TbInbox, TbSearch } from 'react-icons/tb';
import { Link } from 'react-router';
import { type AgentProps, useAgentStatus } from '../agent/agent.js';
import { cappedCount } from '../components/numbers.js';
import { Empty } from '../components/states.js';
import { useUrlState } from '../components/url-state.js';
import { narrows, useFilters } from './filters.js';
import classes from './inbox.module.css';

export function NoTasks({ agent, more }: AgentProps & { more: boolean }) {
  const url = useUrlState();
  if (!narrows(useFilters())) {
    const action = (
      <Button component={Link} to={`/agents/${agent.handle}/test`} variant="default">
        Send a test message
      </Button>
    );
    return (
      <Empty icon={TbInbox} title="No messages yet" action={action}>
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
    <Empty icon={TbSearch} title={more ? 'No match so far' : 'No task matches'} action={clear}>
      {more
        ? 'There are older tasks that have not been searched. Choose Older to go on.'
        : 'Try other words, or fewer filters.'}
    </Empty>
  );
}

export function DeadItemsNotice({ agent }: AgentProps) {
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
