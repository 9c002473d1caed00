import { useQuery } from '@tanstack/react-query';
import { allOf, api } from '../api/client.js';
import { CALM_MS } from '../api/query-client.js';

export const TOKEN_ROUTES = {
  agent: '/api/v1/agents/{handle}/tokens',
  guest: '/api/v1/guests/{handle}/tokens',
  member: '/api/v1/members/{id}/tokens',
} as const;

export type HolderKind = keyof typeof TOKEN_ROUTES;

/** A member's ID, or a workspace's slug. */
export type CredentialFilter = { createdBy: string } | { orphanedIn: string };

function useNewestFirst<Item extends { createdAt: string }>(queryKey: unknown[], queryFn: () => Promise<Item[]>) {
  return useQuery({
    queryKey,
    queryFn,
    select: (all) => all.toSorted((a, b) => b.createdAt.localeCompare(a.createdAt)),
    refetchInterval: CALM_MS,
  });
}

/** `holder` is a handle, or a member's ID. */
export const readTokens = (kind: HolderKind, holder: string) =>
  allOf((query) => api.GET(TOKEN_ROUTES[kind], { params: { path: { handle: holder, id: holder }, query } }));

export const useTokens = (kind: HolderKind, holder: string) =>
  useNewestFirst(['tokens', kind, holder], () => readTokens(kind, holder));

export const useLinks = (handle: string) =>
  useNewestFirst(['links', handle], () =>
    allOf((query) => api.GET('/api/v1/agents/{handle}/links', { params: { path: { handle }, query } })),
  );

/** The tokens, links and keys that people made for agents, guests and programs. */
export const readCredentials = (filter: CredentialFilter) =>
  allOf((query) =>
    'createdBy' in filter
      ? api.GET('/api/v1/members/{id}/credentials', { params: { path: { id: filter.createdBy }, query } })
      : api.GET('/api/v1/workspaces/{slug}/credentials', {
          params: { path: { slug: filter.orphanedIn }, query: { ...query, orphaned: true } },
        }),
  );

export const useCredentials = (filter: CredentialFilter) =>
  useNewestFirst(['credentials', filter], () => readCredentials(filter));
