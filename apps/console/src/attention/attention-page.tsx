import { Anchor, Box, Group, Text, Title } from '@mantine/core';
import { TbUserExclamation } from 'react-icons/tb';
import { useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import { readAgent } from '../agent/agent.js';
import { usePageTitle } from '../components/layout.js';
import { Empty, Loaded } from '../components/states.js';
import { useUrlState } from '../components/url-state.js';
import classes from '../inbox/inbox.module.css';
import { KeyButton } from '../inbox/key-button.js';
import { Pane, PaneBar } from '../inbox/pane.js';
import { TaskPane } from '../inbox/task-pane.js';
import { AttentionList } from './attention-list.js';
import { useAttention } from './attention.js';
import { NoticePane } from './notice-pane.js';
import { useWalk, type Walk } from './use-walk.js';

function AgentsTask({ handle, taskId, walk }: { handle: string; taskId: string; walk: Walk }) {
  const agent = useQuery({ queryKey: ['agent', handle], queryFn: () => readAgent(handle) });
  if (!agent.data) {
    return (
      <Pane>
        <PaneBar />
        <Loaded query={agent}>{() => null}</Loaded>
      </Pane>
    );
  }
  const recipient = (
    <Anchor component={Link} to={`/agents/${handle}/inbox?task=${taskId}`} size="sm">
      to @{handle}
    </Anchor>
  );
  return <TaskPane agent={agent.data} taskId={taskId} recipient={recipient} onDealtWith={walk.onDealtWith} />;
}

function WhatIsOpen({ walk }: { walk: Walk }) {
  const url = useUrlState();
  const [handle, taskId] = [url.get('of'), url.get('task')];
  if (handle && taskId) return <AgentsTask handle={handle} taskId={taskId} walk={walk} />;
  if (walk.openId) return <NoticePane row={walk.current} onDealtWith={walk.onDealtWith} />;
  return (
    <div className={classes.task}>
      <Empty icon={TbUserExclamation} title="Nothing is open">
        Press J for the one that has waited longest. Each button shows its key, and each decision opens the next.
      </Empty>
    </div>
  );
}

export function AttentionPage() {
  usePageTitle('Needs a person');
  const list = useAttention();
  const walk = useWalk(list.data?.items ?? []);
  return (
    <>
      <Group className={classes.bar} bg="var(--mantine-color-body)" px={{ base: 'md', sm: 'xl' }} py="sm" gap="xs">
        <Box flex={1}>
          <Title order={1}>Needs a person</Title>
          <Text size="sm" c="dimmed" visibleFrom="sm">
            Approvals, questions, replies and failures of all your agents, oldest first.
          </Text>
        </Box>
        <Group gap="xs" visibleFrom="xs">
          <KeyButton hotkey="K" disabled={!walk.previous} onClick={() => walk.open(walk.previous)}>
            Previous
          </KeyButton>
          <KeyButton hotkey="J" disabled={!walk.next} onClick={() => walk.open(walk.next)}>
            Next
          </KeyButton>
        </Group>
      </Group>
      <div className={classes.panes} data-open={walk.openId !== undefined}>
        <AttentionList list={list} walk={walk} />
        <WhatIsOpen key={walk.openId} walk={walk} />
      </div>
    </>
  );
}
