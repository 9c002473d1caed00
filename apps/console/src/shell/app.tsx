import { ModalsProvider } from '@mantine/modals';
import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { Route, Routes, useLocation } from 'react-router';
import { ForgotPassword } from '../account/forgot-password.js';
import { FirstOwner, SetPassword } from '../account/link-pages.js';
import { SignIn } from '../account/sign-in.js';
import { answerOf, api, ApiError } from '../api/client.js';
import { consoleHref, TAB_WORKSPACE } from '../api/place.js';
import { CALM_MS } from '../api/query-client.js';
import { type Me, MeContext } from '../api/session.js';
import { Loaded } from '../components/states.js';
import { Shell } from './shell.js';

async function readMe(): Promise<Me | null> {
  try {
    // A session is always a member's, and a member has every one of these fields.
    return (await answerOf(api.GET('/api/v1/me'))) as Me;
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) return null;
    throw error;
  }
}

/** Carries an address that names no workspace over to the same page of one. */
function IntoWorkspace({ slug }: { slug: string }) {
  const { pathname, search, hash } = useLocation();
  useEffect(() => location.replace(consoleHref(slug, pathname + search + hash)), [slug, pathname, search, hash]);
  return null;
}

/** Signing in happens in place, so a shared link still leads where it pointed. */
function SignedIn() {
  const query = useQuery({
    queryKey: ['me'],
    queryFn: readMe,
    refetchInterval: ({ state }) => Boolean(state.data) && CALM_MS,
  });
  return (
    <Loaded query={query}>
      {(me) =>
        me && me.workspace !== TAB_WORKSPACE ? (
          <IntoWorkspace slug={me.workspace} />
        ) : me ? (
          <MeContext value={me} key={me.id}>
            {/* Here, so that a dialog and the secret in it go with the session. */}
            <ModalsProvider>
              <Shell />
            </ModalsProvider>
          </MeContext>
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
      <Route path="password" element={<SetPassword />} />
      <Route path="forgot" element={<ForgotPassword />} />
      <Route path="*" element={<SignedIn />} />
    </Routes>
  );
}
