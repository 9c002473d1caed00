import { isStorable } from '../../http/index.js';
import type { Identity } from '../accounts/account.js';

const LONGEST_EMAIL = 254;

/** Whom the provider has signed in. */
export interface Person {
  identity: Identity;
  /** For showing. It is made up if the provider names none. */
  email: string;
  emailIsVerified: boolean;
}

export function personOf(identity: Identity, { email, email_verified: verified }: Record<string, unknown>): Person {
  if (typeof email !== 'string' || !email.includes('@') || email.length > LONGEST_EMAIL || !isStorable(email)) {
    return { identity, email: `${identity.subject}@sso.invalid`, emailIsVerified: false };
  }
  // Only A to Z: the Kelvin sign's lower case is "k", which would turn one address into another.
  const folded = email.trim().replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  // Some providers send the flag as text.
  return { identity, email: folded, emailIsVerified: verified === true || verified === 'true' };
}
