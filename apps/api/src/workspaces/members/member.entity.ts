import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { MemberRole } from '../../access/index.js';

@Entity('members')
export class Member {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') workspaceId!: string;
  @Column('text') email!: string;
  @Column('text') role!: MemberRole;
  /** Null until a person has joined. */
  @Column('uuid', { nullable: true }) accountId!: string | null;
  @Column('boolean') hadToken!: boolean;
  @Column('boolean') madeWorkspace!: boolean;
  @Column('timestamptz') createdAt!: Date;
}

/** Whether the member has ever been able to act, and so may have tasks that are nobody else's to read. */
export function hasActed({ accountId, hadToken }: Member): boolean {
  return accountId !== null || hadToken;
}
