import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Reach, Who } from '../access/index.js';
import { Json, mapPage, Nested, type Page, ReturnsPage, Text, Time } from '../http/index.js';
import { ActorView } from './actor.dto.js';
import type { Changes } from './audit-entry.entity.js';
import { AuditQuery } from './audit-query.js';
import { AuditRepository } from './audit.repository.js';

class AuditEntryView {
  @Text() id!: string;
  @Nested(ActorView) actor!: ActorView;
  @Text({ description: 'Such as "agent.update".' }) action!: string;
  @Text() target!: string;
  @Json({ description: 'Each changed field, with "from" and "to".' }) changes!: Changes;
  @Time() createdAt!: Date;
}

@ApiTags('Audit')
@Controller('api/v1/workspaces/:slug/audit')
@Access(OPERATORS)
export class AuditLogController {
  constructor(
    private readonly entries: AuditRepository,
    private readonly reach: Reach,
  ) {}

  @Get()
  @ReturnsPage('Who changed what, newest first', AuditEntryView)
  async list(
    @Who() who: Principal,
    @Param('slug') slug: string,
    @Query() query: AuditQuery,
  ): Promise<Page<AuditEntryView>> {
    const page = await this.entries.newestFirst(await this.reach.workspaceId(who, slug), query);
    return mapPage(page, ({ id, actor, action, target, changes, createdAt }) => ({
      id,
      actor,
      action,
      target,
      changes,
      createdAt,
    }));
  }
}
