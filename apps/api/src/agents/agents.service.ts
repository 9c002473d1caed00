import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Queryable } from '#database';
import { type Principal, Reach } from '../access/index.js';
import {
  actorOf,
  assertAsExpected,
  AuditService,
  type Changes,
  differences,
  SERVER_ACTOR,
  type Step,
} from '../audit/index.js';
import { aboutEntry, invalidField, notFound, SecretBox } from '../common/index.js';
import type { Page, PageQuery } from '../http/index.js';
import { NEW_API_KEY, sealHosted } from '../models/index.js';
import { newWebhookSecret } from '../outbox/index.js';
import { HandlesRepository, WorkspacesRepository } from '../workspaces/index.js';
import { AgentViews } from './agent-views.js';
import type { AgentView, CreateAgent, UpdateAgent } from './agent.dto.js';
import type { Agent, AgentColumns } from './agent.entity.js';
import { AgentsRepository } from './agents.repository.js';
import { assertMayBeRemote, newSecretsIn, sealRemote } from './remote-settings.js';
import { assertDistinctIds, defaultSkill } from './skills.js';

export function defaultProfile(handle: string, { name = handle, description }: UpdateAgent): AgentColumns {
  description ??= `The inbox of @${handle}. A task sent here waits until the agent answers.`;
  return { name, description, skills: [defaultSkill({ handle, name, description })] };
}

@Injectable()
export class AgentsService {
  constructor(
    private readonly agents: AgentsRepository,
    private readonly views: AgentViews,
    private readonly handles: HandlesRepository,
    private readonly reach: Reach,
    private readonly workspaces: WorkspacesRepository,
    private readonly audit: AuditService,
    private readonly secrets: SecretBox,
  ) {}

  async visibleTo(who: Principal, handle: string): Promise<Agent> {
    const agent = await this.agents.find({ id: await this.reach.agentId(who, handle) });
    if (!agent) throw notFound('agent');
    return agent;
  }

  async list(who: Principal, slug: string, query: PageQuery): Promise<Page<Agent>> {
    return this.agents.list(await this.reach.workspaceId(who, slug), query);
  }

  async create(who: Principal, slug: string, body: CreateAgent): Promise<AgentView> {
    const workspaceId = await this.reach.workspaceId(who, slug);
    return this.audit.change(actorOf(who), this.creating(workspaceId, body));
  }

  creating(workspaceId: string, body: CreateAgent): Step<AgentView> {
    const { handle, ...fields } = body;
    const id = randomUUID();
    return async (transaction, record) => {
      // Otherwise an agent made while the workspace is being paused or deleted could escape it.
      await this.workspaces.lock(transaction, workspaceId);
      await this.handles.claim(transaction, handle, workspaceId, id);
      await this.agents.add(transaction, { id, workspaceId, handle, ...defaultProfile(handle, fields) });
      const { view, changes } = await this.apply(transaction, id, fields);
      await record(workspaceId, 'agent.create', handle, changes);
      return view;
    };
  }

  async update(who: Principal, handle: string, fields: UpdateAgent): Promise<AgentView> {
    const agent = await this.visibleTo(who, handle);
    return this.audit.change(actorOf(who), this.updating(agent, fields));
  }

  updating(agent: Agent, fields: UpdateAgent): Step<AgentView> {
    return async (transaction, record) => {
      const { view, changes } = await this.apply(transaction, agent.id, fields);
      if (Object.keys(changes).length > 0) await record(agent.workspaceId, 'agent.update', agent.handle, changes);
      return view;
    };
  }

  /** For a receiver that says it is gone, unless the operator has set another since. */
  async switchOffWebhook({ id, webhookUrl }: Agent): Promise<void> {
    await this.audit.change(SERVER_ACTOR, async (transaction, record) => {
      const agent = await this.agents.lock(transaction, id);
      if (webhookUrl === null || agent.webhookUrl !== webhookUrl) return;
      const { changes } = await this.apply(transaction, id, { webhookUrl: null });
      await this.agents.update(transaction, id, { goneWebhook: { url: webhookUrl, at: new Date().toISOString() } });
      await record(agent.workspaceId, 'agent.update', agent.handle, changes);
    });
  }

  private async apply(
    transaction: Queryable,
    id: string,
    fields: UpdateAgent,
  ): Promise<{ view: AgentView; changes: Changes }> {
    const agent = await this.agents.lock(transaction, id);
    const before = await this.views.one(agent, transaction);
    const { allowedHandles, hosted, remote, expected, ...plain } = fields;
    assertAsExpected(before, { ...plain, allowedHandles, hosted, remote }, expected);
    const columns: AgentColumns = plain;
    if (fields.skills) assertDistinctIds(fields.skills);
    if (allowedHandles) columns.allowedIds = await this.holderIds(transaction, allowedHandles);
    if (hosted !== undefined) columns.hosted = hosted && sealHosted(this.secrets, hosted, agent.hosted);
    if (remote !== undefined) columns.remote = remote && sealRemote(this.secrets, remote, agent.remote);

    const webhookSecret = fields.webhookUrl ? newWebhookSecret() : undefined;
    if (fields.webhookUrl !== undefined) {
      columns.sealedWebhookSecret = webhookSecret ? this.secrets.seal(webhookSecret) : null;
      columns.goneWebhook = null;
    }

    if (Object.keys(columns).length > 0) await this.agents.update(transaction, id, columns);
    const saved = await this.agents.lock(transaction, id);
    assertMayBeRemote(saved);
    const after = await this.views.one(saved, transaction);
    const changes = differences(before, after);
    if (webhookSecret) changes.webhookSecret = { from: before.webhookUrl && '(hidden)', to: '(new)' };
    if (hosted?.apiKey) changes['hosted.apiKey'] = NEW_API_KEY;
    for (const field of remote ? newSecretsIn(remote) : []) changes[field] = NEW_API_KEY;
    return { view: Object.assign(after, { webhookSecret }), changes };
  }

  private async holderIds(transaction: Queryable, handles: string[]): Promise<string[]> {
    const held = await this.handles.held(transaction, { handles });
    return [...new Set(handles)].map((handle) => {
      const holder = held.find((candidate) => candidate.handle === handle);
      if (!holder) throw invalidField('allowedHandles', aboutEntry(handle, 'is not the handle of any agent or guest'));
      return holder.holderId;
    });
  }
}
