import type { Trust } from '#protocol';
import type { Caller } from '../access/index.js';
import type { Agent } from './agent.entity.js';

/** A guest is outside even in the workspace that made it. */
export function trustOf(agent: Agent, caller: Caller | undefined): Trust {
  return caller !== undefined && caller.kind !== 'guest' && caller.workspaceId === agent.workspaceId
    ? 'team'
    : 'outside';
}

export function mayWrite(agent: Agent, caller: Caller | undefined): boolean {
  return trustOf(agent, caller) === 'team' || letsOutsiderWrite(agent, caller?.id);
}

export function letsOutsiderWrite({ whoCanWrite, allowedIds }: Agent, callerId: string | undefined): boolean {
  return (
    whoCanWrite === 'anyone' || (whoCanWrite === 'listed' && callerId !== undefined && allowedIds.includes(callerId))
  );
}
