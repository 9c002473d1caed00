import { Injectable } from '@nestjs/common';
import type { Queryable } from '#database';
import type { Principal } from '../access/index.js';
import type { Agent } from '../agents/index.js';
import { actorOf, AuditService } from '../audit/index.js';
import { DomainError, invalidField } from '../common/index.js';
import { Rests, SteppingInService } from '../inbox/index.js';
import { stateName } from '../tasks/index.js';
import type { Approval, HandBack, OperatorReply } from './operator-inbox.dto.js';
import { ThreadsRepository } from './threads/threads.repository.js';
import { ThreadsService } from './threads/threads.service.js';

/** Names a task in the audit log. The whole ID of an anonymous task is the key to it. */
export const taskLabel = (id: string) => `task ${id.slice(0, 8)}`;

/** Runs in the place of a move's entry in the audit log, where many moves share one. */
export type AuditInstead = (transaction: Queryable) => Promise<void>;

interface AuditedMove {
  from: string;
  to: string;
  /** The event that the person wrote. */
  seq?: number;
}

/** An operator's moves on a task, each of which commits with its entry in the audit log. */
@Injectable()
export class InterventionsService {
  constructor(
    private readonly inbox: SteppingInService,
    private readonly rests: Rests,
    private readonly threads: ThreadsService,
    private readonly rows: ThreadsRepository,
    private readonly audit: AuditService,
  ) {}

  async reply(
    who: Principal,
    agent: Agent,
    id: string,
    { text, state, seenSeq = Infinity }: OperatorReply,
    instead?: AuditInstead,
  ): Promise<void> {
    if (text.trim() === '') throw invalidField('text', 'must not be empty');
    const task = await this.taskOf(agent, id);
    const record = this.recorder(who, agent, task.id, 'task.reply', instead);
    await this.inbox.reply(task, { state, parts: [{ text }] }, seenSeq, {
      made: (transaction, { from, seq }) => record(transaction, { from: stateName(from), to: state, seq }),
      blocked: (transaction) => record(transaction, { from: 'open', to: 'failed, as moderation blocked the reply' }),
    });
  }

  async approve(
    _who: Principal,
    agent: Agent,
    id: string,
    _approval: Approval,
    _instead?: AuditInstead,
  ): Promise<void> {
    await this.taskOf(agent, id);
    throw new DomainError('conflict', 'NOTHING_TO_APPROVE', 'Nothing in this task waits for an approval.');
  }

  async takeOver(who: Principal, agent: Agent, id: string): Promise<void> {
    const task = await this.taskOf(agent, id);
    const record = this.recorder(who, agent, task.id, 'task.take-over');
    await this.inbox.takeOver(task, async (transaction, seq) => {
      if (seq !== undefined) await record(transaction, { from: 'with the agent', to: 'with a person', seq });
    });
  }

  async handBack(who: Principal, agent: Agent, id: string, _decision: HandBack): Promise<void> {
    const task = await this.taskOf(agent, id);
    const record = this.recorder(who, agent, task.id, 'task.hand-back');
    await this.inbox.handBack(task, (transaction) =>
      record(transaction, { from: 'with a person', to: 'with the agent' }),
    );
  }

  async retry(who: Principal, agent: Agent): Promise<void> {
    await this.rests.endAll(agent.id, (transaction) =>
      this.audit.recorder(transaction, actorOf(who))(agent.workspaceId, 'agent.retry', agent.handle),
    );
  }

  private async taskOf(agent: Agent, typedId: string): Promise<{ id: string; agentId: string }> {
    return { id: (await this.threads.task(agent, typedId)).id, agentId: agent.id };
  }

  private recorder(who: Principal, agent: Agent, taskId: string, action: string, instead?: AuditInstead) {
    const actor = actorOf(who);
    return async (transaction: Queryable, { seq, ...change }: AuditedMove): Promise<void> => {
      if (seq !== undefined) await this.rows.markOperatorEvent(transaction, taskId, seq, actor.name);
      if (instead) return instead(transaction);
      const record = this.audit.recorder(transaction, actor);
      await record(agent.workspaceId, action, agent.handle, { [taskLabel(taskId)]: change });
    };
  }
}
