import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { ApiError } from './client.js';
import { dropDrafts } from './drafts.js';

/** How often what is on screen is read again. A hidden tab reads nothing. */
export const LIVE_MS = 2000;
export const CALM_MS = 5000;

/** What the pages before a session read, which is nobody's own. */
const PUBLIC_KEYS: unknown[] = ['account', 'setup', 'link'];

/** Nothing that one person loaded stays in memory for the next. */
export function forgetPerson(): void {
  queryClient.removeQueries({ predicate: ({ queryKey }) => !PUBLIC_KEYS.includes(queryKey[0]) });
  dropDrafts();
}

export const readAccountAgain = () => queryClient.invalidateQueries({ queryKey: ['account'] });

/** The account says what has become of the session, which another tab may just have replaced. */
function onError(error: Error): void {
  const isShutOut = error instanceof ApiError && (error.status === 401 || error.code === 'NOT_A_MEMBER');
  if (isShutOut) void queryClient.invalidateQueries({ queryKey: ['account'] }, { cancelRefetch: false });
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError }),
  mutationCache: new MutationCache({ onError }),
  defaultOptions: {
    // The server may be on this machine, so being offline says nothing.
    queries: { retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always', gcTime: 0 },
  },
});
