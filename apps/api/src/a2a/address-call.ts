import type { A2aVersion } from '#protocol';
import type { Caller } from '../access/index.js';
import type { Agent } from '../agents/index.js';
import type { AddressOrigin } from '../inbox/index.js';
import type { TaskKey } from '../tasks/index.js';

/** One request at an agent's address, whichever binding it came by. */
export interface AddressCall {
  agent: Agent;
  /** Undefined when anonymous. */
  caller: Caller | undefined;
  /** The version that the caller speaks, which a push config keeps. */
  version: A2aVersion;
  network(): string;
  traceparent?: string;
  /** Aborts when the call is over: it is answered, its caller has left, or the server stops. */
  abort(): AbortSignal;
  /** For a call that lasts: throws if its token no longer holds. */
  confirmAccess(): Promise<unknown>;
}

export function keyOf({ agent, caller }: AddressCall, id: string): TaskKey {
  return { id, agentId: agent.id, callerId: caller?.id ?? null };
}

export function originOf(call: AddressCall): AddressOrigin {
  return {
    via: 'address',
    caller: call.caller,
    network: call.caller ? '' : call.network(),
    traceparent: call.traceparent,
  };
}
