import { Checkbox, Modal, Stack, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useNavigate } from 'react-router';
import { RemoteFields } from '../agent/remote-fields.js';
import { remoteOf, remoteValues } from '../agent/remote-values.js';
import { answerOf, api } from '../api/client.js';
import { ifGiven } from '../api/if-given.js';
import { useWorkspacePath } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { DialogButtons } from '../components/dialogs.js';
import { Problem } from '../components/problem.js';

export function NewAgent({ opened, onClose }: { opened: boolean; onClose: () => void }) {
  const path = useWorkspacePath();
  const navigate = useNavigate();
  const form = useForm({
    initialValues: { handle: '', name: '', description: '', isRemote: false, ...remoteValues(null) },
  });
  const { handle, name, description, isRemote } = form.values;
  const remote = isRemote ? remoteOf(form.values) : undefined;
  const body = { handle, name: ifGiven(name), description: ifGiven(description), remote };
  const create = useAction(() => answerOf(api.POST('/api/v1/workspaces/{slug}/agents', { params: { path }, body })), {
    form,
    onDone: (agent) => void navigate(`/agents/${agent.handle}/${agent.remote ? 'remote' : 'connect'}`),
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
          <Checkbox label="It is on another server" {...form.getInputProps('isRemote', { type: 'checkbox' })} />
          {isRemote && <RemoteFields form={form} saved={null} />}
          <Problem of={create} />
          <DialogButtons busy={create.isPending} onCancel={onClose}>
            Create agent
          </DialogButtons>
        </Stack>
      </form>
    </Modal>
  );
}
