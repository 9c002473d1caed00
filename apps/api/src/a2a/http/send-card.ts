import type { Response } from 'express';
import { A2A_VERSION, RESTANTE_HEADER } from '#protocol';
import { digest } from '../../common/index.js';
import type { AgentCard } from '../agent-card.js';
import { cardWith03 } from '../v03/card.js';
import { namedVersion } from './version.js';

/** Where a card is looked for under a URL: the name since 0.3, and the one before it. */
export const CARD_PATHS = ['.well-known/agent-card.json', '.well-known/agent.json'];

/** The server's URL and its release shape a card too, and change only with a new process. */
const STARTED_AT = Date.now();

/** Sends a card in the version that was asked for, or 304 if the client has it. */
export function sendCard(
  response: Response,
  card: AgentCard,
  visibility: 'public' | 'private',
  changedAt?: Date,
): void {
  const body = JSON.stringify(namedVersion(response.req) === A2A_VERSION ? card : cardWith03(card));
  const unchangedSince = Math.max(STARTED_AT, changedAt?.getTime() ?? 0);
  // The header counts whole seconds, so it is true only once no further change can fall into the same one.
  if (Date.now() - unchangedSince >= 1000) response.set('Last-Modified', new Date(unchangedSince).toUTCString());
  response
    .set({
      ETag: `"${digest(body).slice(0, 32)}"`,
      'Cache-Control': `${visibility}, max-age=60`,
      [RESTANTE_HEADER]: '1',
      Vary: 'A2A-Version, Authorization, Origin',
    })
    .type('json')
    .send(body);
}
