import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { OutboundClient } from '#outbound';
import { DomainError, Log } from '../../common/index.js';
import { canonicalIssuer } from '../../workspaces/index.js';
import { IssuerKeys, RETRY_SECONDS } from './issuer-keys.js';
import { fetchKeySet, IssuerProblem } from './key-set.js';

/** Give it only issuers that an operator named, since it fetches from them. */
@Injectable()
export class Issuers {
  private readonly known = new LRUCache<string, IssuerKeys>({
    max: 1000,
    memoMethod: (issuer) =>
      new IssuerKeys(() =>
        fetchKeySet(this.outbound, issuer).catch((error: unknown) => {
          this.log.warn("An issuer's keys cannot be read", error, { issuer });
          throw error;
        }),
      ),
  });

  constructor(
    private readonly outbound: OutboundClient,
    private readonly log: Log,
  ) {}

  async signed(issuer: string, token: string): Promise<boolean> {
    try {
      return await this.known.memo(canonicalIssuer(issuer)).signed(token);
    } catch (error) {
      if (!(error instanceof IssuerProblem)) throw error;
      const message = "This server cannot read the keys of the JWT's issuer just now. Try again shortly.";
      throw new DomainError('unavailable', 'ISSUER_UNAVAILABLE', message, { retryAfterSeconds: RETRY_SECONDS });
    }
  }

  /** Fetches its keys, and says in an operator's words why that fails, if it does. */
  async problemWith(issuer: string): Promise<string | null> {
    try {
      await this.known.memo(canonicalIssuer(issuer)).fetch();
      return null;
    } catch (error) {
      if (error instanceof IssuerProblem) return error.message;
      throw error;
    }
  }
}
