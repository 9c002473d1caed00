import { useQuery } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { allOf, answerOf, api, ApiError, type Schemas } from './client.js';
import { CALM_MS, forgetPerson, queryClient } from './query-client.js';

export type Role = Schemas['MemberView']['role'];
export type Account = Schemas['OwnAccountView'];
/** The person as a member of this tab's workspace. */
export type Me = Schemas['MembershipView'];

async function readAccount(): Promise<Account | null> {
  const account = await answerOf(api.GET('/api/v1/account')).catch((error: unknown) => {
    if (error instanceof ApiError && error.status === 401) return null;
    throw error;
  });
  const before = queryClient.getQueryData<Account | null>(['account']);
  if (!account || (before && before.id !== account.id)) forgetPerson();
  return account;
}

/** Null if nobody is signed in. */
export function useAccountQuery() {
  return useQuery({
    queryKey: ['account'],
    queryFn: readAccount,
    refetchInterval: ({ state }) => Boolean(state.data) && CALM_MS,
  });
}

export const AccountContext = createContext<Account | undefined>(undefined);

export function useAccount(): Account {
  const account = use(AccountContext);
  if (!account) throw new Error('useAccount is for signed-in pages.');
  return account;
}

export const MeContext = createContext<Me | undefined>(undefined);

export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error('useMe is for signed-in pages.');
  return me;
}

export const operates = (me: Me) => me.role !== 'member';

/** The parameters of a call under `/workspaces/{slug}`. */
export function useWorkspacePath(): { slug: string } {
  return { slug: useMe().workspace };
}

/** What anybody may know of the server: whether it has an owner, whether it sends mail, and how people sign in. */
export function useSetup() {
  return useQuery({ queryKey: ['setup'], queryFn: () => answerOf(api.GET('/api/v1/setup')) });
}

export function useWorkspace() {
  const path = useWorkspacePath();
  return useQuery({
    queryKey: ['workspace'],
    queryFn: () => answerOf(api.GET('/api/v1/workspaces/{slug}', { params: { path } })),
    refetchInterval: CALM_MS,
  });
}

export function useTeam() {
  return useQuery({
    queryKey: ['team'],
    queryFn: () => allOf((query) => api.GET('/api/v1/team', { params: { query } })),
    refetchInterval: CALM_MS,
  });
}

/** With their settings, so for operators only. */
export function useAgents() {
  const path = useWorkspacePath();
  return useQuery({
    queryKey: ['agents'],
    queryFn: () => allOf((query) => api.GET('/api/v1/workspaces/{slug}/agents', { params: { path, query } })),
    refetchInterval: CALM_MS,
  });
}

export function useGuests() {
  const path = useWorkspacePath();
  return useQuery({
    queryKey: ['guests'],
    queryFn: () => allOf((query) => api.GET('/api/v1/workspaces/{slug}/guests', { params: { path, query } })),
    refetchInterval: CALM_MS,
  });
}
