import { Injectable } from '@nestjs/common';
import type { Queryable } from '#database';
import { isId } from '#protocol';
import type { Principal } from '../access/index.js';
import type { Agent } from '../agents/index.js';
import { actorOf, AuditService } from '../audit/index.js';
import { invalidField, notFound, stateName, withoutCredentials } from '../common/index.js';
import { ApprovingService, Rests, SteppingInService } from '../inbox/index.js';
import { readParts, WireObject } from '../tasks/index.js';
import type { Approval, HandBack, OperatorReply } from './operator-inbox.dto.js';
import { ThreadsRepository } from './threads/threads.repository.js';

/** Names a task in the audit log. The whole ID of an anonymous task is the key to it. */
export const taskLabel = (id: string) => `task ${id.slice(0, 8)}`;

/** Runs in the place of a move's entry in the audit log, where many moves share one. */
export type AuditInstead = (transaction: Queryable) => Promise<void>;

interface AuditedMove {
  from: string;
  to: string;
  /** The events that the person wrote. */
  seqs?: number[];
}

/** A form sends a note that was left empty. */
const noteOf = (typed: string | undefined) => (typed?.trim() ? withoutCredentials(typed) : null);

/** An operator's moves on a task, each of which commits with its entry in the audit log. */
@Injectable()
export class InterventionsService {
  constructor(
    private readonly inbox: SteppingInService,
    private readonly approving: ApprovingService,
    private readonly rests: Rests,
    private readonly rows: ThreadsRepository,
    private readonly audit: AuditService,
  ) {}

  async reply(
    who: Principal,
    agent: Agent,
    id: string,
    { text, files = [], state, seenSeq = Infinity }: OperatorReply,
    instead?: AuditInstead,
  ): Promise<void> {
    if (text.trim() === '') throw invalidField('text', 'must not be empty');
    const task = await this.taskOf(agent, id);
    const record = this.recorder(who, agent, task.id, 'task.reply', instead);
    const parts = readParts(new WireObject({ parts: [{ text }, ...files] }));
    await this.inbox.reply(task, { state, parts }, seenSeq, {
      made: (transaction, { from, seq }) => record(transaction, { from: stateName(from), to: state, seqs: [seq] }),
      blocked: (transaction) => record(transaction, { from: 'open', to: 'failed, as moderation blocked the reply' }),
    });
  }

  async approve(
    who: Principal,
    agent: Agent,
    id: string,
    { text, note, seenSeq = Infinity }: Approval,
    instead?: AuditInstead,
  ): Promise<void> {
    if (text?.trim() === '') throw invalidField('text', 'must not be empty');
    const task = await this.taskOf(agent, id);
    const record = this.recorder(who, agent, task.id, 'task.approve', instead);
    const to = text === undefined ? 'approved' : 'edited and approved';
    await this.approving.approve(
      task,
      { text, note: noteOf(note), seenSeq },
      {
        made: (transaction, { what, seqs }) => record(transaction, { from: `${what} held`, to, seqs }),
        blocked: (transaction) => record(transaction, { from: 'answer held', to: 'failed, as moderation blocked it' }),
      },
    );
  }

  async takeOver(who: Principal, agent: Agent, id: string): Promise<void> {
    const task = await this.taskOf(agent, id);
    const record = this.recorder(who, agent, task.id, 'task.take-over');
    await this.inbox.takeOver(task, async (transaction, seq) => {
      if (seq !== undefined) await record(transaction, { from: 'with the agent', to: 'with a person', seqs: [seq] });
    });
  }

  async handBack(
    who: Principal,
    agent: Agent,
    id: string,
    { note, approved, seenSeq = Infinity }: HandBack,
  ): Promise<void> {
    const task = await this.taskOf(agent, id);
    const record = this.recorder(who, agent, task.id, 'task.hand-back');
    const to = approved === undefined ? 'with the agent' : `with the agent, ${approved ? 'approved' : 'declined'}`;
    await this.inbox.handBack(task, { note: noteOf(note), approved: approved ?? null }, seenSeq, (transaction, seq) =>
      record(transaction, { from: 'with a person', to, seqs: [seq] }),
    );
  }

  async retry(who: Principal, agent: Agent): Promise<void> {
    await this.rests.endAll(agent.id, (transaction) =>
      this.audit.recorder(transaction, actorOf(who))(agent.workspaceId, 'agent.retry', agent.handle),
    );
  }

  private async taskOf(agent: Agent, typedId: string): Promise<{ id: string; agentId: string }> {
    const id = typedId.toLowerCase();
    if (!isId(id) || !(await this.rows.isAgentsTask(id, agent.id))) throw notFound('task');
    return { id, agentId: agent.id };
  }

  private recorder(who: Principal, agent: Agent, taskId: string, action: string, instead?: AuditInstead) {
    const actor = actorOf(who);
    return async (transaction: Queryable, { seqs = [], ...change }: AuditedMove): Promise<void> => {
      for (const seq of seqs) await this.rows.markOperatorEvent(transaction, taskId, seq, actor.name);
      if (instead) return instead(transaction);
      const record = this.audit.recorder(transaction, actor);
      await record(agent.workspaceId, action, agent.handle, { [taskLabel(taskId)]: change });
    };
  }
}
