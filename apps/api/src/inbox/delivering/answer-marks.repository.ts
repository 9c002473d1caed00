import { Injectable } from '@nestjs/common';
import { Database, onlyRow } from '#database';
import type { Trust } from '#protocol';
import type { NoticeItem } from '../notice.js';

const MARK_ANSWER = { name: 'mark-answer', text: 'SELECT mark_answer($1, $2) AS trust' };

@Injectable()
export class AnswerMarksRepository {
  constructor(private readonly database: Database) {}

  /** A teammate's answer is outside if it was asked with outside text, or has drawn on an outside answer. */
  async mark({ taskId, eventSeq, trust }: Omit<NoticeItem, 'id'>): Promise<Trust> {
    if (trust === 'outside') return trust;
    return onlyRow(await this.database.query<{ trust: Trust }>(MARK_ANSWER, [taskId, eventSeq])).trust;
  }
}
