import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { ApiError, type Schemas } from './client.js';
import { dropDrafts } from './drafts.js';

/** How often what is on screen is read again. A hidden tab reads nothing. */
export const LIVE_MS = 2000;
export const CALM_MS = 5000;

/** Nothing that one person loaded stays in memory for the next. */
export function switchUser(me: Schemas['MeView'] | null): void {
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'me' });
  dropDrafts();
  queryClient.setQueryData(['me'], me);
}

function onError(error: Error): void {
  if (error instanceof ApiError && error.status === 401 && queryClient.getQueryData(['me'])) switchUser(null);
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
