import { Anchor, Button, Checkbox, Group, Stack } from '@mantine/core';
import { useState } from 'react';
import type { AgentProps } from '../../agent/agent.js';
import classes from '../inbox.module.css';
import type { TaskSummary } from '../state-badge.js';
import { BULK_ACTIONS, type BulkAction, BulkDialog } from './bulk-dialog.js';
import type { Chosen, Selection } from './selection.js';

interface BulkBarProps extends AgentProps {
  page: TaskSummary[];
  selection: Selection;
}

export function BulkBar({ agent, page, selection }: BulkBarProps) {
  const [asked, setAsked] = useState<{ action: BulkAction; chosen: Chosen }>();
  const { chosen } = selection;
  const some = chosen.ids?.length !== 0;
  const wholePage = page.length > 0 && page.every(selection.has);
  return (
    <>
      <Stack className={classes.bar} gap={8} py={8}>
        <Group justify="space-between" gap="xs">
          <Checkbox
            size="xs"
            label={
              !some ? 'Select this page' : chosen.ids ? `${chosen.ids.length} selected` : 'All that match are selected'
            }
            checked={wholePage}
            disabled={page.length === 0 && !some}
            indeterminate={some && !wholePage}
            onChange={some ? selection.clear : selection.pickPage}
          />
          {chosen.ids && page.length > 0 && (
            <Anchor component="button" size="xs" onClick={selection.pickAll}>
              Select all that match
            </Anchor>
          )}
        </Group>
        {/* Always there, so that a first tick does not move the rows under the pointer. */}
        <Group gap={6} wrap="nowrap" role="group" aria-label="With the selected tasks">
          {(Object.keys(BULK_ACTIONS) as BulkAction[]).map((action) => (
            <Button
              key={action}
              size="compact-xs"
              variant="default"
              flex="1 1 auto"
              h={26}
              disabled={!some}
              aria-label={`${BULK_ACTIONS[action].verb}: the selected tasks`}
              onClick={() => setAsked({ action, chosen })}
            >
              {BULK_ACTIONS[action].verb}
            </Button>
          ))}
        </Group>
      </Stack>
      {asked && <BulkDialog agent={agent} {...asked} onClose={() => setAsked(undefined)} onDone={selection.clear} />}
    </>
  );
}
