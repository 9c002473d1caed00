import { Button, Group, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useAction } from '../api/use-action.js';
import { confirmFirst } from '../components/dialogs.js';
import { Problem } from '../components/problem.js';
import { aboutBlocking, block, blockedInWords } from './blocking.js';

/** For a sender that has no task to block it from, such as one that is about to drop its token. */
export function BlockForm({ handle }: { handle: string }) {
  const form = useForm({ initialValues: { sender: '' } });
  const blocking = useAction(async (sender: string) => blockedInWords(sender, await block(handle, sender)), {
    done: (words) => words,
    form,
    clears: true,
  });
  const lookUp = useAction((sender: string) => block(handle, sender, true), {
    form,
    onDone: (_, sender) => confirmFirst(aboutBlocking(handle, sender, sender), () => blocking.mutate(sender)),
  });
  return (
    <form onSubmit={form.onSubmit(({ sender }) => lookUp.mutate(sender.trim()))}>
      <Group px="md" py="xs" gap="xs" align="flex-start">
        <TextInput
          aria-label="Sender to block"
          placeholder="Handle, email or anonymous"
          required
          flex={1}
          maw={320}
          {...form.getInputProps('sender')}
        />
        <Button type="submit" variant="default" loading={lookUp.isPending || blocking.isPending}>
          Block
        </Button>
      </Group>
      <Problem of={lookUp} px="md" pb="xs" />
      <Problem of={blocking} px="md" pb="xs" />
    </form>
  );
}
