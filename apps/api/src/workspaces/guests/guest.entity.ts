import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('guests')
export class Guest {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') workspaceId!: string;
  @Column('text') handle!: string;
  @Column('timestamptz') createdAt!: Date;
}
