import type { Reader } from './catalog.js';

/** Of the secret key that the database is tied to. There is none before the first start. */
export async function keyFingerprint(reader: Reader): Promise<string | undefined> {
  const [fact] = await reader.query<{ value: string }>(
    `SELECT value FROM server_facts WHERE name = 'secret-key-fingerprint'`,
  );
  return fact?.value;
}

/** Ties the database to a key, unless it has one. */
export async function claimKey(transaction: Reader, fingerprint: string): Promise<void> {
  await transaction.query(`INSERT INTO server_facts VALUES ('secret-key-fingerprint', $1) ON CONFLICT DO NOTHING`, [
    fingerprint,
  ]);
}

export async function replaceKey(transaction: Reader, fingerprint: string): Promise<void> {
  await transaction.query(`UPDATE server_facts SET value = $1 WHERE name = 'secret-key-fingerprint'`, [fingerprint]);
}
