import { Modal, Stack, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useNavigate } from 'react-router';
import { answerOf, api } from '../api/client.js';
import { useWorkspacePath } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { DialogButtons } from '../components/dialogs.js';
import { Problem } from '../components/problem.js';

export function NewAgent({ opened, onClose }: { opened: boolean; onClose: () => void }) {
  const path = useWorkspacePath();
  const navigate = useNavigate();
  const form = useForm({ initialValues: { handle: '', name: '', description: '' } });
  const { handle, name, description } = form.values;
  const body = { handle, name: name.trim() || undefined, description: description.trim() || undefined };
  const create = useAction(() => answerOf(api.POST('/api/v1/workspaces/{slug}/agents', { params: { path }, body })), {
    form,
    onDone: (agent) => void navigate(`/agents/${agent.handle}/connect`),
  });
  return (
    <Modal opened={opened} onClose={onClose} title="New agent">
      <form onSubmit={form.onSubmit(() => create.mutate())}>
        <Stack>
          <TextInput
            label="Handle"
            description="Letters, digits and hyphens. It is part of the address, and cannot change."
            leftSection="@"
            required
            data-autofocus
            {...form.getInputProps('handle')}
          />
          <TextInput label="Name" {...form.getInputProps('name')} />
          <Textarea label="What it does" rows={3} {...form.getInputProps('description')} />
          <Problem of={create} />
          <DialogButtons busy={create.isPending} onCancel={onClose}>
            Create agent
          </DialogButtons>
        </Stack>
      </form>
    </Modal>
  );
}
