import type { OutboundClient } from '#outbound';
import { isObject } from '#protocol';
import { type Endpoint, openClient } from './endpoint.js';
import { describeFault, type EndpointFault, faultOf } from './fault.js';

const SERVICE = 'The moderation service';
const TIMEOUT_SECONDS = 10;
const PIECE_LENGTH = 30_000;
const OVERLAP = 500;

export class ServiceAway extends Error {
  /** The message without what the service itself said. */
  readonly summary: string;

  constructor(fault: EndpointFault) {
    super(describeFault(SERVICE, fault));
    this.summary = fault.quotesService ? describeFault(SERVICE, { ...fault, detail: undefined }) : this.message;
  }
}

function flaggedCategories(reply: unknown): string[] | undefined {
  const results: unknown[] = isObject(reply) && Array.isArray(reply.results) ? reply.results : [];
  const verdicts = results.filter(isObject).filter((result) => typeof result.flagged === 'boolean');
  if (verdicts.length === 0 || verdicts.length < results.length) throw new SyntaxError('No verdict.');
  const flagged = verdicts.find((result) => result.flagged);
  if (!flagged) return undefined;
  const categories = isObject(flagged.categories) ? flagged.categories : {};
  return Object.keys(categories).filter((name) => categories[name] === true && /^[\w/ -]{1,50}$/.test(name));
}

/**
 * Asks a `/moderations` endpoint, and returns the categories if it flags the text. Throws `ServiceAway` unless it gave
 * a verdict on all of it.
 */
export async function flaggedAs(
  outbound: OutboundClient,
  endpoint: Endpoint,
  text: string,
): Promise<string[] | undefined> {
  const client = await openClient(outbound, endpoint);
  for (let start = 0; start === 0 || start + OVERLAP < text.length; start += PIECE_LENGTH - OVERLAP) {
    const input = text.slice(start, start + PIECE_LENGTH).toWellFormed();
    const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
    const categories = await client.moderations
      .create({ model: endpoint.model, input }, { signal })
      .then(flaggedCategories)
      .catch(async (error: unknown) => {
        const slow = {
          whose: 'unclear',
          reason: 'TIMEOUT',
          what: `did not answer within ${TIMEOUT_SECONDS} s`,
        } as const;
        throw new ServiceAway(signal.aborted ? slow : await faultOf(error, endpoint));
      });
    if (categories) return categories;
  }
  return undefined;
}
