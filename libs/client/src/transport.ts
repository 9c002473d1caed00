import { A2A_VERSION, LIMITS, readRetryAfter, storedFilePath } from '#protocol';
import { RestanteError, unreachable } from './errors.js';
import type { OpenedFile } from './files/outgoing.js';

const TIMEOUT_SECONDS = 30;
/** The server reads a text file through moderation before it answers. `fetch` itself waits no longer than this. */
const TIMEOUT_WITH_FILES_SECONDS = 300;
const NAMES_A_FILE = /"raw":"|\/files\/[\da-f-]{36}\?/;

export type Method = 'GET' | 'POST' | 'PATCH' | 'PUT' | 'DELETE';

/** Names an upload in a message or a reply. */
export interface UploadedPart {
  url: string;
  filename: string;
  mediaType: string;
}

export interface CallOptions {
  body?: unknown;
  signal?: AbortSignal;
  /** How long the server may hold the call before it answers. */
  waitSeconds?: number;
  traceparent?: string;
}

/** The API's errors have a text `code`; A2A's have a number, and their reason in `data` or `details`. */
interface ErrorBody {
  error?: { code?: string | number; message?: string; details?: unknown; data?: unknown };
}

export function parseHttpUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new RestanteError('INVALID_URL', 'The URL must start with http:// or https:// and name a host.');
  }
  if (url.username || url.password) throw new RestanteError('INVALID_URL', 'The URL must not hold a password.');
  return url;
}

/** A server's base URL in one spelling, without a final slash. */
export function baseUrl(text: string): string {
  const url = parseHttpUrl(text);
  return url.origin + url.pathname.replace(/\/+$/, '');
}

/** Whether two base URLs name one server. People write this machine's address in two ways. */
export function sameServer(one: string, other: string): boolean {
  const spelled = (url: string) =>
    baseUrl(url).replace(/^(?<scheme>https?:\/\/)localhost(?=[:/]|$)/, '$<scheme>127.0.0.1');
  return spelled(one) === spelled(other);
}

/** JSON over HTTP to one server. The token goes nowhere else, so no redirect is followed. */
export class Transport {
  readonly url: string;
  readonly #headers: Record<string, string> = { 'a2a-version': A2A_VERSION };

  constructor(url: string, token?: string) {
    this.url = baseUrl(url);
    if (token === undefined) return;
    // Left to `fetch`, a bad header value would be quoted in the error.
    if (!/^[ -~]+$/.test(token)) throw new RestanteError('INVALID_TOKEN', 'The token is not one line of ASCII.');
    this.#headers.authorization = `Bearer ${token}`;
  }

  async call<T>(method: Method, path: string, options?: CallOptions): Promise<T> {
    return (await this.exchange<T>(method, path, options)).body;
  }

  async exchange<T>(method: Method, path: string, options: CallOptions = {}): Promise<{ body: T; headers: Headers }> {
    const { response, text } = await this.fetch(method, path, options);
    return { body: this.interpret(response, text) as T, headers: response.headers };
  }

