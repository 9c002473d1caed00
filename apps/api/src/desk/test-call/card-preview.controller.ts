import { Controller, Get, Param } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Cards } from '../../a2a/index.js';
import { Access, PEOPLE, type Principal, Who } from '../../access/index.js';
import { AgentsService } from '../../agents/index.js';
import { Returns } from '../../http/index.js';

@ApiTags('Agents')
@Controller('api/v1/agents/:handle/card')
@Access(PEOPLE)
export class CardPreviewController {
  constructor(
    private readonly agents: AgentsService,
    private readonly cards: Cards,
  ) {}

  @Get()
  @Returns(200, "An agent's card, as its address serves it", Object)
  async show(@Who() who: Principal, @Param('handle') handle: string): Promise<object> {
    const agent = await this.agents.visibleTo(who, handle);
    return (await this.cards.atAddress(agent)).card;
  }
}
