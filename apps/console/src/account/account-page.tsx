import { operates, useAccount, useMe, useSetup } from '../api/session.js';
import { Credentials } from '../components/credentials.js';
import { Page, Section } from '../components/layout.js';
import { Tokens } from '../components/tokens.js';
import { ChangePassword } from './change-password.js';
import { LinkSso } from './link-sso.js';
import { YourWorkspaces } from './workspaces.js';

export function AccountPage() {
  const me = useMe();
  const { email, signsInWith } = useAccount();
  const hasSso = useSetup().data?.sso;
  const way = signsInWith === 'sso' ? 'by single sign-on' : 'with a password';
  return (
    <Page title="Your account" description={`You sign in as ${email}, ${way}.`} narrow>
      <YourWorkspaces />
      {signsInWith === 'password' && <ChangePassword />}
      {signsInWith === 'password' && hasSso && <LinkSso />}
      <Section
        title="Your tokens"
        description={`For the command line, scripts and A2A clients. They reach ${me.workspace} alone.`}
        flush
      >
        <Tokens kind="member" holder={me.id} purpose="A token acts as you, with your role." />
      </Section>
      {operates(me) && (
        <Credentials
          title="Made for others"
          description="For agents, guests and programs. Revoke any that you did not make yourself."
          filter={{ createdBy: me.id }}
        />
      )}
    </Page>
  );
}
