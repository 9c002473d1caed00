const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const TIMES_KEPT = 3;

/** A wait that grows with how often something happened within a span: `waits[0]` after never, the last after often. */
interface Pace {
  span: number;
  waits: number[];
}

/** Between two alerts of a channel. It stays under a minute, so that no storm holds other news back for longer. */
export const CHANNEL: Pace = { span: 5 * MINUTE, waits: [0, 0, 45 * SECOND] };
/** Before more of the same pile is told, while nobody catches up with it. */
export const MORE: Pace = { span: HOUR, waits: [0, 30 * SECOND, 5 * MINUTE, 15 * MINUTE] };
/** How long a matter must be gone for its all-clear, after earlier ones. So one that flaps just stays raised. */
export const ALL_CLEAR: Pace = { span: 6 * HOUR, waits: [0, 5 * MINUTE, 30 * MINUTE] };
export const REMINDER_MS = 24 * HOUR;

export function waitAfter(times: number[], { span, waits }: Pace, now: number): number {
  return waits[Math.min(times.filter((time) => time > now - span).length, waits.length - 1)] ?? 0;
}

export function isDue(times: number[], pace: Pace, now: number): boolean {
  return now - (times.at(-1) ?? 0) >= waitAfter(times, pace, now);
}

export function withTime(times: number[], now: number): number[] {
  return [...times, now].slice(-TIMES_KEPT);
}
