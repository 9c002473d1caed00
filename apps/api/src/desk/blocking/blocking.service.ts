import { Injectable } from '@nestjs/common';
import type { Principal } from '../../access/index.js';
import { type Agent, AgentsRepository, type BlockedSender, mayWrite } from '../../agents/index.js';
import { actorOf, AuditService } from '../../audit/index.js';
import { DomainError, invalidField, notFound } from '../../common/index.js';
import { isStorable } from '../../http/index.js';
import type { BlockRequest, BlockResult } from './blocking.dto.js';
import { ClearingService } from './clearing.service.js';
import { type Clearing, ClearingsRepository } from './clearings.repository.js';
import { type NamedSender, SendersRepository } from './senders.repository.js';

/** The list is read with the agent, and held in memory. */
const MOST_BLOCKED = 500;

function warningOf(agent: Agent, { kind }: NamedSender): string | null {
  if (kind === 'anonymous') {
    return 'Callers without a token cannot be told apart, so this stops all of them. Those with one can still write.';
  }
  if (!mayWrite(agent, undefined)) return null;
  return 'The agent is open to anyone, so this sender can still write without its token. To stop that, block "anonymous" too.';
}

function withSender(blocked: BlockedSender[], sender: BlockedSender): BlockedSender[] {
  if (blocked.length < MOST_BLOCKED) return [sender, ...blocked];
  const message = `An agent blocks at most ${MOST_BLOCKED} senders. Unblock one, or let only those write whom you list.`;
  throw new DomainError('conflict', 'TOO_MANY_BLOCKED', message);
}

/** A block is a list of its own, which beats every other rule. So lifting one gives back just what it took. */
@Injectable()
export class BlockingService {
  constructor(
    private readonly agents: AgentsRepository,
    private readonly senders: SendersRepository,
    private readonly clearings: ClearingsRepository,
    private readonly clearing: ClearingService,
    private readonly audit: AuditService,
  ) {}

  async block(who: Principal, agent: Agent, request: BlockRequest): Promise<BlockResult> {
    const named = await this.senders.find(agent, request.sender);
    if (!named) {
      throw invalidField('sender', "names no agent, guest or member. Give any other sender's ID, as its task shows it");
    }
    const actor = actorOf(who);
    const isNamed = ({ id }: BlockedSender) => id === named.id;
    const sender = agent.blockedSenders.find(isNamed) ?? { ...named, by: actor.name, at: new Date().toISOString() };
    const { count, failed } = await this.clearings.count([agent.id], sender.id);
    const result = { sender, count, failed, warning: warningOf(agent, sender) };
    if (request.dryRun) return { ...result, more: false };

    const clearing: Clearing = { agentId: agent.id, senderId: sender.id, cause: 'blocked' };
    await this.audit.change(actor, async (transaction, record) => {
      const { blockedSenders } = await this.agents.lock(transaction, agent.id);
      await this.clearings.add(transaction, clearing);
      if (blockedSenders.some(isNamed)) return;
      await this.agents.update(transaction, agent.id, { blockedSenders: withSender(blockedSenders, sender) });
      await record(agent.workspaceId, 'agent.block', agent.handle, {
        blocked: { from: null, to: sender.name },
        ...(count > 0 && { 'its open tasks': { from: count, to: 0 } }),
      });
    });
    return { ...result, more: !(await this.clearing.clearNow([clearing])) };
  }

  async unblock(who: Principal, agent: Agent, typed: string): Promise<void> {
    const text = typed.trim().toLowerCase();
    const living = isStorable(text) ? await this.senders.find(agent, text) : undefined;
    await this.audit.change(actorOf(who), async (transaction, record) => {
      const { blockedSenders } = await this.agents.lock(transaction, agent.id);
      // A sender that is deleted since has only the name under which it was blocked.
      const sender =
        blockedSenders.find(({ id }) => id === (living?.id ?? text)) ??
        blockedSenders.find(({ name, kind }) => !living && kind !== 'anonymous' && name.toLowerCase() === text);
      if (!sender) throw notFound('blocked sender');
      const rest = blockedSenders.filter((other) => other !== sender);
      await this.agents.update(transaction, agent.id, { blockedSenders: rest });
      await this.clearings.callOff(transaction, agent.id, sender.id);
      await record(agent.workspaceId, 'agent.unblock', agent.handle, { blocked: { from: sender.name, to: null } });
    });
  }
}
