import { Injectable } from '@nestjs/common';
import { accessLevelOf, OPERATORS, type Principal } from '../access/index.js';
import { mapPage, type Page, type PageQuery } from '../http/index.js';
import { AgentViews } from './agent-views.js';
import type { TeammateView } from './agent.dto.js';
import { AgentsService } from './agents.service.js';
import { ConditionsRepository, type FailingView } from './condition.js';
import { Presence } from './presence.js';

/** A failure's words may be a service's own, or quote a message. */
function shownTo(who: Principal, failing: FailingView | null = null): FailingView | null {
  if (!failing || OPERATORS.includes(accessLevelOf(who))) return failing;
  const { fault, reason, since, nextTryAt } = failing;
  return { fault, reason, since, nextTryAt };
}

@Injectable()
export class TeamService {
  constructor(
    private readonly agents: AgentsService,
    private readonly views: AgentViews,
    private readonly presence: Presence,
    private readonly conditions: ConditionsRepository,
  ) {}

  async list(who: Principal, query: PageQuery & { workspace?: string }): Promise<Page<TeammateView>> {
    const page = await this.agents.list(who, query.workspace ?? (who.kind === 'admin' ? 'main' : who.workspace), query);
    const ids = page.items.map((agent) => agent.id);
    const [listening, conditions] = await Promise.all([this.presence.listening(ids), this.conditions.of(ids)]);
    return mapPage(page, (agent) => ({
      handle: agent.handle,
      name: agent.name,
      description: agent.description,
      address: this.views.address(agent),
      listening: agent.hosted !== null || agent.remote !== null || listening.has(agent.id),
      paused: agent.haltedAt !== null,
      failing: shownTo(who, conditions.get(agent.id)?.failing),
      busySince: conditions.get(agent.id)?.busySince ?? null,
    }));
  }
}
