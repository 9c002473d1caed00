import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Reach, Who } from '../../access/index.js';
import { type Page, PageQuery, ReturnsPage } from '../../http/index.js';
import { MembersService } from '../../workspaces/index.js';
import { CredentialQuery, CredentialView } from './credential.dto.js';
import { CredentialsRepository } from './credentials.repository.js';

@ApiTags('Tokens')
@Controller('api/v1')
@Access(OPERATORS)
export class CredentialsController {
  constructor(
    private readonly credentials: CredentialsRepository,
    private readonly members: MembersService,
    private readonly reach: Reach,
  ) {}

  @Get('workspaces/:slug/credentials')
  @ReturnsPage("List agents' and guests' tokens, links and API keys, with who made them", CredentialView)
  async list(
    @Who() who: Principal,
    @Param('slug') slug: string,
    @Query() query: CredentialQuery,
  ): Promise<Page<CredentialView>> {
    return this.credentials.list(await this.reach.workspaceId(who, slug), query);
  }

  @Get('members/:id/credentials')
  @ReturnsPage("List the agents' and guests' tokens, links and API keys that a member made", CredentialView)
  async madeBy(
    @Who() who: Principal,
    @Param('id') id: string,
    @Query() query: PageQuery,
  ): Promise<Page<CredentialView>> {
    const member = await this.members.visibleTo(who, id);
    return this.credentials.list(member.workspaceId, query, member.id);
  }
}
