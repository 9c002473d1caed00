import { useQuery, useQueryClient } from '@tanstack/react-query';
import type { AgentProps } from '../agent/agent.js';
import { answerOf, api, type Schemas } from '../api/client.js';
import { LIVE_MS } from '../api/query-client.js';
import { FILE_URLS_STALE_MS } from '../files/file-list.js';

export type Thread = Schemas['ThreadView'];
export type ThreadEvent = Schemas['ThreadEvent'];

export interface TaskProps extends AgentProps {
  task: Thread;
}

const DECISIONS = ['approve-message', 'approve-answer', 'question'] as const;
export type Decision = (typeof DECISIONS)[number];

/** The yes or no that a task waits for. A takeover waits for a person too, but for no such decision. */
export const decisionOf = ({ held }: Thread) => DECISIONS.find((reason) => reason === held?.reason);

/** The first operator who has done something to the task since it was `read`. */
export const whoActed = (read: Thread, task: Thread) =>
  task.events.slice(read.events.length).find(({ operator }) => operator)?.operator ?? undefined;

export function wholeArtifacts(chunks: Schemas['ArtifactText'][]): Schemas['ArtifactText'][] {
  const whole = new Map<string, Schemas['ArtifactText']>();
  for (const chunk of chunks) {
    const started = chunk.append ? whole.get(chunk.id) : undefined;
    whole.set(chunk.id, started ? { ...started, text: started.text + chunk.text } : chunk);
  }
  return [...whole.values()];
}

/** What an edit of the held answer begins from. */
export function heldAnswer({ held }: Thread): string {
  return (
    held?.text ??
    wholeArtifacts(held?.artifacts ?? [])
      .map(({ text }) => text)
      .join('\n\n')
  );
}

type ReadThread = Thread & { wholeAt: number };

/** Each refresh asks only for the events that it does not have, until their files need new URLs. */
export function useThread(handle: string, id: string) {
  const client = useQueryClient();
  const queryKey = ['thread', handle, id];
  return useQuery({
    queryKey,
    async queryFn(): Promise<ReadThread> {
      const before = client.getQueryData<ReadThread>(queryKey);
      const { events: known, wholeAt } =
        before && Date.now() - before.wholeAt < FILE_URLS_STALE_MS ? before : { events: [], wholeAt: Date.now() };
      const params = { path: { handle, id }, query: { after: known.at(-1)?.seq } };
      const thread = await answerOf(api.GET('/api/v1/agents/{handle}/tasks/{id}', { params }));
      return { ...thread, wholeAt, events: [...known, ...thread.events] };
    },
    refetchInterval: LIVE_MS,
    // A task that is opened again must not show what waited last time.
    gcTime: 0,
  });
}
