import { Button, PasswordInput, Stack, Text, TextInput } from '@mantine/core';
import { useForm, type UseFormReturnType } from '@mantine/form';
import type { ReactNode } from 'react';
import { answerOf, api } from '../api/client.js';
import { ifGiven } from '../api/if-given.js';
import { openWorkspace } from '../api/place.js';
import { type Account, useAccount } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { Problem } from '../components/problem.js';
import { CurrentPasswordInput, NewPasswordInput } from './door.js';

interface Passwords {
  currentPassword?: string;
  password?: string;
}

type Values = Record<string, unknown>;

interface GainFormProps<Fields extends Values> {
  verb: string;
  fields: Fields;
  needsPassword: boolean;
  gain: (values: Fields & Passwords) => Promise<Account>;
  children: (inputOf: UseFormReturnType<Values>['getInputProps']) => ReactNode;
}

/** A form by which the account gains a workspace, which it then opens. */
function GainForm<Fields extends Values>({ verb, fields, needsPassword, gain, children }: GainFormProps<Fields>) {
  const { email } = useAccount();
  const form = useForm<Values>({
    initialValues: { ...fields, ...(needsPassword && { currentPassword: '', password: '' }) },
  });
  const gaining = useAction(async () => openWorkspace((await gain(form.values as Fields)).workspace), { form });
  return (
    <form onSubmit={form.onSubmit(() => gaining.mutate())}>
      <Stack>
        {children(form.getInputProps)}
        {needsPassword && (
          <>
            <Text size="sm" className="foreign">
              An owner who invited you may know an old password, so choose one that you have never used here. You will
              sign in with it as {email}, and be signed out everywhere else.
            </Text>
            <CurrentPasswordInput {...form.getInputProps('currentPassword')} />
            <NewPasswordInput label="New password" {...form.getInputProps('password')} />
          </>
        )}
        <Problem of={gaining} />
        <Button type="submit" loading={gaining.isPending}>
          {verb}
        </Button>
      </Stack>
    </form>
  );
}

/** Warns that an account with two addresses cannot be reset by mail. */
function OtherAddress({ email }: { email: string }) {
  const account = useAccount();
  if (account.signsInWith !== 'password' || [account.email, ''].includes(email.trim().toLowerCase())) return null;
  return (
    <Text size="sm" c="dimmed">
      That is another address than your account’s. With two, only the administrator can reset your password.
    </Text>
  );
}

export function AcceptInvitation({ secret, email }: { secret: string; email: string }) {
  const account = useAccount();
  return (
    <GainForm
      verb="Add to my account"
      fields={{ secret }}
      needsPassword={account.signsInWith === 'password'}
      gain={(body) => answerOf(api.POST('/api/v1/account/invitations', { body }))}
    >
      {() => <OtherAddress email={email} />}
    </GainForm>
  );
}

export function JoinAccount() {
  const account = useAccount();
  return (
    <GainForm
      verb="Join the accounts"
      fields={{ other: { email: account.email, password: '', workspace: '' } }}
      needsPassword={account.signsInWith === 'password'}
      gain={({ other, ...passwords }) => {
        const body = { ...passwords, other: { ...other, workspace: ifGiven(other.workspace) } };
        return answerOf(api.POST('/api/v1/account/join', { body }));
      }}
    >
      {(inputOf) => (
        <>
          <Text size="sm">The other account’s workspaces move to this one, and its password ends.</Text>
          <TextInput
            label="The other account’s email"
            type="email"
            required
            withAsterisk={false}
            {...inputOf('other.email')}
          />
          <OtherAddress email={String(inputOf('other.email').value)} />
          <PasswordInput
            label="Its password"
            autoComplete="off"
            required
            withAsterisk={false}
            data-autofocus
            {...inputOf('other.password')}
          />
          <TextInput
            label="Its workspace"
            placeholder="Only if several have that password"
            {...inputOf('other.workspace')}
          />
        </>
      )}
    </GainForm>
  );
}

export function NewWorkspace() {
  return (
    <GainForm
      verb="Make the workspace"
      fields={{ slug: '', name: '' }}
      needsPassword={useAccount().creatingNeedsPassword}
      gain={({ name, ...rest }) =>
        answerOf(api.POST('/api/v1/account/workspaces', { body: { ...rest, name: ifGiven(name) } }))
      }
    >
      {(inputOf) => (
        <>
          <TextInput
            label="Short name"
            description="For addresses and commands: 2 to 40 letters, digits or hyphens."
            required
            withAsterisk={false}
            data-autofocus
            {...inputOf('slug')}
          />
          <TextInput label="Full name" placeholder="Optional" {...inputOf('name')} />
        </>
      )}
    </GainForm>
  );
}
