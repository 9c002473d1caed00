import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, type Principal, TEAM, Who } from '../access/index.js';
import { Handle, type Page, PageQuery, ReturnsPage } from '../http/index.js';
import { TeammateView } from './agent.dto.js';
import { TeamService } from './team.service.js';

class TeamQuery extends PageQuery {
  @Handle({ optional: true, description: 'For the administrator, who has none. The default is "main".' })
  workspace?: string;
}

@ApiTags('Agents')
@Controller('api/v1/team')
export class TeamController {
  constructor(private readonly team: TeamService) {}

  @Get()
  @Access(TEAM)
  @ReturnsPage('List the agents of your workspace', TeammateView)
  list(@Who() who: Principal, @Query() query: TeamQuery): Promise<Page<TeammateView>> {
    return this.team.list(who, query);
  }
}
