import { compactVerify, errors } from 'jose';
import { LRUCache } from 'lru-cache';
import { digest } from '../../common/index.js';
import type { KeySet } from './key-set.js';

/** For so long, a key that its issuer has withdrawn may still be believed. */
const FRESH_MS = 5 * 60_000;
/** Anybody can send a JWT that names a known issuer and a new key, so this bounds the fetches that it causes. */
const REFETCH_MS = 10_000;
export const RETRY_SECONDS = 2;

interface Fetched {
  keys: KeySet;
  at: number;
  /** The digests of tokens that passed, so that each costs one check. */
  passed: LRUCache<string, true>;
}

const succeeds = (work: Promise<unknown>) =>
  work.then(
    () => true,
    () => false,
  );

/** A key set gives jose only public keys, and none for the algorithms "none" and HMAC. */
async function isSignedBy(keys: KeySet, token: string): Promise<boolean> {
  try {
    await compactVerify(token, keys);
    return true;
  } catch (error) {
    if (!(error instanceof errors.JWKSMultipleMatchingKeys)) return false;
    for await (const key of error) if (await succeeds(compactVerify(token, key))) return true;
    return false;
  }
}

async function passes({ keys, passed }: Fetched, token: string): Promise<boolean> {
  const name = digest(token);
  if (!passed.get(name) && (await isSignedBy(keys, token))) passed.set(name, true);
  return passed.has(name);
}

/** One issuer's keys, as this process remembers them. jose's own remote key set would fetch for every call during an outage. */
export class IssuerKeys {
  private latest: Fetched | undefined;
  private fetching: Promise<Fetched> | undefined;
  private failure: { error: unknown; at: number } | undefined;
  private refetchedAt = -Infinity;

  constructor(private readonly load: () => Promise<KeySet>) {}

  /** Rejects if the keys that would decide cannot be had. */
  async signed(token: string): Promise<boolean> {
    const { latest } = this;
    if (!latest || Date.now() - latest.at >= FRESH_MS) return passes(await this.fetch(), token);
    if (await passes(latest, token)) return true;
    // The issuer may have a new key. Another call may be fetching that, have it by now, or have failed to get it.
    if (this.latest !== latest) return this.signed(token);
    if (!this.fetching && !this.failure) {
      if (Date.now() - this.refetchedAt < REFETCH_MS) return false;
      this.refetchedAt = Date.now();
    }
    return passes(await this.fetch(), token);
  }

  /** One fetch at a time, and none straight after a failure. */
  async fetch(): Promise<Fetched> {
    if (this.failure && Date.now() - this.failure.at < RETRY_SECONDS * 1000) throw this.failure.error;
    return (this.fetching ??= this.fetchNow().finally(() => (this.fetching = undefined)));
  }

  private async fetchNow(): Promise<Fetched> {
    try {
      this.latest = { keys: await this.load(), at: Date.now(), passed: new LRUCache({ max: 1000 }) };
      this.failure = undefined;
      return this.latest;
    } catch (error) {
      this.failure = { error, at: Date.now() };
      throw error;
    }
  }
}
