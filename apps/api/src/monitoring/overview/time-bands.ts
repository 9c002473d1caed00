const SHORTEST_SECONDS = 0.001;
/** Each band is this much wider than the last, so a quantile is within 10% of the truth. */
const GROWTH = 1.2;

export function bandOf(seconds: number): number {
  return Math.round(Math.log(Math.max(seconds / SHORTEST_SECONDS, 1)) / Math.log(GROWTH));
}

/** In milliseconds, or null if nothing was counted. */
export function quantile(counts: readonly { band: number; count: number }[], share: number): number | null {
  let left = share * counts.reduce((sum, { count }) => sum + count, 0);
  const holding = counts.toSorted((a, b) => a.band - b.band).find(({ count }) => (left -= count) <= 0);
  return holding ? Math.round(1000 * SHORTEST_SECONDS * GROWTH ** holding.band) : null;
}
