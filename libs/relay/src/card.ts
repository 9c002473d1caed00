import { hasCode, parseHttpUrl, RestanteError } from '#client';
import { A2A_VERSION, isObject, RESTANTE_HEADER, type A2aVersion, type JsonObject } from '#protocol';
import { answerersFault } from './errors.js';
import { callJson, type Target } from './http.js';

/** The second is where cards were before A2A 0.3. */
const CARD_PATHS = ['/.well-known/agent-card.json', '/.well-known/agent.json'];
const CARD_TIMEOUT_MS = 30_000;

/** One way to call a server. */
export interface Route {
  url: string;
  binding: 'JSONRPC' | 'HTTP+JSON';
  version: A2aVersion;
  streams: boolean;
  tenant?: string;
}

export interface Card {
  /** The ways to call its server, the likeliest first. */
  routes: Route[];
  content: JsonObject;
  isRestante: boolean;
}

const BINDINGS = new Map<string, Route['binding']>([
  ['JSONRPC', 'JSONRPC'],
  ['HTTPJSON', 'HTTP+JSON'],
  ['REST', 'HTTP+JSON'],
]);

const objectsIn = (list: unknown) => (Array.isArray(list) ? list.filter(isObject) : []);
const withoutFinalSlash = (path: string) => path.replace(/\/+$/, '');

/** The interfaces that a card of any version names. Nothing else in it is needed, so nothing else can spoil it. */
function interfacesOf(card: JsonObject, cardUrl: URL): Omit<Route, 'streams'>[] {
  const older = [{ url: card.url, transport: card.preferredTransport }, ...objectsIn(card.additionalInterfaces)];
  const named: JsonObject[] = [
    ...objectsIn(card.supportedInterfaces),
    ...older.map((each) => ({ protocolVersion: card.protocolVersion ?? '0.3', ...each })),
  ];
  return named.flatMap(({ url, protocolBinding, transport, protocolVersion, tenant }) => {
    const name = protocolBinding ?? transport ?? 'JSONRPC';
    const binding = typeof name === 'string' && BINDINGS.get(name.toUpperCase().replace(/[^A-Z]/g, ''));
    if (!binding || typeof url !== 'string' || !URL.canParse(url, cardUrl.href)) return [];
    const { href, protocol } = new URL(url, new URL(baseOf(cardUrl) + '/', cardUrl));
    if (protocol !== 'http:' && protocol !== 'https:') return [];
    const version = String(protocolVersion).startsWith('0') ? '0.3' : A2A_VERSION;
    return [{ url: href, binding, version, tenant: typeof tenant === 'string' ? tenant : undefined }];
  });
}

/** The path under which the server is reached. */
function baseOf({ pathname }: URL): string {
  return pathname.slice(0, Math.max(pathname.lastIndexOf('/.well-known/'), 0));
}

/** Behind Docker or a proxy, a card names the address that the server has inside. This is its counterpart outside. */
function besideCard(url: string, cardUrl: URL): string {
  const { origin, pathname, search } = new URL(url);
  if (origin === cardUrl.origin) return url;
  const base = baseOf(cardUrl);
  return cardUrl.origin + (`${pathname}/`.startsWith(`${base}/`) ? '' : base) + pathname + search;
}

/** What the card says comes first, and then what it may have got wrong: the version, and that it streams. */
function routesOf(card: JsonObject, cardUrl: URL): Route[] {
  // The SDK's HTTP+JSON for 0.3 drops the metadata of parts, which is what marks a thought.
  const rank = ({ binding, version }: Omit<Route, 'streams'>) =>
    version !== '0.3' ? 0 : binding === 'JSONRPC' ? 1 : 2;
  const named = interfacesOf(card, cardUrl).sort((one, other) => rank(one) - rank(other));
  const modes = isObject(card.capabilities) && card.capabilities.streaming === true ? [true, false] : [false];
  const routes = [...named.map((each) => ({ ...each, url: besideCard(each.url, cardUrl) })), ...named].flatMap((each) =>
    modes.flatMap((streams): Route[] => [
      { ...each, streams },
      { ...each, streams, version: each.version === '0.3' ? A2A_VERSION : '0.3' },
    ]),
  );
  return [...new Map(routes.map((route) => [JSON.stringify(route), route])).values()];
}

function cardUrlsOf(address: string): URL[] {
  const url = parseHttpUrl(address);
  if (url.pathname.endsWith('.json')) return [url];
  return CARD_PATHS.map((path) => Object.assign(new URL(url), { pathname: withoutFinalSlash(url.pathname) + path }));
}

async function cardAt(target: Target, url: URL, stop: AbortSignal): Promise<Card> {
  const signal = AbortSignal.any([stop, AbortSignal.timeout(CARD_TIMEOUT_MS)]);
  const { body, headers } = await callJson(target, url, { headers: { 'a2a-version': A2A_VERSION }, signal }).catch(
    (error: unknown) => {
      throw signal.aborted ? new RestanteError('UNREACHABLE', `${url.origin} did not send its card in time.`) : error;
    },
  );
  const content = isObject(body) ? body : {};
  const routes = routesOf(content, url);
  if (routes.length > 0) return { routes, content, isRestante: headers.has(RESTANTE_HEADER) };
  throw new RestanteError(
    'UNUSABLE_CARD',
    `The card at ${url.origin}${url.pathname} names no URL for JSON-RPC or HTTP+JSON.`,
  );
}

/** A failure here is always the answerer's fault, since no message has been sent yet. */
export async function readCard(target: Target, signal: AbortSignal): Promise<Card> {
  const errors: RestanteError[] = [];
  for (const url of cardUrlsOf(target.url)) {
    try {
      return await cardAt(target, url, signal);
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof RestanteError)) throw error;
      errors.push(error);
      if (error.code === 'UNREACHABLE') break;
    }
  }
  const missing = new RestanteError(
    'NO_AGENT_CARD',
    `There is no agent card, or none for this caller: ${errors[0]?.message ?? ''}`,
  );
  throw answerersFault(errors.find((error): boolean => !hasCode(error, 'HTTP_404', 'NOT_A2A')) ?? missing);
}
