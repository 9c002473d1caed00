import { Injectable } from '@nestjs/common';
import { type Principal, Reach } from '../access/index.js';
import { actorOf, assertAsExpected, AuditService, differences, type Step } from '../audit/index.js';
import { DomainError, forbidden, notFound, SecretBox } from '../common/index.js';
import { Settings } from '../config/index.js';
import type { Page, PageQuery } from '../http/index.js';
import { NEW_API_KEY } from '../models/index.js';
import { checkRules, moderationView, sealModeration } from '../moderation/index.js';
import { type CreateWorkspace, type UpdateWorkspace, workspaceView } from './workspace.dto.js';
import type { Workspace } from './workspace.entity.js';
import { WorkspacesRepository } from './workspaces.repository.js';

@Injectable()
export class WorkspacesService {
  constructor(
    private readonly workspaces: WorkspacesRepository,
    private readonly reach: Reach,
    private readonly audit: AuditService,
    private readonly secrets: SecretBox,
    private readonly settings: Settings,
  ) {}

  async visibleTo(who: Principal, slug: string): Promise<Workspace> {
    const workspace = await this.workspaces.find(await this.reach.workspaceId(who, slug));
    if (!workspace) throw notFound('workspace');
    return workspace;
  }

  list(who: Principal, query: PageQuery): Promise<Page<Workspace>> {
    return this.workspaces.list(who.kind === 'admin' ? undefined : who.workspaceId, query);
  }

  create(who: Principal, { slug, name = slug }: CreateWorkspace): Promise<Workspace> {
    return this.audit.change(actorOf(who), async (transaction, record) => {
      const workspace = await this.workspaces.add(transaction, slug, name);
      if (!workspace) throw new DomainError('conflict', 'SLUG_TAKEN', `The workspace "${slug}" exists already.`);
      await record(workspace.id, 'workspace.create', slug);
      return workspace;
    });
  }

  async update(who: Principal, slug: string, fields: UpdateWorkspace): Promise<Workspace> {
    return this.audit.change(actorOf(who), this.updating(who, await this.reach.workspaceId(who, slug), fields));
  }

  updating(who: Principal, id: string, { moderation, expected, ...plain }: UpdateWorkspace): Step<Workspace> {
    return async (transaction, record) => {
      if (moderation) await checkRules(moderation);
      const workspace = await this.workspaces.lock(transaction, id);
      assertAsExpected(workspaceView(who, workspace, this.settings), { ...plain, moderation }, expected);
      const fields: Partial<Workspace> = plain;
      const changes = differences(workspace, fields);
      if (changes.fileQuotaBytes && who.kind !== 'admin')
        throw forbidden('Only the administrator sets fileQuotaBytes.');
      if (moderation !== undefined) {
        fields.moderation = sealModeration(this.secrets, moderation, workspace.moderation);
        const before = { moderation: moderationView(workspace.moderation) };
        Object.assign(changes, differences(before, { moderation: moderationView(fields.moderation) }));
        if (moderation?.endpoint?.apiKey) changes['moderation.endpoint.apiKey'] = NEW_API_KEY;
      }
      if (Object.keys(changes).length === 0) return workspace;
      await this.workspaces.update(transaction, id, fields);
      await record(id, 'workspace.update', workspace.slug, changes);
      return this.workspaces.lock(transaction, id);
    };
  }
}
