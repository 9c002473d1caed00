import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { A2A_VERSION, LIMITS, readRetryAfter, storedFilePath } from '#protocol';
import { RestanteError, unreachable } from './errors.js';
import type { OpenedFile } from './files/outgoing.js';
import { type HttpCall, request } from './request.js';

const TIMEOUT_SECONDS = 30;
/** The server reads a text file through moderation before it answers. */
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

/** Not Node's own type, which a user's compiler would need `@types/node` for. */
type ResponseHeaders = Partial<Record<'date' | 'content-type' | 'content-disposition', string>>;

interface Answer<Body> {
  body: Body;
  headers: ResponseHeaders;
}

/** The API's errors have a text `code`; A2A's have a number, and their reason in `data` or `details`. */
interface ErrorBody {
  error?: { code?: string | number; message?: string; details?: unknown; data?: unknown };
}

export function parseHttpUrl(given: string): URL {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new RestanteError('INVALID_URL', 'The URL must start with http:// or https:// and name a host.');
  }
  if (url.username || url.password) throw new RestanteError('INVALID_URL', 'The URL must not hold a password.');
  return url;
}

/** A server's base URL in one spelling, without a final slash. */
export function baseUrl(given: string): string {
  const url = parseHttpUrl(given);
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
  readonly #headers: Record<string, string> = { 'a2a-version': A2A_VERSION, 'user-agent': 'restante' };

  constructor(url: string, token?: string) {
    this.url = baseUrl(url);
    if (token === undefined) return;
    if (!/^[ -~]+$/.test(token)) throw new RestanteError('INVALID_TOKEN', 'The token is not one line of ASCII.');
    this.#headers.authorization = `Bearer ${token}`;
  }

  async call<T>(method: Method, path: string, options?: CallOptions): Promise<T> {
    return (await this.exchange<T>(method, path, options)).body;
  }

  async exchange<T>(method: Method, path: string, options: CallOptions = {}): Promise<Answer<T>> {
    const { body, signal, waitSeconds = 0, traceparent } = options;
    const json = body === undefined ? undefined : JSON.stringify(body);
    // A server that refuses a body in mid-upload may close the connection, which would look like an outage.
    if (json && Buffer.byteLength(json) > LIMITS.requestBytes) throw tooLarge('The request is over 1 MiB.');
    const headers = {
      ...this.#headers,
      ...(json && { 'content-type': 'application/json' }),
      ...(traceparent && { traceparent }),
    };
    const silenceSeconds = json && NAMES_A_FILE.test(json) ? TIMEOUT_WITH_FILES_SECONDS : waitSeconds + TIMEOUT_SECONDS;
    return this.send(path, { method, headers, body: json, signal, silenceSeconds });
  }

  /** The body of an answer of any length, as it arrives. */
  async *download(
    path: string,
    isMeant: (headers: ResponseHeaders) => boolean = () => true,
    signal?: AbortSignal,
  ): AsyncGenerator<Uint8Array> {
    try {
      const call = { method: 'GET', headers: this.#headers, signal, silenceSeconds: TIMEOUT_WITH_FILES_SECONDS };
      const response = await request(this.url + path, call);
      if (isOk(response) && isMeant(response.headers)) {
        yield* response;
        return;
      }
      await this.interpret(response);
      throw this.unexpected(response);
    } catch (error) {
      throw this.failure(error, signal);
    }
  }

  /** A stored file, from this server whichever host its URL names. A proxy's sign-in page is no attachment. */
  downloadFile(url: string, signal?: AbortSignal): AsyncGenerator<Uint8Array> {
    return this.download(storedFilePath(url) ?? '/files/', (headers) => 'content-disposition' in headers, signal);
  }

  /** Returns the part that names the upload. It takes as long as it needs, while its bytes keep going out. */
  async upload(
    path: string,
    { filename, mediaType, blob }: OpenedFile,
    { headers, signal }: { headers?: Record<string, string>; signal?: AbortSignal } = {},
  ): Promise<UploadedPart> {
    if (!/^[ -~]+$/.test(mediaType))
      throw new RestanteError('INVALID_FILE', 'The media type is not one line of ASCII.');
    const named = `${path}?filename=${encodeURIComponent(filename.toWellFormed())}`;
    const { body } = await this.send<{ part: UploadedPart }>(named, {
      method: 'POST',
      headers: { ...this.#headers, ...headers, 'content-type': mediaType },
      body: blob,
      signal,
      silenceSeconds: TIMEOUT_WITH_FILES_SECONDS,
    });
    return body.part;
  }

  private async send<T>(path: string, call: HttpCall): Promise<Answer<T>> {
    try {
      call.signal?.throwIfAborted();
      const response = await request(this.url + path, call);
      return { body: (await this.interpret(response)) as T, headers: response.headers };
    } catch (error) {
      throw this.failure(error, call.signal);
    }
  }

  private failure(error: unknown, signal: AbortSignal | undefined): unknown {
    if (error instanceof RestanteError) return error;
    return signal?.aborted ? signal.reason : unreachable(this.url, error);
  }

  private async interpret(response: IncomingMessage): Promise<unknown> {
    const { statusCode: status, headers } = response;
    const content = await text(response);
    const isJson = /^application\/(.+\+)?json/.test(headers['content-type'] ?? '');
    const body = (isJson ? parseJson(content) : undefined) as ErrorBody | undefined;
    if (body?.error?.code !== undefined) {
      const { code, message = '', details, data } = body.error;
      const facts = typeof code === 'number' ? (data ?? details) : undefined;
      const reason = Array.isArray(facts)
        ? (facts as { reason?: string }[]).find((fact) => fact.reason)?.reason
        : undefined;
      const retryAfterSeconds = readRetryAfter(headers['retry-after']);
      throw new RestanteError(reason ?? String(code), message, { status, details, retryAfterSeconds });
    }
    if (status === 204 || (isOk(response) && body !== undefined)) return body;
    if (status === 413) throw tooLarge(`The proxy at ${this.url} refuses a request of this size.`);
    throw this.unexpected(response);
  }

  private unexpected({ statusCode: status = 0, headers }: IncomingMessage): RestanteError {
    const message = `${this.url} answered HTTP ${status}, and not as a Restante server does.`;
    const retryAfterSeconds = readRetryAfter(headers['retry-after']);
    return new RestanteError('UNEXPECTED_RESPONSE', message, { status, retryAfterSeconds });
  }
}

const isOk = ({ statusCode = 0 }: IncomingMessage) => statusCode >= 200 && statusCode < 300;

function tooLarge(message: string): RestanteError {
  return new RestanteError('REQUEST_TOO_LARGE', message, { status: 413 });
}

function parseJson(content: string): unknown {
  try {
    return JSON.parse(content);
  } catch {
    return undefined;
  }
}
