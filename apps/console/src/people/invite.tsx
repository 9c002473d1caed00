import { Radio, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { answerOf, api, type Schemas } from '../api/client.js';
import { useSetup, useWorkspacePath } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { DialogButtons, showOnce } from '../components/dialogs.js';
import { Problem } from '../components/problem.js';
import { ROLES } from './roles.js';

export function showInvitation(email: string, url: string, mailed: boolean) {
  const next = mailed
    ? `It is being mailed to ${email}, and you can also pass it on yourself.`
    : `Send it to ${email}.`;
  showOnce('Invitation link', url, `${next} It works once, within 7 days.`);
}

export function Invite({ onClose }: { onClose: () => void }) {
  const path = useWorkspacePath();
  const mails = useSetup().data?.mail;
  const form = useForm<Schemas['InviteMember']>({ initialValues: { email: '', role: 'member' } });
  const invite = useAction(
    () => answerOf(api.POST('/api/v1/workspaces/{slug}/members', { params: { path }, body: form.values })),
    {
      form,
      onDone({ email, inviteUrl, mailed }) {
        onClose();
        showInvitation(email, inviteUrl, mailed);
      },
    },
  );
  return (
    <form onSubmit={form.onSubmit(() => invite.mutate())}>
      <Stack>
        <TextInput label="Email" type="email" required data-autofocus {...form.getInputProps('email')} />
        <Radio.Group label="Role" {...form.getInputProps('role')}>
          <Stack gap="xs" mt={6}>
            {ROLES.map((role) => (
              <Radio key={role.value} {...role} />
            ))}
          </Stack>
        </Radio.Group>
        <Problem of={invite} />
        <DialogButtons busy={invite.isPending} onCancel={onClose}>
          {mails ? 'Send the invitation' : 'Make the link'}
        </DialogButtons>
      </Stack>
    </form>
  );
}
