import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { MemberRole } from '../../access/index.js';

@Entity('members')
export class Member {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') workspaceId!: string;
  @Column('text') email!: string;
  @Column('text') role!: MemberRole;
  @Column('text', { nullable: true }) passwordHash!: string | null;
  @Column('timestamptz') createdAt!: Date;
}
