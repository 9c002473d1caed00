import { Title } from '@mantine/core';
import { TbCircleCheck } from 'react-icons/tb';
import { senderName } from '../components/sender.js';
import { Empty } from '../components/states.js';
import { Bubble } from '../inbox/bubble.js';
import { GivenUpFoot } from '../inbox/given-up.js';
import classes from '../inbox/inbox.module.css';
import { Pane, PaneBar } from '../inbox/pane.js';
import type { Waiting } from './attention.js';

/** A failed item that has no thread here: another agent's answer, or word that a task was canceled. */
export function NoticePane({ row, onDealtWith }: { row: Waiting | undefined; onDealtWith: () => void }) {
  if (!row) {
    return (
      <Pane>
        <PaneBar />
        <Empty icon={TbCircleCheck} title="This is not in the list">
          It may have been sent again or dismissed.
        </Empty>
      </Pane>
    );
  }
  return (
    <Pane>
      <PaneBar>
        <Title order={2}>
          {row.kind === 'answer' ? 'An answer' : 'A cancellation'} for @{row.agent}
        </Title>
      </PaneBar>
      <div className={`${classes.scroller ?? ''} ${classes.thread ?? ''}`}>
        <Bubble side={row.trust} caption={senderName(row.from)}>
          {row.preview || null}
        </Bubble>
      </div>
      <GivenUpFoot handle={row.agent} itemId={row.itemId} onDealtWith={onDealtWith} />
    </Pane>
  );
}
