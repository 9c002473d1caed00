import { Anchor, Button, Divider, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link, useLocation } from 'react-router';
import { answerOf, api, ApiError, type Schemas } from '../api/client.js';
import { openWorkspace } from '../api/place.js';
import { type Account, AccountContext, useAccountQuery, useSetup } from '../api/session.js';
import { Loaded } from '../components/states.js';
import { Door, DoorForm, EmailInput, NewPasswordInput } from './door.js';
import { AcceptInvitation } from './gaining.js';
import { SignInForm } from './sign-in.js';
import { SsoButton } from './sso.js';

const useSecret = () => useLocation().hash.slice(1);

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
  const secret = useSecret();
  const setup = useSetup().data;
  const account = useAccountQuery().data;
  const form = useForm({ initialValues: { email: '', password: '' } });
  const create = () => answerOf(api.POST('/api/v1/setup', { body: { ...form.values, secret } }));
  const become = () => answerOf(api.POST('/api/v1/account/setup', { body: { secret } }));
  if (setup?.needed === false) return <DeadEnd title="Already set up" why="This server has an owner." />;
  if (!secret)
    return <DeadEnd title="A link is needed" why="Open the whole link that the server printed at its start." />;
  return (
    <Door title="Welcome" description="Create the first owner of this server. You can invite the others afterwards.">
      <Stack>
        {account?.signsInWith === 'sso' ? (
          <DoorForm
            verb={`Become the owner as ${account.email}`}
            enter={async () => openWorkspace((await become()).workspace)}
          />
        ) : (
          setup?.sso && <SsoButton />
        )}
        {setup?.sso && !setup.passwordsOff && <Divider label="or" />}
        {!setup?.passwordsOff && (
          <DoorForm verb="Create owner" enter={async () => openWorkspace((await create()).workspace)}>
            <EmailInput {...form.getInputProps('email')} />
            <NewPasswordInput {...form.getInputProps('password')} />
          </DoorForm>
        )}
      </Stack>
    </Door>
  );
}

type Holder = Schemas['LinkHolderView'];

function Choice({ onClick, children }: { onClick: () => void; children: string }) {
  return (
    <Anchor component="button" size="sm" mt="lg" onClick={onClick}>
      {children}
    </Anchor>
  );
}

function OwnPassword({ holder: { email, workspace } }: { holder: Holder }) {
  const secret = useSecret();
  const setup = useSetup().data;
  const form = useForm({ initialValues: { password: '' } });
  const use = () => answerOf(api.POST('/api/v1/password-link/use', { body: { ...form.values, secret } }));
  return (
    <Stack>
      {setup?.sso && <SsoButton invitedTo={workspace} />}
      {setup?.sso && !setup.passwordsOff && <Divider label="or" />}
      {!setup?.passwordsOff && (
        <DoorForm verb="Set password" enter={async () => openWorkspace((await use()).workspace)}>
          <TextInput label="Email" autoComplete="username" value={email} readOnly />
          <NewPasswordInput autoFocus {...form.getInputProps('password')} />
        </DoorForm>
      )}
    </Stack>
  );
}

function WaysToUse({ holder, account }: { holder: Holder; account: Account | null }) {
  const secret = useSecret();
  const passwordsOff = useSetup().data?.passwordsOff;
  const [chosen, choose] = useState<'separate' | 'signed-in'>();
  const isMember = account?.memberships.some(({ workspace }) => workspace === holder.workspace);
  const about = `For ${holder.email}, in the workspace ${holder.workspace}.`;
  // Whoever opens a reset beside another password has lost this one, and has not come to join the two.
  const isSeparate = chosen === 'separate' || (holder.isReset && account?.signsInWith === 'password');
  if (account && !isMember && !isSeparate) {
    return (
      <Door
        title={`Join ${holder.workspace}`}
        description={`${about} You are signed in as ${account.email}.${holder.isReset ? ' All workspaces of the link’s account move to yours.' : ''}`}
      >
        <AccountContext value={account}>
          <AcceptInvitation secret={secret} email={holder.email} />
        </AccountContext>
        <Choice onClick={() => choose('separate')}>Use another account</Choice>
      </Door>
    );
  }
  if (!account && chosen === 'signed-in') {
    return (
      <Door title="Sign in first" description={`Then you can add ${holder.workspace} to your account.`}>
        <SignInForm />
        <Choice onClick={() => choose(undefined)}>Back</Choice>
      </Door>
    );
  }
  return (
    <Door title={passwordsOff ? `Join ${holder.workspace}` : 'Set your password'} description={about}>
      <OwnPassword holder={holder} />
      {!account && !passwordsOff && !holder.isReset && (
        <Choice onClick={() => choose('signed-in')}>I have an account for another workspace</Choice>
      )}
    </Door>
  );
}

/** An invitation, or a reset. */
export function PasswordLink() {
  const secret = useSecret();
  const account = useAccountQuery();
  const holder = useQuery({
    queryKey: ['link', secret],
    queryFn: () => answerOf(api.POST('/api/v1/password-link/holder', { body: { secret } })),
    staleTime: Infinity,
  });
  // Only the server's own verdict is about the link. Anything else is an outage.
  if (holder.error instanceof ApiError && ['INVALID_LINK', 'INVALID_REQUEST'].includes(holder.error.code ?? '')) {
    return <DeadEnd title="This link does not work" why={secret ? holder.error.message : 'Open the whole link.'} />;
  }
  if (holder.data && !account.isPending) return <WaysToUse holder={holder.data} account={account.data ?? null} />;
  return (
    <Door
      title={holder.error ? 'The server is not answering' : 'Checking your link'}
      description={holder.error && 'Your link has not been used up. Try again in a moment.'}
    >
      <Loaded query={holder}>{() => null}</Loaded>
    </Door>
  );
}
