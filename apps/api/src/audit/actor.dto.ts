import { Id, Nested, OneOf, Text } from '../http/index.js';
import type { Actor } from './actor.js';

export class ActorView {
  @OneOf(['admin', 'member', 'agent', 'guest', 'server']) kind!: Actor['kind'];
  @Id({ optional: true }) id?: string;
  @Text() name!: string;
}

/** Of a token, a link or a key. */
export const Maker = () =>
  Nested(ActorView, { nullable: true, description: 'Who made its secret. Null if that is not known.' });
