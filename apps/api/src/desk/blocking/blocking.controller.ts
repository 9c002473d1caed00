import { Body, Controller, Delete, Get, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Who } from '../../access/index.js';
import { AgentsService } from '../../agents/index.js';
import { type Page, Returns, ReturnsPage } from '../../http/index.js';
import { BlockedSenderView, BlockRequest, BlockResult } from './blocking.dto.js';
import { BlockingService } from './blocking.service.js';

@ApiTags('Blocked senders')
@Controller('api/v1/agents/:handle')
@Access(OPERATORS)
export class BlockingController {
  constructor(
    private readonly agents: AgentsService,
    private readonly blocking: BlockingService,
  ) {}

  @Post('block')
  @Returns(200, 'Stop a sender from writing to this agent, and reject what it left', BlockResult)
  async block(
    @Who() who: Principal,
    @Param('handle') handle: string,
    @Body() body: BlockRequest,
  ): Promise<BlockResult> {
    return this.blocking.block(who, await this.agents.visibleTo(who, handle), body);
  }

  @Get('blocked')
  @ReturnsPage('List the blocked senders, latest first', BlockedSenderView)
  async list(@Who() who: Principal, @Param('handle') handle: string): Promise<Page<BlockedSenderView>> {
    return { items: (await this.agents.visibleTo(who, handle)).blockedSenders, nextCursor: null };
  }

  @Delete('blocked/:sender')
  @Returns(204, 'Lift a block. What was rejected stays so')
  async unblock(
    @Who() who: Principal,
    @Param('handle') handle: string,
    @Param('sender') sender: string,
  ): Promise<void> {
    await this.blocking.unblock(who, await this.agents.visibleTo(who, handle), sender);
  }
}
