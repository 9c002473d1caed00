import { useQuery } from '@tanstack/react-query';
import { answerOf, api, type Schemas, unlessChanged } from '../api/client.js';
import { CALM_MS } from '../api/query-client.js';

export type Agent = Schemas['AgentView'];

export interface AgentProps {
  agent: Agent;
}

/** Without the final slash, most clients look for the card in the wrong place. */
export const callerAddress = ({ address }: Agent) => `${address}/`;

export function letsOutsiderWrite({ whoCanWrite, allowedHandles }: Agent, handle: string): boolean {
  return whoCanWrite === 'anyone' || (whoCanWrite === 'listed' && allowedHandles.includes(handle));
}

export function readAgent(handle: string): Promise<Agent> {
  return answerOf(api.GET('/api/v1/agents/{handle}', { params: { path: { handle } } }));
}

export function updateAgent(seen: Agent, changes: Schemas['UpdateAgent']): Promise<Agent> {
  const params = { path: { handle: seen.handle } };
  return answerOf(api.PATCH('/api/v1/agents/{handle}', { params, body: unlessChanged(seen, changes) }));
}

export function useAgentStatus({ handle }: Agent) {
  return useQuery({
    queryKey: ['status', handle],
    queryFn: () => answerOf(api.GET('/api/v1/agents/{handle}/status', { params: { path: { handle } } })),
    refetchInterval: CALM_MS,
  });
}

export const WRITERS: Record<Agent['whoCanWrite'], string> = {
  team: 'The team',
  listed: 'Team and list',
  anyone: 'Anyone',
};
