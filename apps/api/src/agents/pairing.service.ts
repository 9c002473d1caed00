import { Injectable } from '@nestjs/common';
import { WORKSPACE_SUBJECT } from '#protocol';
import type { Principal } from '../access/index.js';
import { actorOf, AuditService, type Step } from '../audit/index.js';
import { DomainError, invalidField } from '../common/index.js';
import { Settings } from '../config/index.js';
import { Issuers } from '../identity/index.js';
import { canonicalIssuer, checkedIdentity, type Guest, GuestsService, issuerOf } from '../workspaces/index.js';
import { AgentViews } from './agent-views.js';
import { MOST_LISTED } from './agent.dto.js';
import type { Agent } from './agent.entity.js';
import { AgentsRepository } from './agents.repository.js';
import { AgentsService } from './agents.service.js';
import { blocks } from './write-policy.js';

/** The receiving half of a pairing. It changes nothing unless all of it works, and can be repeated. */
@Injectable()
export class PairingService {
  constructor(
    private readonly agents: AgentsService,
    private readonly rows: AgentsRepository,
    private readonly views: AgentViews,
    private readonly guests: GuestsService,
    private readonly issuers: Issuers,
    private readonly audit: AuditService,
    private readonly settings: Settings,
  ) {}

  async pair(who: Principal, agent: Agent, handle: string, issuer: string): Promise<Guest> {
    const identity = checkedIdentity({ issuer, subject: WORKSPACE_SUBJECT }, '');
    if (canonicalIssuer(identity.issuer) === canonicalIssuer(issuerOf(this.settings, agent.workspaceId))) {
      throw invalidField('issuer', "is this workspace's own. Give the one that your partner's workspace shows");
    }
    const problem = await this.issuers.problemWith(identity.issuer);
    if (problem) throw invalidField('issuer', `cannot be used: ${problem.replace(/\.$/, '')}`);
    return this.audit.change(actorOf(who), async (transaction, record) => {
      const guest = await this.guests.having(agent.workspaceId, handle, identity)(transaction, record);
      await this.listing(agent.id, guest)(transaction, record);
      return guest;
    });
  }

  private listing(agentId: string, guest: Guest): Step {
    return async (transaction, record) => {
      const agent = await this.rows.lock(transaction, agentId);
      if (blocks(agent, guest.id)) {
        throw new DomainError(
          'conflict',
          'SENDER_BLOCKED',
          `@${agent.handle} blocks @${guest.handle}. Lift that first.`,
        );
      }
      const others = (await this.views.one(agent, transaction)).allowedHandles.filter((one) => one !== guest.handle);
      const switchesOn = agent.whoCanWrite === 'team';
      if (switchesOn && others.length > 0) {
        const message =
          `The list of @${agent.handle} is switched off, and switching it on would also let in @${others.join(', @')}. ` +
          'Empty its allowedHandles, or set whoCanWrite to "listed", first.';
        throw new DomainError('conflict', 'LIST_SWITCHED_OFF', message);
      }
      if (!switchesOn && agent.allowedIds.includes(guest.id)) return;
      if (others.length >= MOST_LISTED) {
        throw new DomainError('conflict', 'LIST_FULL', `An agent lists at most ${MOST_LISTED} senders.`);
      }
      const fields = {
        allowedHandles: [...others, guest.handle],
        ...(switchesOn && { whoCanWrite: 'listed' as const }),
      };
      await this.agents.updating(agent, fields)(transaction, record);
    };
  }
}
