import { Injectable } from '@nestjs/common';
import { Database, type Queryable } from '#database';
import { LINK_MARK } from '#protocol';
import { Settings } from '../config/index.js';
import { endpointView } from '../models/index.js';
import { HandlesRepository } from '../workspaces/index.js';
import type { AgentView } from './agent.dto.js';
import type { Agent } from './agent.entity.js';
import { remoteView } from './remote-settings.js';

@Injectable()
export class AgentViews {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly handles: HandlesRepository,
  ) {}

  address(agent: Pick<Agent, 'handle'>): string {
    return `${this.settings.publicUrl}/a/${agent.handle}`;
  }

  /** An address that holds its own credential. It is only ever shown to people, so it ends in a slash. */
  link(agent: Pick<Agent, 'handle'>, secret: string): string {
    return `${this.address(agent)}${LINK_MARK}${secret}/`;
  }

  async one(agent: Agent, from: Queryable = this.database): Promise<AgentView> {
    return this.view(agent, await this.listedHandles([agent], from));
  }

  async many(agents: Agent[], from: Queryable = this.database): Promise<AgentView[]> {
    const handles = await this.listedHandles(agents, from);
    return agents.map((agent) => this.view(agent, handles));
  }

  private async listedHandles(agents: Agent[], from: Queryable): Promise<Map<string, string>> {
    const held = await this.handles.held(from, { holderIds: agents.flatMap((agent) => agent.allowedIds) });
    return new Map(held.map(({ holderId, handle }) => [holderId, handle]));
  }

  private view(agent: Agent, handles: Map<string, string>): AgentView {
    return {
      id: agent.id,
      handle: agent.handle,
      workspace: agent.workspace.slug,
      address: this.address(agent),
      cardUrl: `${this.address(agent)}/.well-known/agent-card.json`,
      name: agent.name,
      description: agent.description,
      skills: agent.skills,
      whoCanWrite: agent.whoCanWrite,
      allowedHandles: agent.allowedIds.flatMap((id) => handles.get(id) ?? []),
      discoverable: agent.discoverable,
      allowedOrigins: agent.allowedOrigins,
      acceptedFileTypes: agent.acceptedFileTypes,
      maxFileBytes: agent.maxFileBytes,
      trustedRelay: agent.trustedRelay,
      approveMessages: agent.approveMessages,
      approveAnswers: agent.approveAnswers,
      hourlyLimit: agent.hourlyLimit,
      senderHourlyLimit: agent.senderHourlyLimit,
      teamHourlyLimit: agent.teamHourlyLimit,
      paused: agent.paused,
      answerWaitSeconds: agent.answerWaitSeconds,
      leaseSeconds: agent.leaseSeconds,
      maxAttempts: agent.maxAttempts,
      taskTtlSeconds: agent.taskTtlSeconds,
      webhookUrl: agent.webhookUrl,
      goneWebhook: agent.goneWebhook ?? undefined,
      streaming: agent.streaming,
      pushNotifications: agent.pushNotifications,
      invocable: agent.invocable,
      hosted: agent.hosted && endpointView(agent.hosted),
      remote: agent.remote && remoteView(agent.remote),
      createdAt: agent.createdAt,
    };
  }
}
