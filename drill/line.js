import { setTimeout as delay } from 'node:timers/promises';
import { call } from '../test/support/http.js';

const CALL_TIMEOUT_MS = 60_000;

/** Calls the servers in turn, as a load balancer without sticky routing would. */
export class Line {
  #calls = 0;

  constructor(urls, note, closing = new AbortController().signal) {
    Object.assign(this, { urls, note, closing });
  }

  /** Catches the end of calls that were still being repeated when the stage closed. */
  unlessClosing = (error) => {
    if (!this.closing.aborted) throw error;
  };

  /** Undefined when the outcome is unknown: no answer came, or a 503. */
  async once(path, token, body, method = 'POST') {
    this.closing.throwIfAborted();
    const url = this.urls[this.#calls++ % this.urls.length] + path;
    const signal = AbortSignal.timeout(CALL_TIMEOUT_MS);
    const response = await call(method, url, { token, body, signal, headers: { 'a2a-version': '1.0' } }).catch(() => {
      if (signal.aborted) this.note({ event: 'broke', what: `${path} hung` });
    });
    if (response?.status === 500) this.note({ event: 'broke', what: `${path} answered 500` });
    return response?.status < 500 ? response : undefined;
  }

  /** Repeats the same call until it is answered. */
  async insist(path, token, body, method) {
    for (let failures = 0; ; failures++) {
      const response = await this.once(path, token, body, method);
      if (response) return response;
      if (failures > 0) await delay(Math.min(100 * 2 ** failures, 2000) * (0.5 + Math.random()));
    }
  }
}
