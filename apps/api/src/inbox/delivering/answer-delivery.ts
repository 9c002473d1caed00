import { Injectable, type OnModuleInit } from '@nestjs/common';
import { AgentDirectory } from '../../agents/index.js';
import { type AttemptOutcome, type Delivery, type DeliveryHandler, Outbox } from '../../outbox/index.js';
import { TasksService } from '../../tasks/index.js';
import { TaskChanges } from '../changing/task-changes.js';
import type { AnswerDelivery } from '../changing/task-draft.js';
import { finishTransit } from '../changing/transitions/index.js';
import { conversationKeyOf, type Notice } from '../notice.js';
import { AnswerMarksRepository } from './answer-marks.repository.js';

/** Puts an answer, a question or a failure into the calling agent's inbox, whatever its policy and limits. */
@Injectable()
export class AnswerDeliveryHandler implements DeliveryHandler<AnswerDelivery>, OnModuleInit {
  readonly kind = 'answer';

  constructor(
    private readonly outbox: Outbox,
    private readonly agents: AgentDirectory,
    private readonly tasks: TasksService,
    private readonly changes: TaskChanges,
    private readonly marks: AnswerMarksRepository,
  ) {}

  onModuleInit(): void {
    this.outbox.register(this);
  }

  /** Only the database can fail it, so it never gives up. */
  retryDelay(attempt: number): number {
    return Math.min(attempt, 60);
  }

  async deliver({ id, payload: { item, endsAs } }: Delivery<AnswerDelivery>): Promise<AttemptOutcome> {
    const caller = await this.agents.byId(item.agentId);
    const notice = await this.inParentConversation(item.agentId, item.notice);
    const trust = await this.marks.mark(item);
    await this.changes.apply({ agentId: item.agentId, taskId: item.taskId }, (drafts) => {
      // Under the delivery's ID, so that a second run adds nothing.
      if (caller) drafts.addNotice({ ...item, id, notice, trust });
      const task = drafts.task(item.taskId);
      if (endsAs && task) finishTransit(task, caller && { state: endsAs, message: notice.message });
    });
    return caller ? { result: 'succeeded' } : { result: 'skipped', detail: 'The calling agent was deleted.' };
  }

  /** An answer to work that the agent passed on belongs to the conversation that it was passed on from. */
  private async inParentConversation(agentId: string, notice: Notice): Promise<Notice> {
    const [parent] = notice.parentTaskId === undefined ? [] : await this.tasks.parties([notice.parentTaskId]);
    return parent?.agentId === agentId ? { ...notice, conversationKey: conversationKeyOf(parent) } : notice;
  }
}
