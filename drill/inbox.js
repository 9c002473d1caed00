import { digestFiles, inlinePart, upload } from './files.js';

const FEW = 5;

/** One agent's side of the inbox API. `handle(item, inbox)` gets each item with its files digested, and `at`, when it came. */
export class Inbox {
  constructor(line, token, handle) {
    Object.assign(this, { line, token, handle });
  }

  async pollForever() {
    for (;;) await this.#lease(10);
  }

  /** Finishes each few items before it takes more. With no such bound, a slow machine lets every lease run out, for good. */
  async pollInTurn() {
    for (;;) await Promise.all(await this.#lease(10, FEW));
  }

  async empty() {
    while ((await this.#lease(0)).length > 0);
  }

  act({ id, leaseToken }, verb, body) {
    return this.line.insist(`/api/v1/inbox/${id}/${verb}`, this.token, { leaseToken, ...body });
  }

  /** Resolves with whether the server took it. */
  async reply(item, { state, text, way, file }) {
    const parts = [{ text }];
    if (way === 'inline') parts.push(inlinePart(file));
    if (way === 'uploaded') {
      const part = await upload(this.line, `/api/v1/inbox/${item.id}`, this.token, file, item.leaseToken);
      if (!part) return false;
      parts.push(part);
    }
    return (await this.act(item, 'reply', { state, parts })).status === 200;
  }

  /** Resolves with the work that it has begun, one promise for each item. */
  async #lease(waitSeconds, max = 20) {
    const { line } = this;
    const { status, body, bytes } = await line.insist('/api/v1/inbox/lease', this.token, { max, waitSeconds });
    if (status !== 200) line.note({ event: 'broke', what: `a lease answered ${status}: ${bytes}` });
    const at = Date.now();
    return (body?.items ?? []).map((item) =>
      digestFiles(line, [item.message])
        .then(() => this.handle({ ...item, at }, this))
        .catch(line.unlessClosing),
    );
  }
}
