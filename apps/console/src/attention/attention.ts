import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { answerOf, api, type Schemas } from '../api/client.js';
import { CALM_MS, LIVE_MS } from '../api/query-client.js';
import { operates, useMe, useWorkspacePath } from '../api/session.js';
import { useUrlState } from '../components/url-state.js';
import { HOLDS } from '../inbox/state-badge.js';

export type Waiting = Schemas['AttentionItem'];

const PAGE_SIZE = 50;

export const REASONS: Record<Waiting['reason'], string> = { ...HOLDS, failed: 'Failed' };

export function useAttention() {
  const path = useWorkspacePath();
  const url = useUrlState();
  const reason = url.oneOf('reason', REASONS);
  const query = { reason: reason && [reason], agent: url.get('agent'), cursor: url.get('cursor'), limit: PAGE_SIZE };
  return useQuery({
    queryKey: ['attention', query],
    queryFn: () => answerOf(api.GET('/api/v1/workspaces/{slug}/attention', { params: { path, query } })),
    placeholderData: keepPreviousData,
    refetchInterval: LIVE_MS,
  });
}

/** How much needs a person, over all agents. */
export function useAttentionCount(): number {
  const path = useWorkspacePath();
  const { data } = useQuery({
    queryKey: ['attention-count'],
    queryFn: () => answerOf(api.GET('/api/v1/workspaces/{slug}/attention', { params: { path, query: { limit: 1 } } })),
    enabled: operates(useMe()),
    refetchInterval: CALM_MS,
  });
  return data?.count ?? 0;
}
