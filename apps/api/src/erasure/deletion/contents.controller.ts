import { Controller, Get, Param } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Reach, Who } from '../../access/index.js';
import { AgentsService } from '../../agents/index.js';
import { Returns } from '../../http/index.js';
import { AgentContents, WorkspaceContents } from './contents.dto.js';
import { ContentsRepository } from './contents.repository.js';

@ApiTags('Deletion')
@Controller('api/v1')
@Access(OPERATORS)
export class ContentsController {
  constructor(
    private readonly contents: ContentsRepository,
    private readonly agents: AgentsService,
    private readonly reach: Reach,
  ) {}

  @Get('agents/:handle/contents')
  @Returns(200, 'Count what deleting an agent would take with it', AgentContents)
  async ofAgent(@Who() who: Principal, @Param('handle') handle: string): Promise<AgentContents> {
    return this.contents.ofAgent(await this.agents.visibleTo(who, handle));
  }

  @Get('workspaces/:slug/contents')
  @Returns(200, 'Count what deleting a workspace would take with it', WorkspaceContents)
  async ofWorkspace(@Who() who: Principal, @Param('slug') slug: string): Promise<WorkspaceContents> {
    return this.contents.ofWorkspace(await this.reach.workspaceId(who, slug));
  }
}
