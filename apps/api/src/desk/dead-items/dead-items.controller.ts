import { Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Who } from '../../access/index.js';
import { AgentsService } from '../../agents/index.js';
import { type Page, PageQuery, Returns, ReturnsPage } from '../../http/index.js';
import { DeadItemView, ResentView } from './dead-items.dto.js';
import { DeadItemsService } from './dead-items.service.js';

@ApiTags("An agent's tasks")
@Controller('api/v1/agents/:handle/dead-items')
@Access(OPERATORS)
export class DeadItemsController {
  constructor(
    private readonly agents: AgentsService,
    private readonly deadItems: DeadItemsService,
  ) {}

  @Get()
  @ReturnsPage('List the items that ran out of attempts or of time', DeadItemView)
  async list(
    @Who() who: Principal,
    @Param('handle') handle: string,
    @Query() query: PageQuery,
  ): Promise<Page<DeadItemView>> {
    return this.deadItems.list(await this.agents.visibleTo(who, handle), query);
  }

  @Post(':id/resend')
  @Returns(201, 'Send such an item again: a message as a new task', ResentView)
  async resend(@Who() who: Principal, @Param('handle') handle: string, @Param('id') id: string): Promise<ResentView> {
    return { taskId: await this.deadItems.resend(who, await this.agents.visibleTo(who, handle), id) };
  }

  @Delete(':id')
  @Returns(204, 'Dismiss such an item')
  async dismiss(@Who() who: Principal, @Param('handle') handle: string, @Param('id') id: string): Promise<void> {
    await this.deadItems.dismiss(who, await this.agents.visibleTo(who, handle), id);
  }

  @Post(':id/restore')
  @Returns(204, "Undo a dismissal. The item's task's ID works too")
  async restore(@Who() who: Principal, @Param('handle') handle: string, @Param('id') id: string): Promise<void> {
    await this.deadItems.restore(who, await this.agents.visibleTo(who, handle), id);
  }
}
