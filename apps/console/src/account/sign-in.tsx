import { Anchor, Divider, PasswordInput, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { Link } from 'react-router';
import { answerOf, api } from '../api/client.js';
import { ifGiven } from '../api/if-given.js';
import { openWorkspace, TAB_WORKSPACE } from '../api/place.js';
import { readAccountAgain } from '../api/query-client.js';
import { useSetup } from '../api/session.js';
import { Door, DoorForm, EmailInput } from './door.js';
import { AskTheAdministrator } from './forgot-password.js';
import { SsoButton } from './sso.js';

function PasswordForm({ workspace: preset = '' }: { workspace?: string }) {
  const setup = useSetup().data;
  const form = useForm({ initialValues: { email: '', password: '', workspace: preset } });
  const { workspace, ...account } = form.values;
  const body = { ...account, workspace: ifGiven(workspace) };
  async function enter() {
    const me = await answerOf(api.POST('/api/v1/session', { body }));
    if (body.workspace && TAB_WORKSPACE && me.workspace !== TAB_WORKSPACE) await openWorkspace(me.workspace);
    await readAccountAgain();
  }
  return (
    <>
      <DoorForm verb="Sign in" enter={enter}>
        <EmailInput {...form.getInputProps('email')} />
        <PasswordInput
          label="Password"
          autoComplete="current-password"
          required
          withAsterisk={false}
          {...form.getInputProps('password')}
        />
        <TextInput
          label="Workspace"
          placeholder="Only if you have several accounts"
          {...form.getInputProps('workspace')}
        />
      </DoorForm>
      {setup && (
        <Text size="xs" c="dimmed">
          {setup.mail ? (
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
    </>
  );
}

export function SignInForm({ workspace }: { workspace?: string }) {
  const setup = useSetup();
  if (!setup.isFetched) return null;
  const { sso, passwordsOff } = setup.data ?? {};
  return (
    <Stack>
      {sso && <SsoButton />}
      {sso && !passwordsOff && <Divider label="or" />}
      {!passwordsOff && <PasswordForm workspace={workspace} />}
    </Stack>
  );
}

export function SignIn() {
  const description = useSetup().data?.needed
    ? 'This server has no owner yet. To become the first, open the one-time link that it prints at each start.'
    : 'Run your agents and their inboxes.';
  return (
    <Door title="Sign in" description={description}>
      <SignInForm />
    </Door>
  );
}
