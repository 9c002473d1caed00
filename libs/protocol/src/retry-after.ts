/** The whole seconds that a `Retry-After` asks for, as a number or as a date. Undefined if it asks for no wait. */
export function readRetryAfter(header: string | null | undefined, now = Date.now()): number | undefined {
  const asked = header?.trim() ?? '';
  // The oldest of HTTP's three forms of a date ends in its year and names no zone, but is in UTC like the others.
  const date = / \d{4}$/.test(asked) ? `${asked} GMT` : asked;
  const seconds = /^[\d.]+$/.test(asked) ? Number(asked) : (Date.parse(date) - now) / 1000;
  return seconds > 0 ? Math.ceil(seconds) : undefined;
}
