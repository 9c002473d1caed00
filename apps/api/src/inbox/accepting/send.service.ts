import { Injectable } from '@nestjs/common';
import { isFile, type Task } from '#protocol';
import { placeMessage, type TaskShape, type TaskSnapshot, TasksService } from '../../tasks/index.js';
import { AcceptService } from './accept.service.js';
import type { Incoming } from './incoming.js';

export type Sent = Incoming & { origin: { via: 'address' } };

export interface SentTask extends TaskSnapshot {
  /** Nothing has happened to it yet. */
  isNew?: boolean;
}

/** `accept`, for a sender who is answered with the task. */
@Injectable()
export class SendService {
  constructor(
    private readonly inbox: AcceptService,
    private readonly tasks: TasksService,
  ) {}

  async send(incoming: Sent, shape: TaskShape): Promise<SentTask> {
    const { agent, origin, message } = incoming;
    const { taskId: id, started } = await this.inbox.accept(incoming);
    if (!started || agent.approveMessages !== 'none' || message.parts.some(isFile))
      return this.tasks.snapshot({ id, agentId: agent.id, callerId: origin.caller?.id ?? null }, shape);
    // A new task that cannot be held, and has no file, is all known here, which saves reading it back.
    const { contextId } = started;
    const task: Task = {
      id,
      contextId,
      status: { state: 'TASK_STATE_SUBMITTED', timestamp: started.at.toISOString() },
      history: shape.historyLength === 0 ? undefined : [placeMessage(message, { id, contextId })],
    };
    return { task, lastSeq: 1, isNew: true };
  }
}
