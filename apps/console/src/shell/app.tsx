import { ModalsProvider } from '@mantine/modals';
import { useEffect } from 'react';
import { Route, Routes, useLocation } from 'react-router';
import { ForgotPassword } from '../account/forgot-password.js';
import { FirstOwner, PasswordLink } from '../account/link-pages.js';
import { Outside } from '../account/outside.js';
import { SignIn } from '../account/sign-in.js';
import { BackFromProvider } from '../account/sso.js';
import { openWorkspace, TAB_WORKSPACE } from '../api/place.js';
import { AccountContext, MeContext, useAccount, useAccountQuery } from '../api/session.js';
import { Loaded } from '../components/states.js';
import { Shell } from './shell.js';

/** Carries an address that names no workspace over to the same page of one. */
function IntoWorkspace({ slug }: { slug: string }) {
  const { pathname, search, hash } = useLocation();
  useEffect(() => void openWorkspace(slug, pathname + search + hash), [slug, pathname, search, hash]);
  return null;
}

function InWorkspace() {
  const { memberships, workspace: home } = useAccount();
  const me = memberships.find(({ workspace }) => workspace === TAB_WORKSPACE);
  if (!me) return home && !TAB_WORKSPACE ? <IntoWorkspace slug={home} /> : <Outside />;
  return (
    <MeContext value={me} key={me.id}>
      {/* Here, so that a dialog and the secret in it go with the session. */}
      <ModalsProvider>
        <Shell />
      </ModalsProvider>
    </MeContext>
  );
}

/** Signing in happens in place, so a shared link still leads where it pointed. */
function SignedIn() {
  return (
    <Loaded query={useAccountQuery()}>
      {(account) =>
        account ? (
          <AccountContext value={account} key={account.id}>
            <InWorkspace />
          </AccountContext>
        ) : (
          <SignIn />
        )
      }
    </Loaded>
  );
}

export function App() {
  return (
    <Routes>
      <Route path="setup" element={<FirstOwner />} />
      <Route path="password" element={<PasswordLink />} />
      <Route path="forgot" element={<ForgotPassword />} />
      <Route path="sso" element={<BackFromProvider />} />
      <Route path="*" element={<SignedIn />} />
    </Routes>
  );
}
