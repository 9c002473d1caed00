import type { Trust } from '#protocol';
import type { Caller } from '../access/index.js';
import { type Agent, ANONYMOUS } from './agent.entity.js';

/** A guest is outside even in the workspace that made it. */
export function trustOf(agent: Agent, caller: Caller | undefined): Trust {
  return caller !== undefined && caller.kind !== 'guest' && caller.workspaceId === agent.workspaceId
    ? 'team'
    : 'outside';
}

export function blocks({ blockedSenders }: Agent, senderId = ANONYMOUS): boolean {
  return blockedSenders.some(({ id }) => id === senderId);
}

export function mayWrite(agent: Agent, caller: Caller | undefined): boolean {
  return trustOf(agent, caller) === 'team' ? !blocks(agent, caller?.id) : letsOutsiderWrite(agent, caller?.id);
}

export function letsOutsiderWrite(agent: Agent, callerId: string | undefined): boolean {
  const { whoCanWrite, allowedIds } = agent;
  if (blocks(agent, callerId)) return false;
  return (
    whoCanWrite === 'anyone' || (whoCanWrite === 'listed' && callerId !== undefined && allowedIds.includes(callerId))
  );
}
