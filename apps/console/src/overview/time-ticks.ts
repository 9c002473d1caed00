const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];
const STEPS = [
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500],
  ...[1, 2, 5, 10, 15, 30].flatMap((amount) => [amount * SECOND, amount * MINUTE]),
  ...[1, 2, 3, 6, 12].map((amount) => amount * HOUR),
].sort((a, b) => a - b);
const MAX_GAPS = 4;

/** Round times from 0 to the longest, in milliseconds. Ticks that are round as numbers read as "1.3 min". */
export function timeTicks(longest: number): number[] {
  const step = STEPS.find((size) => size * MAX_GAPS >= longest) ?? Math.ceil(longest / MAX_GAPS / DAY) * DAY;
  return Array.from({ length: Math.max(Math.ceil(longest / step), 1) + 1 }, (_, index) => index * step);
}
