import type { Principal } from '../access/index.js';

/** Who made a change, as they were named at the time. */
export interface Actor {
  kind: 'admin' | 'member' | 'agent' | 'guest' | 'server';
  id?: string;
  name: string;
}

export const SERVER_ACTOR: Actor = { kind: 'server', name: 'Restante' };

export function actorOf(principal: Principal): Actor {
  if (principal.kind === 'admin') return { kind: 'admin', name: 'administrator' };
  return {
    kind: principal.kind,
    id: principal.id,
    name: principal.kind === 'member' ? principal.email : principal.handle,
  };
}
