import type { Socket } from 'node:net';
import { Agent, fetch } from 'undici';
import type { AllowList } from './addresses.js';
import { guardedConnector } from './guarded-connector.js';
import type { Proxies } from './proxies.js';

const MiB = 1024 * 1024;
const MAX_RESPONSE_BYTES = 16 * MiB;

/** An HTTP client for URLs that users supply. It follows no redirect. */
export class OutboundClient {
  private readonly agent: Agent;
  private readonly sockets = new Set<Socket>();

  constructor(allow: AllowList, proxies: Proxies = {}) {
    const connect = guardedConnector(allow, proxies);
    this.agent = new Agent({
      connect: (options, callback) => {
        connect(options, (...result) => {
          const [, socket] = result;
          if (socket) this.sockets.add(socket.once('close', () => this.sockets.delete(socket)));
          callback(...result);
        });
      },
    });
  }

  readonly fetch: typeof globalThis.fetch = (input, init) => this.fetchWithRoom(0, input, init);

  /** For a response that may also hold files, of so many bytes. */
  async fetchWithRoom(bytes: number, ...[input, init]: Parameters<typeof globalThis.fetch>): Promise<Response> {
    assertPlainHttp(new URL(input instanceof Request ? input.url : input));
    // Node's Request, Headers and FormData belong to its own copy of undici, so only plain values cross over.
    const request = new Request(input, init);
    const response = await fetch(request.url, {
      method: request.method,
      headers: [...request.headers],
      body: request.body && (await request.arrayBuffer()),
      signal: init?.signal ?? (input instanceof Request ? input.signal : null),
      redirect: 'manual',
      dispatcher: this.agent,
    });
    return new Response(response.body?.pipeThrough(sizeLimit(MAX_RESPONSE_BYTES + bytes)), {
      status: response.status,
      statusText: response.statusText,
      headers: [...response.headers],
    });
  }

  /** Aborts the requests still in flight: a receiver that never answers must not hold up a shutdown. */
  close(): Promise<void> {
    // The agent loses track of a request that was sent just as the last connection to its origin closed.
    for (const socket of this.sockets) socket.destroy();
    return this.agent.destroy();
  }
}

function assertPlainHttp(url: URL): void {
  if (url.protocol !== 'http:' && url.protocol !== 'https:') {
    throw new TypeError(`Only http and https URLs can be called, not ${url.protocol}`);
  }
  // The error that fetch raises for this would quote the password.
  if (url.username || url.password) throw new TypeError('A URL with a user name or password cannot be called');
}

/** Counts bytes after decompression, which undici's own `maxResponseSize` does not. */
function sizeLimit(most: number): TransformStream<Uint8Array, Uint8Array> {
  let received = 0;
  return new TransformStream({
    transform(chunk, controller) {
      received += chunk.byteLength;
      if (received > most) throw new RangeError(`The response is larger than ${Math.floor(most / MiB)} MiB`);
      controller.enqueue(chunk);
    },
  });
}
