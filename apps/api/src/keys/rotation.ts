import type { ApiKey } from './api-key.entity.js';

/** When the key's secret with this hash stops working, in milliseconds since 1970. */
export function endOfSecret({ hash, replacedHashes, expiresAt }: ApiKey, secretHash: string): number {
  const graceEnd = replacedHashes[secretHash];
  if (graceEnd === undefined && secretHash !== hash) return 0;
  return Math.min(expiresAt?.getTime() ?? Infinity, graceEnd === undefined ? Infinity : Date.parse(graceEnd));
}

/** The `replacedHashes` after a rotation. No secret gains time, and none outlasts the new grace. */
export function replacedAfterRotation(key: ApiKey, graceSeconds: number, now = Date.now()): Record<string, string> {
  const replaced: Record<string, string> = {};
  for (const hash of [...Object.keys(key.replacedHashes), key.hash]) {
    const end = Math.min(endOfSecret(key, hash), now + graceSeconds * 1000);
    if (end > now) replaced[hash] = new Date(end).toISOString();
  }
  return replaced;
}

/** When the last replaced secret stops working, or null if none works. */
export function graceEndOf(key: ApiKey): Date | null {
  const end = Math.max(...Object.keys(key.replacedHashes).map((hash) => endOfSecret(key, hash)));
  return end > Date.now() && !key.revokedAt ? new Date(end) : null;
}
