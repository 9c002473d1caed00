import { Controller, Get, Req, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Access } from '../../access/index.js';
import { mayWrite } from '../../agents/index.js';
import { missingToken } from '../../auth/index.js';
import { DomainError } from '../../common/index.js';
import { unknownJwt } from '../../identity/index.js';
import { AcceptService, agentNotFound, writeNotAllowed } from '../../inbox/index.js';
import { Cards } from '../cards.js';
import { AddressCalls, jwtIn, splitLink } from './address-calls.js';
import { CARD_PATHS, sendCard } from './send-card.js';

@ApiExcludeController()
@Controller('a')
export class CardController {
  constructor(
    private readonly calls: AddressCalls,
    private readonly inbox: AcceptService,
    private readonly cards: Cards,
  ) {}

  /** Where a client looks when it is given an address without its final slash. */
  @Get(CARD_PATHS)
  @Access('public')
  missingSlash(): never {
    throw new DomainError(
      'not-found',
      'AGENT_NOT_FOUND',
      'End the address with a slash, so that its card is looked up under it.',
    );
  }

  @Get([':handle', ...CARD_PATHS.map((path) => `:handle/${path}`)])
  @Access('own-check')
  async card(@Req() request: Request<{ handle: string }>, @Res() response: Response): Promise<void> {
    const { link } = splitLink(request.params.handle);
    const call = await this.calls.find(request.params.handle, request, response, { hidesClosed: true });
    if (!call || !mayWrite(call.agent, call.caller)) {
      // Stock clients stop at the card, so this is the only trace of a caller whom the operator may want to list.
      if (call?.caller) this.inbox.countRefusalOf(call.agent, call.caller, writeNotAllowed());
      // A closed agent looks like none at all. Some clients send their token only after a challenge.
      if (jwtIn(request.params.handle, request)) throw unknownJwt();
      if (link === undefined) throw request.headers.authorization === undefined ? missingToken() : agentNotFound();
      throw writeNotAllowed();
    }
    const { agent, caller } = call;
    const { card, changedAt } =
      link === undefined ? await this.cards.atAddress(agent, caller) : this.cards.atLink(agent, link);
    sendCard(response, card, link === undefined && mayWrite(agent, undefined) ? 'public' : 'private', changedAt);
  }
}
