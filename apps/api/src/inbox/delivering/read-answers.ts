import { Injectable } from '@nestjs/common';
import { Database, Grouper, sqlList } from '#database';
import { isSettled, type Task, type TaskState } from '#protocol';
import type { Caller } from '../../access/index.js';
import { CLOSED_ITEM_STATES } from '../../common/index.js';
import type { TaskSnapshot } from '../../tasks/index.js';

const NOTE_READ = { name: 'note-answers-read', text: 'SELECT note_answers_read($1)' };

interface Read {
  taskId: string;
  readerId: string;
  seq: number;
}

/** A condition on `inbox_items`: the item is open, and news to its agent. An index holds just these. */
export const IN_BACKLOG = `NOT already_read AND state NOT IN (${sqlList(CLOSED_ITEM_STATES)})`;

/** An answer that a calling agent has read at the address still lands in its inbox, but is no backlog there. */
@Injectable()
export class ReadAnswers {
  private readonly notes = new Grouper((reads: Read[]) => this.noteAll(reads));

  constructor(private readonly database: Database) {}

  /** The caller is being shown its task in this state, as of the event `seq`. */
  async note(caller: Caller | undefined, taskId: string, state: TaskState, seq: number): Promise<void> {
    if (caller?.kind === 'agent' && isSettled(state))
      await this.notes.run(caller.id, { taskId, readerId: caller.id, seq });
  }

  /** The same for a whole task, which it returns. */
  async shown(caller: Caller | undefined, { task, lastSeq }: TaskSnapshot): Promise<Task> {
    await this.note(caller, task.id, task.status.state, lastSeq);
    return task;
  }

  private async noteAll(reads: Read[]): Promise<Read[]> {
    await this.database.query(NOTE_READ, [JSON.stringify(reads)]);
    return reads;
  }
}
