import { Flag, Id, OneOf, Time } from '../../http/index.js';
import { KEY_STATES, type SigningKey } from './signing-key.js';

export class RotateSigningKeys {
  @Flag({ optional: true, description: 'After a leak: withdraws every key at once, with the tokens that it signed.' })
  revoke?: boolean;
}

export class SigningKeyView {
  @Id({ description: 'The "kid" of its tokens.' }) id!: string;
  @OneOf(KEY_STATES) state!: SigningKey['state'];
  @Time() createdAt!: Date;
  @Time({ nullable: true, description: 'Of a retired key.' }) publishedUntil!: Date | null;
}

export function signingKeyView({ id, state, createdAt, publishedUntil }: SigningKey): SigningKeyView {
  return { id, state, createdAt, publishedUntil };
}
