import { ITEM_KINDS, type ItemKind, type Trust, TRUST_MARKS } from '#protocol';
import { Content, Id, Nested, OneOf, Text, Time, Whole } from '../../http/index.js';
import { TaskSender } from '../senders.js';

export class DeadItemView {
  @Id() id!: string;
  @OneOf(ITEM_KINDS) kind!: ItemKind;
  @Id() taskId!: string;
  @Nested(TaskSender) from!: TaskSender;
  @OneOf(TRUST_MARKS) trust!: Trust;
  @Content() preview!: string;
  @Whole() attempt!: number;
  @Text({ nullable: true, description: 'Why its latest attempt failed, if the answerer said.' }) problem!:
    string | null;
  @Time() createdAt!: Date;
}

export class ResentView {
  @Id({ description: "Of a message, the new task. Of an answer or a cancel, the item's own." }) taskId!: string;
}
