import { Button, Code, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { consoleHref, TAB_WORKSPACE } from '../api/place.js';
import { useAccount, useSetup } from '../api/session.js';
import { Door } from './door.js';
import { JoinAccount, NewWorkspace } from './gaining.js';
import { SignInForm } from './sign-in.js';
import { useSignOut } from './sign-out.js';
import { SsoButton } from './sso.js';

const STEPS = {
  create: { title: 'New workspace', form: <NewWorkspace /> },
  join: { title: 'Join another account', form: <JoinAccount /> },
  switch: { title: 'Sign in with another account', form: <SignInForm workspace={TAB_WORKSPACE} /> },
};

/** For somebody who is signed in, and is no member of this tab's workspace or of any. */
export function Outside() {
  const { email, memberships, mayCreateWorkspaces, signsInWith } = useAccount();
  const passwordsOn = !useSetup().data?.passwordsOff;
  const signOut = useSignOut();
  const [step, setStep] = useState<keyof typeof STEPS>();
  const offer = (to: keyof typeof STEPS) => (
    <Button variant="default" onClick={() => setStep(to)}>
      {STEPS[to].title}
    </Button>
  );
  if (step) {
    return (
      <Door title={STEPS[step].title} description={`You are signed in as ${email}.`}>
        {STEPS[step].form}
        <Button variant="subtle" fullWidth mt="xs" onClick={() => setStep(undefined)}>
          Back
        </Button>
      </Door>
    );
  }
  return (
    <Door
      title={TAB_WORKSPACE ? `You are not in ${TAB_WORKSPACE}` : 'You are in no workspace'}
      description={`This browser is signed in as ${email}. An owner can invite that address.`}
    >
      <Stack gap="xs">
        {memberships.map(({ workspace }) => (
          <Button key={workspace} component="a" href={consoleHref(workspace)}>
            Open {workspace}
          </Button>
        ))}
        {mayCreateWorkspaces && offer('create')}
        {signsInWith === 'sso' && <SsoButton variant="default">Look for invitations</SsoButton>}
        {passwordsOn && offer('join')}
        {passwordsOn && TAB_WORKSPACE && offer('switch')}
        <Button variant="default" onClick={() => signOut.mutate()}>
          Sign out
        </Button>
        {!mayCreateWorkspaces && memberships.length === 0 && (
          <Text size="xs" c="dimmed" mt="xs">
            The administrator can let you make one, with{' '}
            <Code style={{ whiteSpace: 'nowrap' }}>restante account set</Code>.
          </Text>
        )}
      </Stack>
    </Door>
  );
}
