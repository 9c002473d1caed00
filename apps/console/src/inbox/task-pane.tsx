import { ActionIcon, Button, Drawer, Group, Title } from '@mantine/core';
import { useDisclosure, useMediaQuery } from '@mantine/hooks';
import { TbInfoCircle } from 'react-icons/tb';
import type { ReactNode } from 'react';
import type { AgentProps } from '../agent/agent.js';
import { Problem } from '../components/problem.js';
import { OutsideBadge, senderName } from '../components/sender.js';
import { Loaded } from '../components/states.js';
import { BlockButton } from './block-button.js';
import { Composer } from './composer.js';
import { GivenUpFoot } from './given-up.js';
import classes from './inbox.module.css';
import { MovedOnNotice } from './moved-on-notice.js';
import { Pane, PaneBar } from './pane.js';
import { StateBadge } from './state-badge.js';
import { TaskDetails } from './task-details.js';
import { ThreadLog } from './thread-log.js';
import { decisionOf, type TaskProps, useThread } from './thread.js';
import { type Moves, useMoves } from './use-moves.js';

interface Place {
  /** Follows the sender's name, where the page does not say whose inbox this is. */
  recipient?: ReactNode;
  onDealtWith?: () => void;
}

function TakeOverButton({ moves }: { moves: Moves }) {
  const task = moves.shown;
  // A takeover would throw a held answer away.
  if (!task.open || decisionOf(task) === 'approve-answer') return null;
  const verb = task.withPerson ? 'hand-back' : 'take-over';
  return (
    <Button size="xs" variant="default" disabled={moves.blocked} onClick={() => moves.make({ verb })}>
      {task.withPerson ? 'Hand back' : 'Take over'}
    </Button>
  );
}

function OpenTask({ agent, task, recipient, onDealtWith, actions }: TaskProps & Place & { actions: ReactNode }) {
  const moves = useMoves({ agent, task }, onDealtWith);
  return (
    <>
      <PaneBar>
        <Title order={2} lineClamp={1} className="foreign">
          {senderName(task.from)}
        </Title>
        {recipient}
        <StateBadge state={task.state} item={task.item} withPerson={task.withPerson} />
        {task.trust === 'outside' && <OutsideBadge />}
        <Group gap="xs" ml="auto">
          {task.trust === 'outside' && <BlockButton agent={agent} from={task.from} />}
          <TakeOverButton moves={moves} />
          {actions}
        </Group>
      </PaneBar>
      <ThreadLog agent={agent} task={task} />
      <MovedOnNotice task={task} moves={moves} />
      <Problem of={moves} p="xs" />
      <Composer handle={agent.handle} moves={moves} />
      {task.item?.state === 'dead' && (
        <GivenUpFoot handle={agent.handle} itemId={task.item.id} onDealtWith={onDealtWith} />
      )}
    </>
  );
}

export function TaskPane({ agent, taskId, ...place }: AgentProps & Place & { taskId: string }) {
  const query = useThread(agent.handle, taskId);
  const wide = useMediaQuery('(min-width: 82em)', false, { getInitialValueInEffect: false });
  const [detailsOpen, details] = useDisclosure();
  const task = query.data;
  const actions = !wide && (
    <ActionIcon variant="default" size={30} aria-label="Details" onClick={details.open}>
      <TbInfoCircle size={16} />
    </ActionIcon>
  );
  return (
    <>
      <Pane>
        {!task && <PaneBar />}
        <Loaded query={query}>
          {(loaded) => <OpenTask agent={agent} task={loaded} actions={actions} {...place} />}
        </Loaded>
      </Pane>
      {wide ? (
        <aside className={classes.details} aria-label="Details">
          {task && <TaskDetails agent={agent} task={task} />}
        </aside>
      ) : (
        <Drawer opened={detailsOpen} onClose={details.close} title="Details" position="right" size={320}>
          {task && <TaskDetails agent={agent} task={task} />}
        </Drawer>
      )}
    </>
  );
}
