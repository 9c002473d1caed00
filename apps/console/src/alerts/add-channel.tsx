import { Alert, NativeSelect, Radio, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { answerOf, api, type Schemas } from '../api/client.js';
import { useWorkspacePath } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { DialogButtons, showOnce } from '../components/dialogs.js';
import { Problem } from '../components/problem.js';
import { duration } from '../components/time.js';

type Kind = Schemas['AlertChannelView']['kind'];

export const KINDS: Record<Kind, { label: string; about: string; field: string; example: string }> = {
  email: {
    label: 'Email',
    about: 'A person or a mailing list.',
    field: 'Email address',
    example: 'oncall@example.com',
  },
  slack: {
    label: 'Slack',
    about: 'An incoming webhook of a Slack app. Its URL is kept as a secret.',
    field: 'Slack’s webhook URL',
    example: 'https://hooks.slack.com/services/…',
  },
  webhook: {
    label: 'Webhook',
    about: 'Signed JSON, for your own program.',
    field: 'Your URL',
    example: 'https://example.com/alerts',
  },
};
const MAIL_IS_OFF = 'This server sends no mail. Its administrator sets RESTANTE_SMTP_URL and RESTANTE_MAIL_FROM.';
const PATIENCE = [30, 300, 900, 3600].map((seconds) => ({ value: String(seconds), label: duration(seconds) }));

export function AddChannel({ mails, onClose }: { mails: boolean; onClose: () => void }) {
  const path = useWorkspacePath();
  const form = useForm<{ kind: Kind; target: string; patience: string }>({
    initialValues: { kind: mails ? 'email' : 'slack', target: '', patience: '30' },
  });
  const { kind, target, patience } = form.values;
  const body = { kind, target, patienceSeconds: Number(patience) };
  const add = useAction(
    () => answerOf(api.POST('/api/v1/workspaces/{slug}/alert-channels', { params: { path }, body })),
    {
      form,
      onDone({ secret }) {
        onClose();
        if (secret)
          showOnce('Signing secret', secret, 'Check each alert with it, using any Standard Webhooks library.');
      },
    },
  );
  return (
    <form onSubmit={form.onSubmit(() => add.mutate())}>
      <Stack>
        <Radio.Group label="Send alerts to" {...form.getInputProps('kind')}>
          <Stack gap="xs" mt={6}>
            {Object.entries(KINDS).map(([value, { label, about }]) => (
              <Radio
                key={value}
                value={value}
                label={label}
                description={about}
                disabled={value === 'email' && !mails}
              />
            ))}
          </Stack>
        </Radio.Group>
        {!mails && (
          <Alert color="gray" role="note">
            {MAIL_IS_OFF}
          </Alert>
        )}
        <TextInput
          label={KINDS[kind].field}
          placeholder={KINDS[kind].example}
          inputMode={kind === 'email' ? 'email' : 'url'}
          autoComplete="off"
          required
          data-autofocus
          {...form.getInputProps('target')}
        />
        <NativeSelect
          label="An agent counts as down after"
          description="How long its messages may wait. Choose longer if one looks at its inbox only now and then."
          data={PATIENCE}
          {...form.getInputProps('patience')}
        />
        <Problem of={add} />
        <DialogButtons busy={add.isPending} onCancel={onClose}>
          Add channel
        </DialogButtons>
      </Stack>
    </form>
  );
}
