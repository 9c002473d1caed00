import { setTimeout as delay } from 'node:timers/promises';
import { Pool } from 'undici';

/** A call that is silent for this long has hung. One that waits for an answer sends spaces. */
export const HANG_MS = 60_000;

const isBytes = (body) => body === undefined || Buffer.isBuffer(body);

/** Calls the servers in turn, as a load balancer without sticky routing would. Not by `fetch`, which costs more than they do. */
export class Line {
  #calls = 0;
  #pools;

  constructor(urls, note, closing = new AbortController().signal) {
    Object.assign(this, { note, closing });
    this.#pools = urls.map((url) => new Pool(url, { headersTimeout: HANG_MS, bodyTimeout: HANG_MS }));
  }

  /** Catches the end of calls that were still being repeated when the stage closed. */
  unlessClosing = (error) => {
    if (!this.closing.aborted) throw error;
  };

  /**
   * A POST, or without a body a GET. Undefined when the outcome is unknown: no answer came, a 408 or a 503. `onCut` hears of a
   * connection that broke in mid-call.
   */
  async once(path, token, body, { headers, onCut } = {}) {
    this.closing.throwIfAborted();
    const startedAt = Date.now();
    try {
      const response = await this.#pools[this.#calls++ % this.#pools.length].request({
        path,
        method: body === undefined ? 'GET' : 'POST',
        headers: { 'content-type': 'application/json', authorization: token && `Bearer ${token}`, ...headers },
        body: isBytes(body) ? body : JSON.stringify(body),
      });
      const [status, bytes] = [response.statusCode, Buffer.from(await response.body.arrayBuffer())];
      const isJson = response.headers['content-type']?.includes('json');
      // A server that stood still can take a request for one that stalled, and answers 408.
      if (status === 408 || status > 500) return undefined;
      if (status === 500 || (status >= 400 && !isJson)) {
        this.note({ event: 'broke', what: `${path} answered ${status}` });
        return undefined;
      }
      return { status, bytes, body: isJson ? JSON.parse(bytes) : undefined, startedAt };
    } catch (error) {
      if (/^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH)$/.test(error.code)) onCut?.();
      else if (error.syscall !== 'connect') this.note({ event: 'broke', what: `${path}: ${error.message}` });
      return undefined;
    }
  }

  /** Repeats the same call until it is answered. */
  async insist(...call) {
    for (let failures = 0; ; failures++) {
      const response = await this.once(...call);
      if (response) return response;
      if (failures > 0) await delay(Math.min(100 * 2 ** failures, 2000) * (0.5 + Math.random()));
    }
  }
}
