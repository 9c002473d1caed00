import { Controller, Get, Param } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Who } from '../../access/index.js';
import { AgentsService } from '../../agents/index.js';
import { notFound } from '../../common/index.js';
import { Id, Nested, type Page, Returns, ReturnsPage, Text, Time, Whole } from '../../http/index.js';
import { ChainView } from '../operator-inbox.dto.js';
import { senderView, TaskSender } from '../senders.js';
import { ThreadsService } from '../threads/threads.service.js';
import { KEPT_FOR_EACH_AGENT, type RefusalRow, RefusalsRepository } from './refusals.repository.js';

class RefusalView {
  @Id() id!: string;
  @Nested(TaskSender) from!: TaskSender;
  @Text({ description: 'The reason that the sender was given.' }) reason!: string;
  @Whole() count!: number;
  @Time() lastAt!: Date;
}

function refusalView(row: RefusalRow): RefusalView {
  return { id: row.id, from: senderView(row), reason: row.reason, count: row.count, lastAt: row.lastAt };
}

@ApiTags('Refusals')
@Controller('api/v1/agents/:handle/refusals')
@Access(OPERATORS)
export class RefusalsController {
  constructor(
    private readonly agents: AgentsService,
    private readonly refusals: RefusalsRepository,
    private readonly threads: ThreadsService,
  ) {}

  @Get()
  @ReturnsPage(`Refusals, counted by sender and reason: the latest ${KEPT_FOR_EACH_AGENT} of these`, RefusalView)
  async list(@Who() who: Principal, @Param('handle') handle: string): Promise<Page<RefusalView>> {
    const agent = await this.agents.visibleTo(who, handle);
    return { items: (await this.refusals.latestFirst(agent.id)).map(refusalView), nextCursor: null };
  }

  @Get(':id/chain')
  @Returns(200, 'The latest chain that a LOOP_LIMIT stopped', ChainView)
  async chain(@Who() who: Principal, @Param('handle') handle: string, @Param('id') id: string): Promise<ChainView> {
    const agent = await this.agents.visibleTo(who, handle);
    const refusal = (await this.refusals.latestFirst(agent.id)).find((row) => row.id === id.toLowerCase());
    if (!refusal?.parentTaskId) throw notFound('stopped chain');
    return this.threads.chain(agent.workspaceId, refusal.parentTaskId);
  }
}
