/** Counts in memory until they are written. Past `maxKeys` it counts only keys that it has. */
export class Tally<Facts> {
  private entries = new Map<string, Facts & { count: number }>();

  constructor(private readonly maxKeys: number) {}

  add(key: string, facts: Facts, count = 1): void {
    const known = this.entries.get(key);
    if (known) Object.assign(known, facts, { count: known.count + count });
    else if (this.entries.size < this.maxKeys) this.entries.set(key, { ...facts, count });
  }

  /** Counts that could not be written stay for the next time. */
  async flush(write: (rows: (Facts & { count: number })[]) => Promise<void>): Promise<void> {
    if (this.entries.size === 0) return;
    const taken = this.entries;
    this.entries = new Map();
    try {
      await write([...taken.values()]);
    } catch (error) {
      for (const [key, row] of taken) this.add(key, row, row.count);
      throw error;
    }
  }
}
