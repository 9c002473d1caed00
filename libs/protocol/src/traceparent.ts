const TRACEPARENT = /^(?!ff)([\da-f]{2})(-(?!0{32})[\da-f]{32}-(?!0{16})[\da-f]{16}-)([\da-f]{2})(-.*)?$/;
const SAMPLED = 1;

/**
 * A `traceparent` as W3C Trace Context has it passed on. An invalid one is ignored, never refused, and a later version
 * is cut down to the fields of version 00.
 */
export function readTraceparent(header: unknown): string | undefined {
  if (typeof header !== 'string') return undefined;
  const [whole, version, ids = '', flags = '', more] = TRACEPARENT.exec(header.trim()) ?? [];
  if (version === undefined) return undefined;
  if (version === '00') return more === undefined ? whole : undefined;
  return `00${ids}0${parseInt(flags, 16) & SAMPLED}`;
}
