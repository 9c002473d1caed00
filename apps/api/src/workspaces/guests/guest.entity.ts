import { Column, Entity, PrimaryColumn, VirtualColumn } from 'typeorm';
import type { GuestIdentity } from './guest-identity.js';

const identityOf = (guest: string) => `
  SELECT json_strip_nulls(json_build_object('issuer', issuer, 'subject', subject, 'audience', audience))
  FROM guest_identities WHERE guest_id = ${guest}.id`;

@Entity('guests')
export class Guest {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') workspaceId!: string;
  @Column('text') handle!: string;
  @VirtualColumn('json', { query: identityOf }) identity!: GuestIdentity | null;
  @Column('timestamptz') createdAt!: Date;
}
