import { Button, Modal, NativeSelect, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useDisclosure } from '@mantine/hooks';
import { answerOf, api } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { DialogButtons } from '../components/dialogs.js';
import { expiryAfter, hasExpired, LifetimeSelect } from '../components/expiry.js';
import { Problem } from '../components/problem.js';
import { showNewKey } from './first-call.js';
import type { ApiKey } from './key-fields.js';

const GRACES = [
  { value: '0', label: 'At once' },
  { value: '3600', label: 'In an hour' },
  { value: '86400', label: 'In a day' },
  { value: '604800', label: 'In 7 days' },
];

export function RotateKey({ of: { id, expiresAt } }: { of: ApiKey }) {
  const [opened, { open, close }] = useDisclosure();
  const form = useForm({ initialValues: { grace: '0', days: '' } });
  const expired = hasExpired(expiresAt);
  const rotate = useAction(
    ({ grace, days }: typeof form.values) => {
      const body = { graceSeconds: Number(grace), expiresAt: expired ? expiryAfter(days) : undefined };
      return answerOf(api.POST('/api/v1/api-keys/{id}/rotate', { params: { path: { id } }, body }));
    },
    {
      onDone(made) {
        close();
        form.reset();
        showNewKey(made);
      },
    },
  );
  return (
    <>
      <Button variant="default" onClick={open}>
        Rotate key
      </Button>
      <Modal title="Rotate this key" opened={opened} onClose={close}>
        <form onSubmit={form.onSubmit((values) => rotate.mutate(values))}>
          <Stack>
            <Text size="sm">It gets a new secret. Its settings, usage and memory stay.</Text>
            {expired ? (
              <LifetimeSelect label="Expiry" {...form.getInputProps('days')} />
            ) : (
              <NativeSelect label="The old secret stops working" data={GRACES} {...form.getInputProps('grace')} />
            )}
            <Problem of={rotate} />
            <DialogButtons busy={rotate.isPending} onCancel={close}>
              Rotate
            </DialogButtons>
          </Stack>
        </form>
      </Modal>
    </>
  );
}
