import { Content, Handle, Id, Text, Time } from '../../http/index.js';

export class TurnView {
  @Id() invocationId!: string;
  @Handle() agent!: string;
  @Text() contextId!: string;
  @Content() input!: string;
  @Content() answer!: string;
  @Time() createdAt!: Date;
}
