import { LRUCache } from 'lru-cache';
import type { Signals } from '#database';

/** Under a second, so that a change holds in time on every process even if its signal is lost. */
const LIFETIME_MS = 900;

/** Remembers credentials and policies briefly. Any change of access empties it; what is not found is not kept. */
export class AccessCache<Value> {
  private readonly entries = new LRUCache<string, Promise<Value | undefined>>({ max: 10_000, ttl: LIFETIME_MS });

  constructor(
    signals: Signals,
    private readonly load: (key: string) => Promise<Value | undefined>,
  ) {
    signals.subscribe('access:*', () => {
      if (this.entries.size > 0) this.entries.clear();
    });
  }

  get(key: string): Promise<Value | undefined> {
    const known = this.entries.get(key);
    if (known) return known;
    const loading = this.load(key);
    this.entries.set(key, loading);
    const forget = () => this.entries.delete(key);
    loading.then((value) => value ?? forget(), forget);
    return loading;
  }
}
