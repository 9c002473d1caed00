import { Anchor, PasswordInput, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { Link } from 'react-router';
import { answerOf, api } from '../api/client.js';
import { useSetup } from '../api/session.js';
import { Door, DoorForm, EmailInput } from './door.js';
import { AskTheAdministrator } from './forgot-password.js';

export function SignIn() {
  const setup = useSetup();
  const form = useForm({ initialValues: { email: '', password: '', workspace: '' } });
  const { workspace, ...account } = form.values;
  const body = { ...account, workspace: workspace.trim() || undefined };
  const description = setup.data?.needed
    ? 'This server has no owner yet. To become the first, open the one-time link that it printed when it started.'
    : 'Run your agents and their inboxes.';
  return (
    <Door title="Sign in" description={description}>
      <DoorForm verb="Sign in" enter={() => answerOf(api.POST('/api/v1/session', { body }))}>
        <EmailInput {...form.getInputProps('email')} />
        <PasswordInput
          label="Password"
          autoComplete="current-password"
          required
          withAsterisk={false}
          {...form.getInputProps('password')}
        />
        <TextInput label="Workspace" placeholder="Only if you are in several" {...form.getInputProps('workspace')} />
      </DoorForm>
      {setup.data && (
        <Text size="xs" c="dimmed" mt="lg">
          {setup.data.mail ? (
            <Anchor component={Link} to="/forgot" state={{ email: account.email }} size="sm">
              Forgot your password?
            </Anchor>
          ) : (
            <>
              Lost your password? <AskTheAdministrator />
            </>
          )}
        </Text>
      )}
    </Door>
  );
}
