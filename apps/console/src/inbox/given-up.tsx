import { Button, Group, Text } from '@mantine/core';
import { answerOf, api, ApiError } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { Problem } from '../components/problem.js';
import { announce } from './announce.js';
import classes from './inbox.module.css';
import { KeyButton, useHadAGlance } from './key-button.js';

const UNDO_SECONDS = 20;

interface GivenUpProps {
  handle: string;
  itemId: string;
  onDealtWith?: () => void;
}

function Undo({ handle, itemId }: GivenUpProps) {
  const params = { path: { handle, id: itemId } };
  const restore = useAction(() => answerOf(api.POST('/api/v1/agents/{handle}/dead-items/{id}/restore', { params })), {
    onDone: () => announce('It is back among the failed items'),
  });
  return (
    <Group justify="space-between">
      Dismissed
      <KeyButton hotkey="U" decides loading={restore.isPending} onClick={() => restore.mutate()}>
        Undo
      </KeyButton>
    </Group>
  );
}

function useGivenUp({ handle, itemId, onDealtWith }: GivenUpProps) {
  const params = { path: { handle, id: itemId } };
  async function run(verb: 'resend' | 'dismiss'): Promise<void> {
    try {
      await (verb === 'resend'
        ? answerOf(api.POST('/api/v1/agents/{handle}/dead-items/{id}/resend', { params }))
        : answerOf(api.DELETE('/api/v1/agents/{handle}/dead-items/{id}', { params })));
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
      throw new Error('It has already been sent again or dismissed.', { cause: error });
    }
  }
  return useAction(run, {
    onDone(_, verb) {
      if (verb === 'resend') announce('It is in the inbox again');
      else announce(<Undo handle={handle} itemId={itemId} />, UNDO_SECONDS);
      onDealtWith?.();
    },
  });
}

/** For a row of a table. */
export function GivenUpButtons(props: GivenUpProps) {
  const { mutate, isPending } = useGivenUp(props);
  return (
    <Group gap="xs" justify="flex-end" wrap="nowrap" miw="max-content">
      <Button size="xs" variant="default" disabled={isPending} onClick={() => mutate('dismiss')}>
        Dismiss
      </Button>
      <Button size="xs" disabled={isPending} onClick={() => mutate('resend')}>
        Send again
      </Button>
    </Group>
  );
}

/** For the one item that is open, which the keys then work on. */
export function GivenUpFoot(props: GivenUpProps) {
  const action = useGivenUp(props);
  const { mutate, isPending } = action;
  const disabled = !useHadAGlance(props.itemId) || isPending;
  return (
    <Group className={classes.composer} gap="xs">
      <Problem of={action} w="100%" />
      <Text size="sm" fw={500}>
        The agent could not deal with this, so it was given up.
      </Text>
      <Group gap="xs" ml="auto">
        <KeyButton hotkey="D" decides disabled={disabled} onClick={() => mutate('dismiss')}>
          Dismiss
        </KeyButton>
        <KeyButton hotkey="S" decides variant="filled" disabled={disabled} onClick={() => mutate('resend')}>
          Send again
        </KeyButton>
      </Group>
    </Group>
  );
}
