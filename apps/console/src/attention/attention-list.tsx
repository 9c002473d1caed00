import { Badge, Button, Group } from '@mantine/core';
import { TbCircleCheck, TbSearch } from 'react-icons/tb';
import { OutsideBadge, senderName } from '../components/sender.js';
import { Empty, Loaded } from '../components/states.js';
import { AgentSelect, UrlSelect } from '../components/url-select.js';
import { Pager, useUrlState } from '../components/url-state.js';
import classes from '../inbox/inbox.module.css';
import { Row } from '../inbox/row.js';
import { REASONS, type useAttention } from './attention.js';
import { addressOf, type Walk } from './use-walk.js';

function Nothing() {
  const url = useUrlState();
  if (!['reason', 'agent', 'cursor'].some(url.get)) {
    return (
      <Empty icon={TbCircleCheck} title="Nothing needs a person">
        To approve an agent’s messages or answers here, switch that on in its Settings.
      </Empty>
    );
  }
  const all = (
    <Button variant="default" onClick={() => url.filter({ reason: null, agent: null })}>
      Show everything
    </Button>
  );
  return (
    <Empty icon={TbSearch} title="Nothing more here" action={all}>
      Other things may be waiting.
    </Empty>
  );
}

export function AttentionList({ list, walk }: { list: ReturnType<typeof useAttention>; walk: Walk }) {
  const url = useUrlState();
  return (
    <section className={classes.list} aria-label="Waiting">
      <Group className={classes.bar} gap={6} grow wrap="nowrap" mih={57}>
        <UrlSelect size="xs" param="reason" aria-label="Reason" any="Any reason" options={REASONS} />
        <AgentSelect size="xs" />
      </Group>
      <div className={classes.scroller} key={url.get('cursor')}>
        <Loaded query={list}>
          {({ items, nextCursor }) => (
            <>
              {items.length === 0 && <Nothing />}
              {items.map((row) => (
                <Row
                  key={row.itemId}
                  to={url.link(addressOf(row))}
                  current={row === walk.current}
                  title={`${senderName(row.from)} to @${row.agent}`}
                  at={row.since}
                  preview={row.preview}
                >
                  <Badge color={row.reason === 'failed' ? 'red' : 'yellow'}>{REASONS[row.reason]}</Badge>
                  {row.trust === 'outside' && <OutsideBadge />}
                </Row>
              ))}
              <Pager nextCursor={nextCursor} oldestFirst />
            </>
          )}
        </Loaded>
      </div>
    </section>
  );
}
