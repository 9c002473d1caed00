import type { Message, Sender, Trust } from '#protocol';
import type { Caller } from '../../access/index.js';
import { type Agent, trustOf } from '../../agents/index.js';
import type { FileSender } from '../../files/index.js';
import type { StoredPushConfig } from '../../push/index.js';
import type { StoredMessage } from '../../tasks/index.js';

/** How a message came. That decides whose it is, and which limits and which rule for repeats it falls under. */
export type Origin =
  /** `caller` is undefined when anonymous, and the limit for one sender then counts it by `network`. */
  | {
      via: 'address';
      caller: Caller | undefined;
      network: string;
      /** How far down a chain an agent's message counts as, even if it names no task. */
      leastHop?: number;
      /** Whether its sender has outside text before it, even if the message names no such task. */
      followsOutsideText?: boolean;
      /** The header as it came. Without a valid one, the message has the trace of the task that it follows. */
      traceparent?: unknown;
    }
  | { via: 'invoke'; keyId: string; traceparent?: unknown }
  /** An operator sends a message again, which keeps its sender, its trust mark and its place in a chain. */
  | {
      via: 'resend';
      callerId: string | null;
      sender: Sender;
      trust: Trust;
      parentTaskId: string | null;
      /** The sender's other messages in the task, which the agent will be shown too. */
      alongWith: StoredMessage[];
    };

export type AddressOrigin = Extract<Origin, { via: 'address' }>;

/** A message on its way into an agent's inbox. */
export interface Incoming {
  agent: Agent;
  origin: Origin;
  message: Message;
  /** It commits with the message or not at all. */
  push?: StoredPushConfig;
}

/** Whose a message is. `callerId` is null when anonymous. */
export interface Author {
  callerId: string | null;
  sender: Sender;
  /** Of the caller itself. The mark that the agent sees is also `outside` on what a teammate passes on. */
  trust: Trust;
}

export function senderOf(caller: Caller | undefined): Sender {
  switch (caller?.kind) {
    case undefined:
      return { kind: 'anonymous' };
    case 'member':
      return { kind: 'member', workspace: caller.workspace };
    case 'agent':
      return { kind: 'agent', handle: caller.handle, workspace: caller.workspace };
    case 'guest':
      return {
        kind: 'guest',
        handle: caller.handle,
        ...(caller.signed && { subject: caller.signed.subject, guestId: caller.signed.guestId }),
      };
  }
}

export function authorOf(agent: Agent, origin: Origin): Author {
  switch (origin.via) {
    case 'address':
      return {
        callerId: origin.caller?.id ?? null,
        sender: senderOf(origin.caller),
        trust: trustOf(agent, origin.caller),
      };
    case 'invoke':
      return { callerId: origin.keyId, sender: { kind: 'key' }, trust: 'outside' };
    case 'resend':
      return origin;
  }
}

export function fileSenderOf(agent: Agent, { caller, network }: AddressOrigin): FileSender {
  return { agent, id: caller?.id ?? null, network };
}
