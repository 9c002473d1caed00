import type { Trust } from '#protocol';
import { type Caller, signatureOf } from '../access/index.js';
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
  if (trustOf(agent, caller) === 'team') return !blocks(agent, caller?.id);
  const signed = signatureOf(caller);
  // A subject is let in through its guest, and can be blocked alone or with it.
  return signed
    ? !blocks(agent, caller?.id) && letsOutsiderWrite(agent, signed.guestId)
    : letsOutsiderWrite(agent, caller?.id);
}

export function letsOutsiderWrite(agent: Agent, callerId: string | undefined): boolean {
  const { whoCanWrite, allowedIds } = agent;
  if (blocks(agent, callerId)) return false;
  return (
    whoCanWrite === 'anyone' || (whoCanWrite === 'listed' && callerId !== undefined && allowedIds.includes(callerId))
  );
}
