import { Injectable } from '@nestjs/common';
import { Database, type Queryable } from '#database';
import { ANY_SUBJECT, WORKSPACE_SUBJECT } from '#protocol';
import { type GuestIdentity, subjectId } from './guest-identity.js';
import type { Guest } from './guest.entity.js';

export interface NamedIdentity extends GuestIdentity {
  id: string;
  guestId: string;
  handle: string;
}

export interface IdentityProvider {
  issuer: string;
  guestIds: string[];
}

@Injectable()
export class GuestIdentitiesRepository {
  constructor(private readonly database: Database) {}

  /** The identity of this very subject, or else that of all the issuer's subjects. */
  async covering(
    workspaceId: string,
    issuer: string,
    subject: string,
    from: Queryable = this.database,
  ): Promise<NamedIdentity | undefined> {
    const [identity] = await from.query<NamedIdentity>(
      `SELECT i.id, issuer, subject, audience, g.id AS "guestId", g.handle
       FROM guest_identities i JOIN guests g ON g.id = i.guest_id WHERE key IN ($1, $2) ORDER BY key = $1 DESC LIMIT 1`,
      [subjectId(workspaceId, issuer, subject), subjectId(workspaceId, issuer, ANY_SUBJECT)],
    );
    return identity;
  }

  /** The issuers at which a caller can get a token. Another workspace gives none out. */
  providers(workspaceId: string): Promise<IdentityProvider[]> {
    return this.database.query(
      `SELECT issuer, array_agg(g.id) AS "guestIds" FROM guests g JOIN guest_identities i ON i.guest_id = g.id
       WHERE g.workspace_id = $1 AND subject <> $2 GROUP BY issuer ORDER BY issuer`,
      [workspaceId, WORKSPACE_SUBJECT],
    );
  }

  /** Another issuer or subject is another row, so that the former one's streams and push configs end. */
  async put(transaction: Queryable, guest: Guest, identity: GuestIdentity | null): Promise<void> {
    const key = identity && subjectId(guest.workspaceId, identity.issuer, identity.subject);
    await transaction.query('DELETE FROM guest_identities WHERE guest_id = $1 AND key IS DISTINCT FROM $2', [
      guest.id,
      key,
    ]);
    if (!identity) return;
    await transaction.query(
      `INSERT INTO guest_identities (guest_id, key, issuer, subject, audience) VALUES ($1, $2, $3, $4, $5)
       ON CONFLICT (guest_id) DO UPDATE SET issuer = $3, audience = $5`,
      [guest.id, key, identity.issuer, identity.subject, identity.audience],
    );
  }
}
