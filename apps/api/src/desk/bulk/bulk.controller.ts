import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Who } from '../../access/index.js';
import { AgentsService } from '../../agents/index.js';
import { Returns } from '../../http/index.js';
import { InboxSweeps } from '../../inbox/index.js';
import { BulkRequest, BulkResult, CountView, ExpiringQuery } from './bulk.dto.js';
import { BulkService } from './bulk.service.js';

@ApiTags("An agent's tasks")
@Controller('api/v1/agents/:handle')
@Access(OPERATORS)
export class BulkController {
  constructor(
    private readonly agents: AgentsService,
    private readonly bulk: BulkService,
    private readonly sweeps: InboxSweeps,
  ) {}

  @Post('tasks/bulk')
  @Returns(200, 'Reject, approve, send again or dismiss many tasks', BulkResult)
  async perform(
    @Who() who: Principal,
    @Param('handle') handle: string,
    @Body() body: BulkRequest,
  ): Promise<BulkResult> {
    return this.bulk.perform(who, await this.agents.visibleTo(who, handle), body);
  }

  @Get('expiring')
  @Returns(200, 'Count the open tasks that a time limit would fail now', CountView)
  async expiring(
    @Who() who: Principal,
    @Param('handle') handle: string,
    @Query() query: ExpiringQuery,
  ): Promise<CountView> {
    const agent = await this.agents.visibleTo(who, handle);
    const seconds = query.taskTtlSeconds ?? agent.taskTtlSeconds;
    return { count: seconds === null ? 0 : await this.sweeps.countExpiring(agent.id, seconds) };
  }
}
