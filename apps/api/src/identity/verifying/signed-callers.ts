import { Injectable } from '@nestjs/common';
import { Signals } from '#database';
import { AccessCache, type GuestCaller } from '../../access/index.js';
import type { DomainError } from '../../common/index.js';
import { GuestIdentitiesRepository, type NamedIdentity, subjectId, type Workspace } from '../../workspaces/index.js';
import { type Claims, claimsOf, refusedJwt } from './claims.js';
import { Issuers } from './issuers.js';

/** Clients use a token until its last moment, so a call that began in time may outlast it by the longest wait. */
const OUTLAST_MS = 300_000;

/** Where a JWT is shown. */
export interface JwtDoor {
  workspace: Pick<Workspace, 'id' | 'slug'>;
  /** Without a final slash: the agent's own, and then as the caller spelled it. */
  addresses: [string, ...string[]];
  /** Whether a JWT that fails must not learn that there is an agent here. Until it passes, anybody may be its bearer. */
  isHidden: boolean;
}

/** A sender signs the address as its operator typed it, perhaps with capitals in the host or the default port. */
function isOneOf(addresses: string[], audience: string): boolean {
  const named = URL.parse(audience)?.href.replace(/\/$/, '');
  return named !== undefined && addresses.some((address) => URL.parse(address)?.href === named);
}

/** The same for every cause that would tell a stranger which agents and guests there are. */
export function unknownJwt(): DomainError {
  return refusedJwt(
    'is not accepted at this address. Its operator must make a guest with its issuer and subject, and let that ' +
      'guest write. Check the address and the "aud" too, and that this server can read the keys of the issuer',
  );
}

/** Says which guest a JWT proves its bearer to be. */
@Injectable()
export class SignedCallers {
  private readonly identities: AccessCache<NamedIdentity>;

  constructor(
    signals: Signals,
    identities: GuestIdentitiesRepository,
    private readonly issuers: Issuers,
  ) {
    this.identities = new AccessCache(signals, (key) =>
      identities.covering(...(JSON.parse(key) as [string, string, string])),
    );
  }

  /** For one call, which asks again while it lasts. `door` is undefined if no agent has the address. */
  identifier(token: string, door: JwtDoor | undefined): () => Promise<GuestCaller> {
    const arrivedAt = Date.now();
    let first: GuestCaller | undefined;
    return async () => {
      const caller = await this.identify(token, door, arrivedAt);
      // It was let in as one guest, and must not go on as another that covers its subject too.
      if ((first ??= caller).credentialId !== caller.credentialId) throw unknownJwt();
      return caller;
    };
  }

  private async identify(token: string, door: JwtDoor | undefined, arrivedAt: number): Promise<GuestCaller> {
    const claims = claimsOf(token, Math.max(arrivedAt, Date.now() - OUTLAST_MS));
    const { issuer, subject } = claims;
    const identity = door && (await this.identities.get(JSON.stringify([door.workspace.id, issuer, subject])));
    if (!door || !identity) throw unknownJwt();
    const caller: GuestCaller = {
      kind: 'guest',
      id: subjectId(door.workspace.id, issuer, subject),
      handle: identity.handle,
      workspaceId: door.workspace.id,
      workspace: door.workspace.slug,
      credentialId: identity.id,
      signed: { guestId: identity.guestId, issuer: identity.issuer, subject },
    };
    await this.verify(token, claims, identity, door).catch((error: unknown) => {
      throw door.isHidden ? unknownJwt() : error;
    });
    return caller;
  }

  private async verify(token: string, claims: Claims, identity: NamedIdentity, door: JwtDoor): Promise<void> {
    if (!(await this.issuers.signed(identity.issuer, token))) throw unknownJwt();
    const isForHere = identity.audience
      ? claims.audiences.includes(identity.audience)
      : claims.audiences.some((named) => typeof named === 'string' && isOneOf(door.addresses, named));
    if (!isForHere) {
      throw refusedJwt(`is for another audience: its "aud" must be ${identity.audience ?? door.addresses[0]}`);
    }
  }
}
