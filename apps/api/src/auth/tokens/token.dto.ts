import { type ActorView, Maker } from '../../audit/index.js';
import { Expiry, Handle, Id, Text, Time } from '../../http/index.js';

export class CreateToken {
  @Text({ optional: true, min: 1, max: 100, description: 'What the token is for.' }) name = 'token';
  @Expiry() expiresAt?: Date | null;
}

export class TokenView {
  @Id() id!: string;
  @Text() name!: string;
  @Handle({ optional: true, description: 'Of a link: the one agent at which it holds.' }) agent?: string;
  @Time() createdAt!: Date;
  @Maker() createdBy!: ActorView | null;
  @Time({ nullable: true }) expiresAt!: Date | null;
  @Time({ nullable: true, description: 'To the nearest minute.' }) lastUsedAt!: Date | null;
}

export class NewTokenView extends TokenView {
  @Text({ description: 'Shown this once.' }) token!: string;
}
