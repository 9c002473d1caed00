import { Injectable } from '@nestjs/common';
import { type Caller, signatureOf } from '../access/index.js';
import { type Agent, AgentViews, letsOutsiderWrite } from '../agents/index.js';
import { IdentityProviders } from '../identity/index.js';
import { type AgentCard, agentCard, securityOf } from './agent-card.js';

export interface DatedCard {
  card: AgentCard;
  changedAt: Date;
}

@Injectable()
export class Cards {
  constructor(
    private readonly views: AgentViews,
    private readonly providers: IdentityProviders,
  ) {}

  async atAddress(agent: Agent, reader?: Caller): Promise<DatedCard> {
    const mayWrite = (guestId: string) => letsOutsiderWrite(agent, guestId);
    const providers = await this.providers.discoveryUrls(agent.workspaceId, mayWrite, signatureOf(reader)?.issuer);
    return {
      card: agentCard(agent, this.views.address(agent), securityOf(agent, providers)),
      // Guests change while the agent does not, so such a card has no date to go by.
      changedAt: providers.length > 0 ? new Date() : agent.changedAt,
    };
  }

  /** A link is its own credential, so its card asks for none. */
  atLink(agent: Agent, secret: string): DatedCard {
    return { card: agentCard(agent, this.views.link(agent, secret), {}), changedAt: agent.changedAt };
  }
}
