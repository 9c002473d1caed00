import type { JsonObject } from './a2a.js';

/** More than any workspace allows, and safe to count on from. */
const FARTHEST_HOP = 1_000_000;

/** On a card that Restante serves. Such a server frames outside text itself, and takes uploads. */
export const RESTANTE_HEADER = 'restante-server';

/** The hop of the task that another server relayed this message for, or 0. It can only lengthen a chain, so it needs no proof. */
export function hopBefore({ metadata }: { metadata?: JsonObject }): number {
  const hop = (metadata?.restante as JsonObject | null | undefined)?.hop;
  return typeof hop === 'number' && hop >= 1 ? Math.min(Math.ceil(hop), FARTHEST_HOP) : 0;
}
