import { AgentFault, errorMessage, hasCode, parseHttpUrl, RestanteError } from '#client';
import { isObject, LIMITS, readRetryAfter, sizeInWords } from '#protocol';
import { errorInBody, RESTANTES_REFUSALS, TURNED_AWAY } from './errors.js';

const REDIRECTS = 5;
const EVENT_STREAM = 'text/event-stream';
/** After these the server may have got the request. */
const BROKEN_CONNECTION = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET', 'UND_ERR_HEADERS_TIMEOUT', 'UND_ERR_BODY_TIMEOUT'];

/** The A2A server that a relay hands its messages to. */
export interface Target {
  /** Its base URL, or the URL of its card. */
  url: string;
  /** Makes every request, each step of a redirect included. */
  fetch: (url: URL, init: RequestInit) => Promise<Response>;
  /** Headers that prove who is calling. They go to the origin of `url` alone, wherever a card or a redirect points. */
  credentials?: () => Record<string, string> | Promise<Record<string, string>>;
  /** No more than this is read of one file. */
  maxFileBytes?: number;
}

/** `fetch` says only "fetch failed", and keeps the reason in `cause`. */
function connectionError(url: URL, error: unknown): RestanteError {
  const cause = isObject(error) && isObject(error.cause) ? error.cause : error;
  const code = isObject(cause) ? cause.code : undefined;
  const why = typeof code === 'string' ? code : errorMessage(cause);
  return BROKEN_CONNECTION.includes(why)
    ? new RestanteError('CONNECTION_LOST', `The connection to ${url.origin} broke (${why}).`, { cause })
    : new RestanteError('UNREACHABLE', `Cannot reach ${url.origin} (${why}).`, { cause });
}

const placeOf = (url: URL) => url.origin + url.pathname;

async function follow(target: Target, first: URL, init: RequestInit): Promise<Response> {
  const { origin } = new URL(target.url);
  for (let url = first, redirects = 0; ; redirects++) {
    const headers = new Headers(init.headers);
    const credentials = url.origin === origin ? await target.credentials?.() : undefined;
    for (const [name, value] of Object.entries(credentials ?? {})) headers.set(name, value);
    const step = { ...init, headers: Object.fromEntries(headers), redirect: 'manual' } as const;
    const response = await target.fetch(url, step).catch((error: unknown) => {
      init.signal?.throwIfAborted();
      throw connectionError(url, error);
    });
    if (response.status === 401 && url.origin !== origin && target.credentials) {
      await response.body?.cancel();
      const why = `A card or a redirect led there, but a credential goes only to ${origin}.`;
      throw new RestanteError('HTTP_401', `${url.origin} answered HTTP 401. ${why}`, { status: 401 });
    }
    const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
    if (!location) return response;
    await response.body?.cancel();
    const keepsRequest = init.method !== 'POST' || response.status === 307 || response.status === 308;
    if (!keepsRequest || redirects === REDIRECTS) {
      throw new RestanteError('REDIRECTED', `${placeOf(first)} redirects in a way that a call cannot follow.`);
    }
    url = parseHttpUrl(new URL(location, url).href);
  }
}

function httpError(url: URL, { status, headers }: Response): RestanteError {
  const facts = { status, retryAfterSeconds: readRetryAfter(headers.get('retry-after')) };
  return new RestanteError(`HTTP_${status}`, `${placeOf(url)} answered HTTP ${status}.`, facts);
}

async function jsonOf(url: URL, response: Response): Promise<unknown> {
  const body: unknown = await response.json().catch((error: unknown) => {
    // The `fetch` that was given has a limit.
    if (error instanceof RangeError)
      throw new RestanteError('RESPONSE_TOO_LARGE', `${placeOf(url)}: ${error.message}.`);
  });
  const refusal = response.ok ? undefined : httpError(url, response);
  const error = errorInBody(body, refusal?.retryAfterSeconds) ?? refusal;
  if (refusal && TURNED_AWAY.includes(refusal.code) && !hasCode(error, ...RESTANTES_REFUSALS)) throw refusal;
  if (refusal?.status === 404 && hasCode(error, 'SERVER_ERROR')) throw refusal;
  if (error) throw error;
  if (body !== undefined) return body;
  const isPage = response.headers.get('content-type')?.startsWith('text/html');
  throw new RestanteError(isPage ? 'NOT_A2A' : 'INVALID_AGENT_RESPONSE', `${placeOf(url)} did not answer in JSON.`);
}

export async function callJson(
  target: Target,
  url: URL,
  init: RequestInit,
): Promise<{ body: unknown; headers: Headers }> {
  const response = await follow(target, url, init);
  return { body: await jsonOf(url, response), headers: response.headers };
}

export async function getFile(
  target: Target,
  url: URL,
  signal: AbortSignal,
): Promise<{ content: Uint8Array; headers: Headers }> {
  const response = await follow(target, url, { signal });
  if (!response.ok) {
    await response.body?.cancel();
    throw httpError(url, response);
  }
  const most = target.maxFileBytes ?? LIMITS.fileBytes;
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((bytes += chunk.length) > most) {
      const text = `The answer has a file of more than ${sizeInWords(most)}, which cannot be stored.`;
      throw new AgentFault('message', text, { reason: 'FILE_TOO_LARGE', text });
    }
    chunks.push(chunk);
  }
  return { content: Buffer.concat(chunks), headers: response.headers };
}

/** The `fetch` for the SDK, whose own errors keep neither the HTTP status nor `Retry-After`. */
export function sdkFetch(target: Target): typeof fetch {
  return async (input, init = {}) => {
    const url = new URL(input instanceof Request ? input.url : input);
    const response = await follow(target, url, init);
    if (response.ok && response.headers.get('content-type')?.startsWith(EVENT_STREAM)) return response;
    const body = await jsonOf(url, response);
    if (new Headers(init.headers).get('accept') !== EVENT_STREAM) return Response.json(body);
    // Some servers answer a request for a stream in plain JSON, which is as good as a stream of one event.
    return new Response(`data: ${JSON.stringify(body)}\n\n`, { headers: { 'content-type': EVENT_STREAM } });
  };
}
