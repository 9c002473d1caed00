import { Body, Controller, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, ADMIN, OPERATORS, PEOPLE, type Principal, Who } from '../access/index.js';
import { Settings } from '../config/index.js';
import { mapPage, type Page, PageQuery, Returns, ReturnsPage } from '../http/index.js';
import { CreateWorkspace, UpdateWorkspace, WorkspaceView, workspaceView } from './workspace.dto.js';
import { WorkspacesService } from './workspaces.service.js';

@ApiTags('Workspaces')
@Controller('api/v1/workspaces')
export class WorkspacesController {
  constructor(
    private readonly workspaces: WorkspacesService,
    private readonly settings: Settings,
  ) {}

  @Get()
  @Access(PEOPLE)
  @ReturnsPage('List the workspaces that you reach', WorkspaceView)
  async list(@Who() who: Principal, @Query() query: PageQuery): Promise<Page<WorkspaceView>> {
    return mapPage(await this.workspaces.list(who, query), (workspace) => workspaceView(who, workspace, this.settings));
  }

  @Post()
  @Access(ADMIN)
  @Returns(201, 'Create a workspace', WorkspaceView)
  async create(@Who() who: Principal, @Body() body: CreateWorkspace): Promise<WorkspaceView> {
    return workspaceView(who, await this.workspaces.create(who, body), this.settings);
  }

  @Get(':slug')
  @Access(PEOPLE)
  @Returns(200, 'Read a workspace', WorkspaceView)
  async show(@Who() who: Principal, @Param('slug') slug: string): Promise<WorkspaceView> {
    return workspaceView(who, await this.workspaces.visibleTo(who, slug), this.settings);
  }

  @Patch(':slug')
  @Access(OPERATORS)
  @Returns(200, "Change a workspace's settings", WorkspaceView)
  async update(
    @Who() who: Principal,
    @Param('slug') slug: string,
    @Body() body: UpdateWorkspace,
  ): Promise<WorkspaceView> {
    return workspaceView(who, await this.workspaces.update(who, slug, body), this.settings);
  }
}
