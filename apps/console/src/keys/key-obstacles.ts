import type { Schemas } from '../api/client.js';

export const INVOKE_SCOPE = 'agents:invoke';

type Key = Schemas['ApiKeyView'];
type Agent = Schemas['AgentView'];

export interface Obstacles {
  /** Whether no invoke at all can succeed. */
  stopped: boolean;
  reasons: string[];
}

function agentObstacle(key: Key, handle: string, agent: Agent | undefined): string | undefined {
  if (!agent) return `This workspace has no agent @${handle}.`;
  if (!agent.invocable) return `@${handle} is not invocable. Switch that on in its settings.`;
  if (key.blockedBy.includes(handle)) return `@${handle} has blocked this key. Unblock it on that agent’s Access tab.`;
  if (agent.approveMessages !== 'none' || agent.approveAnswers !== 'none')
    return `@${handle} needs a person’s approval for outside callers, which an invoke cannot wait for.`;
  return agent.paused ? `@${handle} is paused.` : undefined;
}

/** The handles that a key names, with `*` spelled out. */
function handlesOf(key: Key, agents: Agent[]): string[] {
  if (!key.agents.includes('*')) return key.agents;
  return agents.filter(({ invocable }) => invocable).map(({ handle }) => handle);
}

/** The agent to show in an example: one that would answer, if there is one. */
export function exampleAgent(key: Key, agents: Agent[]): Agent | undefined {
  const handles = handlesOf(key, agents);
  const named = agents.filter(({ handle }) => handles.includes(handle));
  return named.find((agent) => !agentObstacle(key, agent.handle, agent)) ?? named[0];
}

/** Why the server would refuse this key's invokes now. */
export function obstaclesOf(key: Key, workspace: Schemas['WorkspaceView'], agents: Agent[]): Obstacles {
  if (key.revokedAt) return { stopped: true, reasons: ['It is revoked.'] };
  const handles = handlesOf(key, agents);
  const checks: [applies: boolean, reason: string][] = [
    [
      key.expiresAt !== null && Date.parse(key.expiresAt) <= Date.now(),
      'It has expired. Rotate it, or give it a later date.',
    ],
    [key.tier < 2, 'Its tier is 1, and invoking needs 2 or 3.'],
    [!key.scopes.includes(INVOKE_SCOPE), `It lacks the scope ${INVOKE_SCOPE}.`],
    [key.ratePerMinute === 0, 'Its rate is 0 requests a minute.'],
    [key.dailyBudget === 0, 'Its daily budget is 0.'],
    [key.dailyBudget > 0 && key.usedToday >= key.dailyBudget, 'Today’s budget is spent. It starts again at 00:00 UTC.'],
    [!workspace.externalAgentInvokeEnabled, 'Invokes are switched off for this workspace.'],
    [workspace.paused, 'This workspace is paused.'],
    [key.agents.length === 0, 'It names no agent. An agent that is deleted is taken off its keys.'],
    [key.agents.length > 0 && handles.length === 0, 'No agent of this workspace is invocable.'],
  ];
  const own = checks.filter(([applies]) => applies).map(([, reason]) => reason);
  const byHandle = new Map(agents.map((agent) => [agent.handle, agent]));
  const ofAgents = handles.flatMap((handle) => agentObstacle(key, handle, byHandle.get(handle)) ?? []);
  return { stopped: own.length > 0 || ofAgents.length === handles.length, reasons: [...own, ...ofAgents] };
}
