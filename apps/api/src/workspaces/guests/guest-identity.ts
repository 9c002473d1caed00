import { ANY_SUBJECT } from '#protocol';
import { digest, invalidField } from '../../common/index.js';
import { HttpUrl, Text } from '../../http/index.js';

/** As OpenID Connect bounds a `sub`. */
export const SUBJECT_LENGTH = 255;
export const DISCOVERY_PATH = '/.well-known/openid-configuration';

export class GuestIdentity {
  @HttpUrl({ description: 'The "iss" of its JWTs, with OpenID discovery under it.' }) issuer!: string;
  @Text({ min: 1, max: SUBJECT_LENGTH, description: 'The "sub" of its JWTs, or "*" for any, which needs audience.' })
  subject!: string;
  @Text({ optional: true, nullable: true, min: 1, max: 2000, description: 'Their "aud". By default, the address.' })
  audience?: string | null;
}

/** One spelling for the URLs that share a discovery document, such as those with and without a final slash. */
export function canonicalIssuer(issuer: string): string {
  return (URL.parse(issuer)?.href ?? issuer).replace(/\/$/, '');
}

/** As it is stored. People often paste the discovery document's URL for the issuer's. */
export function checkedIdentity({ issuer, subject, audience }: GuestIdentity, at = 'identity.'): GuestIdentity {
  if (/[?#\s]/.test(issuer)) throw invalidField(`${at}issuer`, 'must have no query, fragment or space');
  if (subject === ANY_SUBJECT && !audience) {
    throw invalidField(`${at}audience`, 'is required when the subject is "*"');
  }
  const bare = issuer.endsWith(DISCOVERY_PATH) ? issuer.slice(0, -DISCOVERY_PATH.length) : issuer;
  return { issuer: bare, subject, ...(audience && { audience }) };
}

/** The same at every call, and for no other issuer or subject. It is a signed caller's ID, and an identity's key. */
export function subjectId(workspaceId: string, issuer: string, subject: string): string {
  const hex = digest(JSON.stringify([workspaceId, canonicalIssuer(issuer), subject]));
  // The 8s make it a UUID of the version that is for custom layouts.
  return hex.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}
