import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Who } from '../access/index.js';
import { Handle, HttpUrl, Nested, Returns } from '../http/index.js';
import { GuestView, guestView } from '../workspaces/index.js';
import { AgentViews } from './agent-views.js';
import { AgentsService } from './agents.service.js';
import { PairingService } from './pairing.service.js';

class Pair {
  @Handle({ description: "The partner's name here." }) guest!: string;
  @HttpUrl({ description: "The issuer that the partner's workspace shows." }) issuer!: string;
}

class PairingView {
  @Nested(GuestView) guest!: GuestView;
  @HttpUrl({ description: "To send back: the URL of the partner's remote agent." }) address!: string;
}

@ApiTags('Guests')
@Controller('api/v1/agents/:handle/pair')
@Access(OPERATORS)
export class PairingController {
  constructor(
    private readonly agents: AgentsService,
    private readonly pairing: PairingService,
    private readonly views: AgentViews,
  ) {}

  @Post()
  @Returns(200, "Make a guest of another server's workspace, and let it write to this agent", PairingView)
  async pair(@Who() who: Principal, @Param('handle') handle: string, @Body() body: Pair): Promise<PairingView> {
    const agent = await this.agents.visibleTo(who, handle);
    const guest = await this.pairing.pair(who, agent, body.guest, body.issuer);
    return { guest: guestView(guest), address: `${this.views.address(agent)}/` };
  }
}
