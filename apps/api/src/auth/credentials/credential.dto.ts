import { type ActorView, Maker } from '../../audit/index.js';
import { Flag, Handle, Id, OneOf, PageQuery, Text, Time } from '../../http/index.js';

const KINDS = ['agent', 'guest', 'link', 'key'] as const;

export class CredentialQuery extends PageQuery {
  @Flag({
    optional: true,
    default: false,
    description: 'Only those whose maker is not known, or is no operator any more.',
  })
  orphaned?: boolean;
}

export class CredentialView {
  @Id({ description: 'Revoke it as a token, by this ID.' }) id!: string;
  @OneOf(KINDS, { description: "An agent's or a guest's token, a link, or an API key." }) kind!: (typeof KINDS)[number];
  @Text() name!: string;
  @Handle({ nullable: true, description: 'The agent or guest that it acts as.' }) holder!: string | null;
  @Time() createdAt!: Date;
  @Maker() createdBy!: ActorView | null;
  @Time({ nullable: true }) expiresAt!: Date | null;
  @Time({ nullable: true }) lastUsedAt!: Date | null;
}
