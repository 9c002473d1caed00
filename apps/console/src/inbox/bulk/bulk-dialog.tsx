import { Button, Group, Modal, Stack, Text, Textarea } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { AgentProps } from '../../agent/agent.js';
import { isUnanswered, type Schemas } from '../../api/client.js';
import { useAction } from '../../api/use-action.js';
import { count, counted } from '../../components/numbers.js';
import { Problem } from '../../components/problem.js';
import { Loaded } from '../../components/states.js';
import { announce } from '../announce.js';
import { TURNED_DOWN } from '../choices.js';
import { filtersInWords, useFilters } from '../filters.js';
import { runBulk } from './run-bulk.js';
import type { Chosen } from './selection.js';

export type BulkAction = Schemas['BulkRequest']['action'];

export const BULK_ACTIONS: Record<BulkAction, { verb: string; done: string; fits: string; effect: string }> = {
  approve: {
    verb: 'Approve',
    done: 'approved',
    fits: 'waiting for an approval',
    effect: 'Held messages go to the agent, and held answers to their callers, as they are. This cannot be undone.',
  },
  reject: { verb: 'Reject', done: 'rejected', fits: 'open', effect: 'A rejected task is over. This cannot be undone.' },
  resend: {
    verb: 'Send again',
    done: 'sent again',
    fits: 'given up',
    effect: 'Each becomes a new task for the agent.',
  },
  dismiss: {
    verb: 'Dismiss',
    done: 'dismissed',
    fits: 'given up',
    effect: 'They stay failed, and are no longer offered for sending again.',
  },
};

interface BulkDialogProps extends AgentProps {
  action: BulkAction;
  chosen: Chosen;
  onClose: () => void;
  onDone: () => void;
}

/** Counts first, and then does no more than it counted. */
export function BulkDialog({ agent, action, chosen, onClose, onDone }: BulkDialogProps) {
  const { verb, done, fits, effect } = BULK_ACTIONS[action];
  const filters = useFilters();
  const [reason, setReason] = useState('');
  const [progress, setProgress] = useState<number>();
  // A call whose response was lost may have done any number of them.
  const [uncounted, setUncounted] = useState(false);
  const look = useQuery({
    queryKey: ['bulk', agent.handle, action, chosen],
    queryFn: () => runBulk(agent.handle, { action, ...chosen, dryRun: true }),
    staleTime: 'static',
    gcTime: 0,
  });
  const total = look.data?.count ?? 0;
  const before = progress ?? 0;
  const run = useAction(
    async () => {
      const text = action === 'reject' ? reason.trim() || TURNED_DOWN : undefined;
      const request = { action, ...chosen, text, asOf: look.data?.asOf };
      const result = await runBulk(agent.handle, request, (made) => setProgress(before + made));
      return { ...result, count: before + result.count };
    },
    {
      onDone({ count: made, problem }) {
        if (made >= total) announce(`${counted(made, 'task')} ${done}`);
        else if (uncounted && !problem) announce(`Finished. Of the ${counted(total, 'task')}, none is left to do.`, 20);
        else announce(`${count(made)} of ${counted(total, 'task')} ${done}. ${problem ?? 'The rest had changed.'}`, 20);
        onDone();
        onClose();
      },
    },
  );
  const others = chosen.ids ? chosen.ids.length - total : 0;
  const noneFits = chosen.filter?.sender
    ? `Nothing that matches is ${fits} and from a sender of exactly that name. The list takes a part of a name, but this needs all of it.`
    : `None of the selected tasks is ${fits}.`;
  return (
    <Modal opened onClose={onClose} title={look.data ? `${verb}: ${counted(total, 'task')}` : verb}>
      <Loaded query={look}>
        {() => (
          <Stack>
            {chosen.filter && (
              <Text size="sm" fw={600} className="foreign">
                Selected: {filtersInWords(filters)}.
              </Text>
            )}
            <Text size="sm">
              {total === 0
                ? noneFits
                : `${count(total)} of the selected tasks ${total === 1 ? 'is' : 'are'} ${fits}. ${effect}`}
              {total > 0 && others > 0 && ` The other ${counted(others, 'task')} will be left alone.`}
              {total > 0 && chosen.filter && ' What arrives from now on will be left alone.'}
            </Text>
            {action === 'reject' && total > 0 && (
              <Textarea
                label="Reason for the callers"
                placeholder={TURNED_DOWN}
                autosize
                minRows={2}
                value={reason}
                onChange={({ target }) => setReason(target.value)}
              />
            )}
            <Problem of={run} />
            <Group justify="flex-end" gap="xs">
              <Text size="sm" c="dimmed" mr="auto" role="status">
                {progress !== undefined && `${count(progress)} ${done} so far`}
              </Text>
              <Button variant="default" onClick={onClose}>
                {run.isIdle ? 'Cancel' : 'Close'}
              </Button>
              <Button
                color={action === 'reject' ? 'red' : undefined}
                disabled={total === 0}
                loading={run.isPending}
                onClick={() => run.mutate(undefined, { onError: (error) => isUnanswered(error) && setUncounted(true) })}
              >
                {verb}
              </Button>
            </Group>
          </Stack>
        )}
      </Loaded>
    </Modal>
  );
}
