import { Injectable } from '@nestjs/common';
import { Signals } from '#database';
import { AccessCache } from '../../access/index.js';
import {
  canonicalIssuer,
  DISCOVERY_PATH,
  GuestIdentitiesRepository,
  type IdentityProvider,
} from '../../workspaces/index.js';

/** What cards declare. */
@Injectable()
export class IdentityProviders {
  private readonly cache: AccessCache<IdentityProvider[]>;

  constructor(signals: Signals, identities: GuestIdentitiesRepository) {
    this.cache = new AccessCache(signals, (workspaceId) => identities.providers(workspaceId));
  }

  /** Of the providers whose guests `mayWrite`, and of `readersIssuer`. */
  async discoveryUrls(
    workspaceId: string,
    mayWrite: (guestId: string) => boolean,
    readersIssuer: string | undefined,
  ): Promise<string[]> {
    const providers = (await this.cache.get(workspaceId)) ?? [];
    const issuers = providers.filter(({ guestIds }) => guestIds.some(mayWrite)).map(({ issuer }) => issuer);
    const urls = [readersIssuer ?? [], issuers].flat().map((issuer) => canonicalIssuer(issuer) + DISCOVERY_PATH);
    return [...new Set(urls)];
  }
}
