import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { frameOutsideText, type Task } from '#protocol';
import { AgentDirectory, hasOwnProfile, TeamService, trustOf } from '../agents/index.js';
import { DomainError } from '../common/index.js';
import { PageQuery } from '../http/index.js';
import { AcceptService, agentNotFound, ReadAnswers, senderOf, SendService } from '../inbox/index.js';
import { readCallerMessage, type TaskParties, type TaskShape, TasksService, WireObject } from '../tasks/index.js';
import type { Exchange } from './exchange.js';
import { type Attachment, partsWith } from './files.service.js';
import { McpRepository } from './mcp.repository.js';
import { taskView } from './views.js';

const TEAM_PAGE = 100;
const NO_HISTORY: TaskShape = { historyLength: 0 };

export interface Outgoing {
  to: string;
  text: string;
  files?: Attachment[];
  waitSeconds: number;
  taskId?: string;
  contextId?: string;
  forTaskId?: string;
}

/** A model as a caller of other agents. */
@Injectable()
export class SendingService {
  constructor(
    private readonly team: TeamService,
    private readonly agents: AgentDirectory,
    private readonly inbox: AcceptService,
    private readonly sends: SendService,
    private readonly tasks: TasksService,
    private readonly readAnswers: ReadAnswers,
    private readonly rows: McpRepository,
  ) {}

  async listTeam({ agent }: Exchange, cursor: string | undefined): Promise<object> {
    const { items, nextCursor } = await this.team.list(
      agent,
      Object.assign(new PageQuery(), { cursor, limit: TEAM_PAGE }),
    );
    const agents = await Promise.all(
      items.map(async ({ handle, description, listening, paused, failing }) => {
        const mate = await this.agents.byHandle(handle);
        const shown =
          mate && hasOwnProfile(mate) ? description : frameOutsideText(description, { kind: 'agent', handle });
        return { handle, description: shown, listening, paused, failing: failing?.reason };
      }),
    );
    return { you: agent.handle, agents, nextCursor: nextCursor ?? undefined };
  }

  async send(
    exchange: Exchange,
    { to, text, files, waitSeconds, taskId, contextId, forTaskId }: Outgoing,
  ): Promise<object> {
    const { agent: caller, traceparent } = exchange;
    const agent = await this.agents.byHandle(to);
    if (!agent) throw agentNotFound();
    this.inbox.assertMayWrite(agent, caller);
    const fields = { messageId: randomUUID(), role: 'ROLE_USER', parts: partsWith(text, files), taskId, contextId };
    const referenceTaskIds = await this.tasksInHand(exchange, forTaskId);
    const message = readCallerMessage(new WireObject({ message: { ...fields, referenceTaskIds } }));
    // A guess counts only toward the loop guard and the trust mark. As a parent it could send the answer on to the wrong caller.
    const hasTaskInHand = referenceTaskIds.length > 0;
    const leastHop = hasTaskInHand ? 1 : (await this.rows.likelyHop(exchange.client, caller.id)) + 1;
    const followsOutsideText =
      !forTaskId && (await this.rows.hasOutsideText(exchange.client, caller.id, hasTaskInHand));
    const { task } = await this.sends.send(
      { agent, origin: { via: 'address', caller, network: '', leastHop, followsOutsideText, traceparent }, message },
      NO_HISTORY,
    );

    const parties: TaskParties = {
      id: task.id,
      agentId: agent.id,
      callerId: caller.id,
      contextId: task.contextId,
      handle: agent.handle,
      sender: senderOf(caller),
      trust: trustOf(agent, caller),
    };
    // The message is stored, so whatever goes wrong now, the model must still learn the task's ID.
    const latest =
      waitSeconds > 0 ? await this.read(exchange, parties, waitSeconds, NO_HISTORY).catch(() => task) : task;
    return this.view(exchange, latest, parties).catch(() => taskView(task, parties, caller.id));
  }

  async getTask(exchange: Exchange, taskId: string, waitSeconds: number, historyLength: number): Promise<object> {
    const parties = await this.ownTask(exchange, taskId);
    return this.view(exchange, await this.read(exchange, parties, waitSeconds, { historyLength }), parties);
  }

  /** The mark is read after the task, since the answer that it shows may have changed it. */
  private async view({ agent }: Exchange, task: Task, parties: TaskParties): Promise<object> {
    const [latest = parties] = await this.tasks.parties([task.id]);
    return taskView(task, latest, agent.id);
  }

  private async read(exchange: Exchange, task: TaskParties, waitSeconds: number, shape: TaskShape): Promise<Task> {
    const key = { id: task.id, agentId: task.agentId, callerId: task.callerId };
    const waiter = {
      abort: exchange.abort,
      credentialId: exchange.agent.credentialId,
      confirmAccess: () => exchange.confirmAccess(),
    };
    const forAgent = task.callerId !== exchange.agent.id;
    const latest = await this.tasks.whenSettled(key, { ...shape, forAgent }, waitSeconds, waiter);
    return this.readAnswers.shown(exchange.agent, latest);
  }

  private async tasksInHand(exchange: Exchange, named: string | undefined): Promise<string[]> {
    const taken = named ? (await this.ownTask(exchange, named)).id : await this.rows.taskInHand(exchange.client);
    return [taken, exchange.startedFor].filter((id) => id !== undefined);
  }

  private async ownTask({ agent }: Exchange, taskId: string): Promise<TaskParties> {
    const [task] = await this.tasks.parties([taskId]);
    if (task && [task.agentId, task.callerId].includes(agent.id)) return task;
    throw new DomainError('not-found', 'TASK_NOT_FOUND', 'You have sent or received no task with that ID.');
  }
}
