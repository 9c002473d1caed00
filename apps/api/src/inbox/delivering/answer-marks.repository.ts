import { Injectable } from '@nestjs/common';
import { Database, Grouper } from '#database';
import type { Trust } from '#protocol';
import type { NoticeItem } from '../notice.js';

const MARK_ANSWERS = {
  name: 'mark-answers',
  // In the order of their IDs, since a mark may lock its task.
  text: `SELECT trust FROM (
    SELECT n, mark_answer(id, seq) AS trust
    FROM (SELECT * FROM unnest($1::uuid[], $2::integer[]) WITH ORDINALITY answer(id, seq, n) ORDER BY id OFFSET 0) answer
    OFFSET 0) marked ORDER BY n`,
};

type Answer = Omit<NoticeItem, 'id'>;

@Injectable()
export class AnswerMarksRepository {
  private readonly marks = new Grouper((answers: Answer[]) => this.markAll(answers));

  constructor(private readonly database: Database) {}

  /** A teammate's answer is outside if it was asked with outside text, or has drawn on an outside answer. */
  async mark(answer: Answer): Promise<Trust> {
    return answer.trust === 'outside' ? 'outside' : this.marks.run(answer.agentId, answer);
  }

  private async markAll(answers: Answer[]): Promise<Trust[]> {
    const values = [answers.map(({ taskId }) => taskId), answers.map(({ eventSeq }) => eventSeq)];
    return (await this.database.query<{ trust: Trust }>(MARK_ANSWERS, values)).map(({ trust }) => trust);
  }
}
