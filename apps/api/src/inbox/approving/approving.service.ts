import { Injectable } from '@nestjs/common';
import { invalidField } from '../../common/index.js';
import type { TaskKey } from '../../tasks/index.js';
import {
  approveAnswer,
  approveMessage,
  assertSeen,
  type Clearance,
  type HeldAnswer,
  replaceAnswer,
} from '../changing/transitions/index.js';
import { nothingToApprove, unseen } from '../inbox-errors.js';
import { OutputScreen, type Records } from '../screening/output-screen.js';
import type { Output } from '../screening/sent-output.js';
import { HeldRepository } from './held.repository.js';

export interface Consent {
  /** In place of a held answer. */
  text: string | undefined;
  note: string | null;
  /** The last event that the operator read. */
  seenSeq: number;
}

export interface Approved {
  what: 'message' | 'answer';
  /** The events that are the operator's. */
  seqs: number[];
}

function outputOf(answer: HeldAnswer | undefined, text: string | undefined): Output {
  if (text !== undefined) return { parts: [{ text }] };
  if (!answer) return {};
  const { parts, chunks, artifacts = [] } = answer;
  return { parts, artifacts: [...chunks, ...artifacts].map(({ artifact }) => artifact) };
}

@Injectable()
export class ApprovingService {
  constructor(
    private readonly screen: OutputScreen,
    private readonly held: HeldRepository,
  ) {}

  /** An answer is moderated again as it goes out: its chunks are whole now, and the rules may have changed. */
  async approve(
    { id, agentId }: Pick<TaskKey, 'id' | 'agentId'>,
    { text, note, seenSeq }: Consent,
    records: Records<Approved>,
  ): Promise<void> {
    const read = await this.held.of(id);
    const answer = read?.answer;
    await this.screen.apply<Approved>(
      { agentId, taskId: id },
      outputOf(answer, text),
      (drafts) => {
        const task = drafts.openTask(id);
        const item = task.heldItem;
        if (!item?.row.heldFor?.startsWith('approve-')) throw nothingToApprove();
        assertSeen(task, seenSeq);
        if (item.row.id !== read?.itemId || item.row.heldSeq !== read.heldSeq) {
          throw unseen('Something else waits for a person now.');
        }
        if (!answer) {
          if (text !== undefined) throw invalidField('text', 'replaces only an answer, and what is held is a message');
          return { make: () => ({ what: 'message', seqs: approveMessage(task, item, note) }) };
        }
        const letGo = (clearance: Clearance) =>
          text === undefined
            ? approveAnswer(task, item, answer, note, clearance)
            : replaceAnswer(task, item, answer, text, note);
        return { to: task, make: (clearance) => ({ what: 'answer', seqs: letGo(clearance) }) };
      },
      records,
    );
  }
}
