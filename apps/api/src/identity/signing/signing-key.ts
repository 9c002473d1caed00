import type { JWK } from 'jose';

export const SIGNING_ALGORITHM = 'ES256';
export const TOKEN_SECONDS = 300;
/** How long a key stays published after its last signature: that token's life, and room for clocks that differ. */
export const RETIRED_SECONDS = 3 * TOKEN_SECONDS;

/** The next key is published long before it signs, so that every partner has it by then. */
export const KEY_STATES = ['next', 'current', 'retired'] as const;

export interface SigningKey {
  /** The `kid` of its tokens. */
  id: string;
  state: (typeof KEY_STATES)[number];
  publicKey: JWK;
  /** Null once it is retired. */
  sealedPrivateKey: string | null;
  createdAt: Date;
  /** Of a retired key. */
  publishedUntil: Date | null;
}
