import { Body, Controller, Param, Patch, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Who } from '../access/index.js';
import { AgentsService, AgentView, CreateAgent, UpdateAgent } from '../agents/index.js';
import { Returns } from '../http/index.js';
import { Cards } from './cards.js';

/** Saves any agent. It is in `remote` because a save that names another server answers with what that one's card says. */
@ApiTags('Agents')
@Controller('api/v1')
@Access(OPERATORS)
export class SavingController {
  constructor(
    private readonly agents: AgentsService,
    private readonly cards: Cards,
  ) {}

  @Post('workspaces/:slug/agents')
  @Returns(201, 'Create an agent', AgentView)
  @ApiOperation({ operationId: 'AgentsController_create' })
  async create(@Who() who: Principal, @Param('slug') slug: string, @Body() body: CreateAgent): Promise<AgentView> {
    const saved = await this.agents.create(who, slug, body);
    return body.remote ? this.cards.withCard(saved) : saved;
  }

  @Patch('agents/:handle')
  @Returns(200, "Change an agent's settings", AgentView)
  @ApiOperation({ operationId: 'AgentsController_update' })
  async update(@Who() who: Principal, @Param('handle') handle: string, @Body() body: UpdateAgent): Promise<AgentView> {
    const saved = await this.agents.update(who, handle, body);
    return body.remote ? this.cards.withCard(saved) : saved;
  }
}
