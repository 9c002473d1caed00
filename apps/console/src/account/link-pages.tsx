import { Button, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useQuery } from '@tanstack/react-query';
import { Link, useLocation, useNavigate } from 'react-router';
import { answerOf, api } from '../api/client.js';
import { useSetup } from '../api/session.js';
import { Loaded } from '../components/states.js';
import { Door, DoorForm, EmailInput, NewPasswordInput } from './door.js';

function useLink() {
  const navigate = useNavigate();
  // Replacing the entry takes the secret out of the browser's history.
  return { secret: useLocation().hash.slice(1), leave: () => void navigate('/', { replace: true }) };
}

function DeadEnd({ title, why }: { title: string; why: string }) {
  return (
    <Door title={title} description={why}>
      <Button component={Link} to="/" fullWidth>
        Go to sign-in
      </Button>
    </Door>
  );
}

export function FirstOwner() {
  const { secret, leave } = useLink();
  const setup = useSetup();
  const form = useForm({ initialValues: { email: '', password: '' } });
  const enter = () => answerOf(api.POST('/api/v1/setup', { body: { ...form.values, secret } }));
  if (setup.data?.needed === false) return <DeadEnd title="Already set up" why="This server has an owner." />;
  if (!secret)
    return <DeadEnd title="A link is needed" why="Open the whole link that the server printed at its start." />;
  return (
    <Door title="Welcome" description="Create the first owner of this server. You can invite the others afterwards.">
      <DoorForm verb="Create owner" enter={enter} onEntered={leave}>
        <EmailInput {...form.getInputProps('email')} />
        <NewPasswordInput {...form.getInputProps('password')} />
      </DoorForm>
    </Door>
  );
}

export function SetPassword() {
  const { secret, leave } = useLink();
  const holder = useQuery({
    queryKey: ['link', secret],
    queryFn: () => answerOf(api.POST('/api/v1/password-link/holder', { body: { secret } })),
    staleTime: Infinity,
  });
  const form = useForm({ initialValues: { password: '' } });
  const enter = () => answerOf(api.POST('/api/v1/password-link/use', { body: { ...form.values, secret } }));
  if (holder.error) return <DeadEnd title="This link does not work" why={holder.error.message} />;
  return (
    <Door title="Set your password" description={holder.data && `For the workspace ${holder.data.workspace}.`}>
      <Loaded query={holder}>
        {({ email }) => (
          <DoorForm verb="Set password" enter={enter} onEntered={leave}>
            <TextInput label="Email" autoComplete="username" value={email} readOnly />
            <NewPasswordInput autoFocus {...form.getInputProps('password')} />
          </DoorForm>
        )}
      </Loaded>
    </Door>
  );
}
