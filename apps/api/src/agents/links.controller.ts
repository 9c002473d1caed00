import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Who } from '../access/index.js';
import { type ActorView, Maker } from '../audit/index.js';
import { holderOf, type ListedToken, TokensRepository, TokensService } from '../auth/index.js';
import { invalidField } from '../common/index.js';
import {
  Expiry,
  Flag,
  Handle,
  HttpUrl,
  Id,
  mapPage,
  type Page,
  PageQuery,
  Returns,
  ReturnsPage,
  Text,
  Time,
} from '../http/index.js';
import { GuestsService } from '../workspaces/index.js';
import { AgentViews } from './agent-views.js';
import { AgentsService } from './agents.service.js';
import { letsOutsiderWrite } from './write-policy.js';

class CreateLink {
  @Handle({ description: "The guest that the link acts as, of the agent's workspace." }) guest!: string;
  @Text({ optional: true, min: 1, max: 100, description: 'What the link is for.' }) name = 'link';
  @Expiry() expiresAt?: Date | null;
}

class LinkView {
  @Id({ description: 'Revoke it as a token, by this ID.' }) id!: string;
  @Text() name!: string;
  @Handle() guest!: string;
  @Time() createdAt!: Date;
  @Maker() createdBy!: ActorView | null;
  @Time({ nullable: true }) expiresAt!: Date | null;
  @Time({ nullable: true, description: 'To the nearest minute.' }) lastUsedAt!: Date | null;
}

class NewLinkView extends LinkView {
  @HttpUrl({ description: 'Shown this once.' }) url!: string;
  @Flag({ description: 'Whether the agent lets this guest write. If not, the link is refused until it does.' })
  mayWrite!: boolean;
}

function linkView({
  id,
  name,
  guest,
  createdAt,
  createdBy,
  expiresAt,
  lastUsedAt,
}: Omit<ListedToken, 'agent'>): LinkView {
  return { id, name, guest: guest ?? '', createdAt, createdBy, expiresAt, lastUsedAt };
}

/** A link is a guest's token inside an address, for clients that cannot send a header. */
@ApiTags('Tokens')
@Controller('api/v1/agents/:handle/links')
@Access(OPERATORS)
export class LinksController {
  constructor(
    private readonly agents: AgentsService,
    private readonly views: AgentViews,
    private readonly guests: GuestsService,
    private readonly tokens: TokensService,
    private readonly tokenRows: TokensRepository,
  ) {}

  @Get()
  @ReturnsPage("List an agent's links", LinkView)
  async list(
    @Who() who: Principal,
    @Param('handle') handle: string,
    @Query() query: PageQuery,
  ): Promise<Page<LinkView>> {
    const { id } = await this.agents.visibleTo(who, handle);
    return mapPage(await this.tokenRows.list({ linkAgentId: id }, query), linkView);
  }

  @Post()
  @Returns(201, 'Make a link that acts as a guest at this agent', NewLinkView)
  async create(@Who() who: Principal, @Param('handle') handle: string, @Body() body: CreateLink): Promise<NewLinkView> {
    const agent = await this.agents.visibleTo(who, handle);
    const guest = await this.guests.visibleTo(who, body.guest);
    if (guest.workspaceId !== agent.workspaceId) throw invalidField('guest', "must be of the agent's workspace");
    const { token, ...made } = await this.tokens.issue(who, holderOf('guest', guest), body, agent);
    return Object.assign(linkView({ ...made, guest: guest.handle }), {
      url: this.views.link(agent, token),
      mayWrite: letsOutsiderWrite(agent, guest.id),
    });
  }
}
