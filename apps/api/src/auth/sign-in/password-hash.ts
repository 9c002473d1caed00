import { hash, verify } from '@node-rs/argon2';

/** OWASP's recommended minimum for Argon2id. */
const COST = { memoryCost: 19_456, timeCost: 2, parallelism: 1 };

/** Keyboards encode the same letters differently. */
const canonical = (password: string) => password.normalize('NFKC');

export function hashPassword(password: string): Promise<string> {
  return hash(canonical(password), COST);
}

/** With no hash it does the same work, so that the time taken does not say whether an account exists. */
export async function isPassword(stored: string | null | undefined, password: string): Promise<boolean> {
  if (stored) return verify(stored, canonical(password));
  await hashPassword(password);
  return false;
}
