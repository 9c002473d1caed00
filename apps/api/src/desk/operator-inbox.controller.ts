import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Who } from '../access/index.js';
import { AgentsService } from '../agents/index.js';
import { type Page, Returns, ReturnsPage } from '../http/index.js';
import { InterventionsService } from './interventions.service.js';
import {
  Approval,
  ChainView,
  HandBack,
  OperatorReply,
  TaskQuery,
  TaskSummary,
  ThreadQuery,
  ThreadView,
} from './operator-inbox.dto.js';
import { TaskSearchService } from './search/task-search.service.js';
import { ThreadsService } from './threads/threads.service.js';

@ApiTags("An agent's tasks")
@Controller('api/v1/agents/:handle')
@Access(OPERATORS)
export class OperatorInboxController {
  constructor(
    private readonly agents: AgentsService,
    private readonly search: TaskSearchService,
    private readonly threads: ThreadsService,
    private readonly interventions: InterventionsService,
  ) {}

  @Get('tasks')
  @ReturnsPage(
    'List tasks, newest first. With q or sender, a page can be empty and still have a nextCursor',
    TaskSummary,
  )
  async list(
    @Who() who: Principal,
    @Param('handle') handle: string,
    @Query() query: TaskQuery,
  ): Promise<Page<TaskSummary>> {
    return this.search.list(await this.agents.visibleTo(who, handle), query);
  }

  @Get('tasks/:id')
  @Returns(200, 'Read a task and its thread', ThreadView)
  async show(
    @Who() who: Principal,
    @Param('handle') handle: string,
    @Param('id') id: string,
    @Query() query: ThreadQuery,
  ): Promise<ThreadView> {
    return this.threads.thread(await this.agents.visibleTo(who, handle), id, query.after);
  }

  @Get('tasks/:id/chain')
  @Returns(200, 'The tasks that led to this one', ChainView)
  async chain(@Who() who: Principal, @Param('handle') handle: string, @Param('id') id: string): Promise<ChainView> {
    const task = await this.threads.task(await this.agents.visibleTo(who, handle), id);
    return this.threads.chain(task.workspaceId, task.id);
  }

  @Post('tasks/:id/reply')
  @Returns(204, "Answer, ask back, reject or fail in the agent's place")
  async reply(
    @Who() who: Principal,
    @Param('handle') handle: string,
    @Param('id') id: string,
    @Body() body: OperatorReply,
  ): Promise<void> {
    await this.interventions.reply(who, await this.agents.visibleTo(who, handle), id, body);
  }

  @Post('tasks/:id/approve')
  @Returns(204, 'Let a held message or answer go')
  async approve(
    @Who() who: Principal,
    @Param('handle') handle: string,
    @Param('id') id: string,
    @Body() body: Approval,
  ): Promise<void> {
    await this.interventions.approve(who, await this.agents.visibleTo(who, handle), id, body);
  }

  @Post('tasks/:id/take-over')
  @Returns(204, "End the agent's lease, and keep the task for a person")
  async takeOver(@Who() who: Principal, @Param('handle') handle: string, @Param('id') id: string): Promise<void> {
    await this.interventions.takeOver(who, await this.agents.visibleTo(who, handle), id);
  }

  @Post('tasks/:id/hand-back')
  @Returns(204, 'Give the agent back a task, its question or its held answer, with your decision')
  async handBack(
    @Who() who: Principal,
    @Param('handle') handle: string,
    @Param('id') id: string,
    @Body() body: HandBack,
  ): Promise<void> {
    await this.interventions.handBack(who, await this.agents.visibleTo(who, handle), id, body);
  }

  @Post('retry')
  @Returns(204, 'Offer every resting item to the agent again now')
  async retry(@Who() who: Principal, @Param('handle') handle: string): Promise<void> {
    await this.interventions.retry(who, await this.agents.visibleTo(who, handle));
  }
}
