import { Controller, Get, Req, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { A2A_VERSION } from '#protocol';
import { type AgentCard, CARD_PATHS, sendCard } from '../../a2a/index.js';
import { Access } from '../../access/index.js';
import { type Agent, cardSkills } from '../../agents/index.js';
import { digest } from '../../common/index.js';
import { Settings } from '../../config/index.js';
import { clientNetwork } from '../../http/index.js';
import { INVOKE_SCOPE, INVOKE_TIER } from '../../keys/index.js';
import { LimitsRepository } from '../../limits/index.js';
import { rateLimited } from '../invoke-errors.js';
import { INVOKE_LIMITS } from '../invoke-limits.js';
import { KeyAccess } from '../key-access.js';

type Profile = Pick<Agent, 'name' | 'description' | 'skills'>;

const GATEWAY: Profile = {
  name: 'Restante gateway',
  description: "Gets a direct answer from one of this server's invocable agents.",
  skills: [
    {
      id: 'invoke',
      name: 'Invoke an agent',
      description: "Send one text message, with the agent's ID or handle in the request's metadata.agentId or tenant.",
      tags: ['invoke'],
    },
  ],
};

function invokeCard({ name, description, skills }: Profile, url: string): AgentCard {
  const keyRule = `An API key of tier ${INVOKE_TIER} or more, with the scope ${INVOKE_SCOPE}.`;
  return {
    name,
    description,
    version: '1.0.0',
    supportedInterfaces: [{ url, protocolBinding: 'JSONRPC', protocolVersion: A2A_VERSION }],
    capabilities: { streaming: false, pushNotifications: false, extendedAgentCard: false },
    securitySchemes: {
      apiKey: { apiKeySecurityScheme: { location: 'header', name: 'X-API-Key', description: keyRule } },
    },
    securityRequirements: [{ schemes: { apiKey: { list: [] } } }],
    defaultInputModes: ['text/plain'],
    defaultOutputModes: ['text/plain'],
    skills,
  };
}

@ApiExcludeController()
@Controller()
@Access('public')
export class InvokeCardsController {
  constructor(
    private readonly settings: Settings,
    private readonly access: KeyAccess,
    private readonly limits: LimitsRepository,
  ) {}

  @Get(CARD_PATHS)
  gateway(@Res() response: Response): void {
    sendCard(response, invokeCard(GATEWAY, `${this.settings.publicUrl}/a2a/v1`), 'public');
  }

  @Get(['agent-card.json', ...CARD_PATHS].map((path) => `a2a/agents/:agent/${path}`))
  async named(@Req() request: Request<{ agent: string }>, @Res() response: Response): Promise<void> {
    // Before the lookup, so that guessing at handles is limited too.
    const { cardsPerMinute } = INVOKE_LIMITS;
    const wait = await this.limits.takeRequest(digest(`cards ${clientNetwork(request)}`).slice(0, 32), cardsPerMinute);
    if (wait !== undefined) throw rateLimited(`One IP address may ask for ${cardsPerMinute} cards a minute.`, wait);
    const agent = await this.access.invocable(request.params.agent);
    sendCard(
      response,
      invokeCard(
        { name: agent.name, description: agent.description, skills: cardSkills(agent) },
        `${this.settings.publicUrl}/a2a/v1/agents/${agent.id}`,
      ),
      'public',
      agent.changedAt,
    );
  }
}