  /** The body of an answer of any length, as it arrives. */
  async *download(
    path: string,
    isMeant: (headers: Headers) => boolean = () => true,
    signal?: AbortSignal,
  ): AsyncGenerator<Uint8Array> {
    try {
      const response = await fetch(this.url + path, { headers: this.#headers, redirect: 'manual', signal });
      if (response.ok && response.body && isMeant(response.headers)) {
        yield* response.body;
        return;
      }
      this.interpret(response, await response.text());
      throw this.unexpected(response);
    } catch (error) {
      signal?.throwIfAborted();
      throw error instanceof RestanteError ? error : unreachable(this.url, error);
    }
  }

  /** A stored file, from this server whichever host its URL names. A proxy's sign-in page is no attachment. */
  downloadFile(url: string, signal?: AbortSignal): AsyncGenerator<Uint8Array> {
    return this.download(storedFilePath(url) ?? '/files/', (headers) => headers.has('content-disposition'), signal);
  }

  /** Returns the part that names the upload. It has no time limit: the server ends one that stalls. */
  async upload(
    path: string,
    { filename, mediaType, blob }: OpenedFile,
    { headers, signal }: { headers?: Record<string, string>; signal?: AbortSignal } = {},
  ): Promise<UploadedPart> {
    if (!/^[ -~]+$/.test(mediaType))
      throw new RestanteError('INVALID_FILE', 'The media type is not one line of ASCII.');
    try {
      const response = await fetch(`${this.url}${path}?filename=${encodeURIComponent(filename.toWellFormed())}`, {
        method: 'POST',
        headers: { ...this.#headers, ...headers, 'content-type': mediaType },
        body: blob,
        // Only with both of these does `fetch` keep no copy of the body in memory.
        redirect: 'error',
        window: null,
        signal,
      });
      return (this.interpret(response, await response.text()) as { part: UploadedPart }).part;
    } catch (error) {
      signal?.throwIfAborted();
      throw error instanceof RestanteError ? error : unreachable(this.url, error);
    }
  }

  private interpret(response: Response, text: string): unknown {
    const { status, headers } = response;
    const isJson = /^application\/(.+\+)?json/.test(headers.get('content-type') ?? '');
    const body = (isJson ? parseJson(text) : undefined) as ErrorBody | undefined;
    if (body?.error?.code !== undefined) {
      const { code, message = '', details, data } = body.error;
      const facts = typeof code === 'number' ? (data ?? details) : undefined;
      const reason = Array.isArray(facts)
        ? (facts as { reason?: string }[]).find((fact) => fact.reason)?.reason
        : undefined;
      const retryAfterSeconds = readRetryAfter(headers.get('retry-after'));
      throw new RestanteError(reason ?? String(code), message, { status, details, retryAfterSeconds });
    }
    if (status === 204 || (response.ok && body !== undefined)) return body;
    if (status === 413) throw tooLarge(`The proxy at ${this.url} refuses a request of this size.`);
    throw this.unexpected(response);
  }

  private unexpected({ status, headers }: Response): RestanteError {
    const message = `${this.url} answered HTTP ${status}, and not as a Restante server does.`;
    const retryAfterSeconds = readRetryAfter(headers.get('retry-after'));
    return new RestanteError('UNEXPECTED_RESPONSE', message, { status, retryAfterSeconds });
  }

  private async fetch(method: Method, path: string, { body, signal, waitSeconds = 0, traceparent }: CallOptions) {
    const json = body === undefined ? undefined : JSON.stringify(body);
    // A server that refuses a body in mid-upload may close the connection, which would look like an outage.
    if (json && Buffer.byteLength(json) > LIMITS.requestBytes) throw tooLarge('The request is over 1 MiB.');
    const headers = {
      ...this.#headers,
      ...(json && { 'content-type': 'application/json' }),
      ...(traceparent && { traceparent }),
    };

    // Not `AbortSignal.any`: on Node 20 it keeps every call's signal for as long as the caller's lives.
    signal?.throwIfAborted();
    const call = new AbortController();
    const abort = () => call.abort();
    signal?.addEventListener('abort', abort);
    const seconds = json && NAMES_A_FILE.test(json) ? TIMEOUT_WITH_FILES_SECONDS : waitSeconds + TIMEOUT_SECONDS;
    const timer = setTimeout(() => call.abort(new Error('timed out')), seconds * 1000);
    try {
      const init = { method, headers, body: json, redirect: 'manual', signal: call.signal } as const;
      const response = await fetch(this.url + path, init);
      return { response, text: await response.text() };
    } catch (error) {
      signal?.throwIfAborted();
      throw unreachable(this.url, error);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    }
  }
}

function tooLarge(message: string): RestanteError {
  return new RestanteError('REQUEST_TOO_LARGE', message, { status: 413 });
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
