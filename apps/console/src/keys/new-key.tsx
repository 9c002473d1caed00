import { Button, Modal, Stack } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useDisclosure } from '@mantine/hooks';
import { TbPlus } from 'react-icons/tb';
import { answerOf, api } from '../api/client.js';
import { useWorkspacePath } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { DialogButtons } from '../components/dialogs.js';
import { Problem } from '../components/problem.js';
import { showNewKey } from './first-call.js';
import { KeyFields, type KeyValues } from './key-fields.js';
import { INVOKE_SCOPE } from './key-obstacles.js';

const READY_TO_INVOKE: KeyValues = {
  name: '',
  agents: [],
  tier: 2,
  scopes: [INVOKE_SCOPE],
  ratePerMinute: 60,
  dailyBudget: 100,
  continuity: 'none',
  expiresAt: null,
};

export function NewKey() {
  const path = useWorkspacePath();
  const [opened, { open, close }] = useDisclosure();
  const form = useForm({ initialValues: READY_TO_INVOKE });
  const create = useAction(
    (body: KeyValues) => answerOf(api.POST('/api/v1/workspaces/{slug}/api-keys', { params: { path }, body })),
    {
      form,
      onDone(made) {
        close();
        form.reset();
        showNewKey(made);
      },
    },
  );
  return (
    <>
      <Button leftSection={<TbPlus size={16} />} onClick={open}>
        New key
      </Button>
      <Modal title="New API key" size="lg" opened={opened} onClose={close}>
        <form onSubmit={form.onSubmit((values) => create.mutate(values))}>
          <Stack>
            <KeyFields form={form} />
            <Problem of={create} />
            <DialogButtons busy={create.isPending} onCancel={close}>
              Make key
            </DialogButtons>
          </Stack>
        </form>
      </Modal>
    </>
  );
}
