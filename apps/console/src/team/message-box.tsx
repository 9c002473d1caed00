import { Alert, Button, Group, Stack, Textarea } from '@mantine/core';
import { getHotkeyHandler } from '@mantine/hooks';
import { useState } from 'react';
import { Draft, useDraftText } from '../api/drafts.js';
import { useMe } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { Section } from '../components/layout.js';
import { Problem } from '../components/problem.js';
import { Loaded } from '../components/states.js';
import { useUrlState } from '../components/url-state.js';
import { Attachments, forgetUploads, useAttachments } from '../files/attachments.js';
import { a2aCall, type Exchange, isOpen, stateOf } from './a2a-call.js';
import { Conversation, useConversation } from './conversation.js';
import { RawExchanges } from './raw-exchanges.js';
import { sendOnce, type Written } from './send-once.js';

/** Writes to an agent as the person who is signed in, and follows the conversation. */
export function MessageBox({ handle, title }: { handle: string; title: string }) {
  const me = useMe();
  const url = useUrlState();
  const id = url.get('task');
  const { opened, tasks } = useConversation(handle, id);
  const open = tasks.findLast(isOpen);
  const draft = new Draft(me.id, 'message', handle);
  const text = useDraftText(draft) ?? '';
  const attachments = useAttachments(new Draft(me.id, 'files', handle), { handle });
  // The latest call that the person made, which is shown only with the task that it was about.
  const [call, setCall] = useState<{ about: string | undefined; exchange: Exchange<unknown> }>();
  if (call?.exchange.response.error && call.about !== id) setCall(undefined);

  const send = useAction((typed: Written) => sendOnce(handle, typed, tasks, new Draft(me.id, 'unconfirmed', handle)), {
    onDone(exchange, typed) {
      const task = exchange.response.result?.task.id;
      setCall({ about: task ?? id, exchange });
      if (task === undefined) return;
      draft.forget(typed.text);
      forgetUploads(attachments.draft, typed.files);
      url.set({ task });
    },
  });
  const cancel = useAction(() => a2aCall(handle, 'CancelTask', { id: open?.id }), {
    onDone: (exchange) => setCall({ about: id, exchange }),
  });
  const knowsWhereTo = id === undefined || (opened.data !== undefined && !opened.isPlaceholderData);
  const hasContent = text.trim() !== '' || attachments.parts.length > 0;
  const ready = hasContent && !send.isPending && !attachments.adding.isPending && knowsWhereTo;
  const submit = () => {
    setCall(undefined);
    send.mutate({ text, files: attachments.parts });
  };
  const made = call?.about === id ? call?.exchange : undefined;
  const exchanges = [made, opened.data].filter((exchange) => exchange !== undefined);
  const refusal = exchanges.find(({ response }) => response.error)?.response.error;

  const startAgain = id && (
    <Button size="xs" variant="default" onClick={() => url.set({ task: null })}>
      New conversation
    </Button>
  );
  return (
    <>
      <Section title={title} description="It arrives as a team message from you." actions={startAgain}>
        <Stack>
          {id && <Loaded query={opened}>{() => <Conversation handle={handle} tasks={tasks} />}</Loaded>}
          {refusal && (
            <Alert color="red" title="Refused">
              {refusal.message}
            </Alert>
          )}
          <Textarea
            label={
              open && stateOf(open) === 'input-required'
                ? 'Your answer to its question'
                : id
                  ? 'Your next message'
                  : 'Message'
            }
            dir="auto"
            autosize
            minRows={3}
            maxRows={12}
            value={text}
            onChange={({ target }) => {
              draft.write(target.value || null);
              if (made?.response.error) setCall(undefined);
            }}
            onKeyDown={getHotkeyHandler([['mod+Enter', () => ready && submit()]])}
          />
          <Attachments of={attachments} />
          <Problem of={send} />
          <Group justify="flex-end" gap="xs">
            {open && (
              <Button variant="default" loading={cancel.isPending} onClick={() => cancel.mutate()}>
                Cancel the task
              </Button>
            )}
            <Button disabled={!ready} loading={send.isPending} onClick={submit}>
              Send
            </Button>
          </Group>
        </Stack>
      </Section>
      {exchanges.length > 0 && <RawExchanges exchanges={exchanges} />}
    </>
  );
}
