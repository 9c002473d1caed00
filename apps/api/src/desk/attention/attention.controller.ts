import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Who } from '../../access/index.js';
import { Returns } from '../../http/index.js';
import { AttentionPage, AttentionQuery } from './attention.dto.js';
import { AttentionService } from './attention.service.js';

@ApiTags("An agent's tasks")
@Controller('api/v1/workspaces/:slug/attention')
@Access(OPERATORS)
export class AttentionController {
  constructor(private readonly attention: AttentionService) {}

  @Get()
  @Returns(200, 'List what needs a person, over all agents, oldest first', AttentionPage)
  list(@Who() who: Principal, @Param('slug') slug: string, @Query() query: AttentionQuery): Promise<AttentionPage> {
    return this.attention.list(who, slug, query);
  }
}
