import { decodeJwt, decodeProtectedHeader, type JWTPayload } from 'jose';
import { DomainError } from '../../common/index.js';
import { SUBJECT_LENGTH } from '../../workspaces/index.js';

/** An issuer's clock may run ahead, and a token is used the moment that it is made. */
const EARLY_SECONDS = 60;
const PUBLIC_KEY_ALGORITHM = /^([RPE]S(256|384|512)|EdDSA|Ed25519)$/;
/** It is shown to operators, so it must not hide or steer anything. */
const SUBJECT = new RegExp(`^[^\\p{C}\\p{Zl}\\p{Zp}]{1,${SUBJECT_LENGTH}}$`, 'u');

/** What a JWT says of itself, before anybody has checked its signature. */
export interface Claims {
  issuer: string;
  subject: string;
  audiences: unknown[];
}

export const isJwt = (token: string) => /^ey[\w-]+\.[\w-]+\.[\w-]*$/.test(token);

export function refusedJwt(why: string): DomainError {
  return new DomainError('unauthenticated', 'INVALID_TOKEN', `The JWT ${why}.`);
}

function decoded(token: string): { alg: unknown; payload: Record<keyof JWTPayload, unknown> } {
  try {
    return { alg: decodeProtectedHeader(token).alg, payload: decodeJwt(token) };
  } catch {
    throw refusedJwt('is malformed');
  }
}

/** Refuses what is wrong with the token alone, which tells its sender nothing about this server. `at` is in ms. */
export function claimsOf(token: string, at: number): Claims {
  const { alg, payload } = decoded(token);
  const { iss, sub, aud, exp, nbf = 0 } = payload;
  if (typeof alg !== 'string' || !PUBLIC_KEY_ALGORITHM.test(alg)) {
    throw refusedJwt("must be signed with its issuer's private key, as by RS256 or ES256");
  }
  if (typeof exp !== 'number') throw refusedJwt('must have an "exp"');
  if (exp * 1000 <= at) throw refusedJwt('has expired');
  if (typeof nbf !== 'number' || (nbf - EARLY_SECONDS) * 1000 > at) throw refusedJwt('is not valid yet');
  if (typeof iss !== 'string') throw refusedJwt('must have an "iss"');
  if (typeof sub !== 'string' || !SUBJECT.test(sub)) {
    throw refusedJwt(`must have a "sub" of 1 to ${SUBJECT_LENGTH} visible characters`);
  }
  return { issuer: iss, subject: sub, audiences: [aud].flat() };
}
