import { closeSync, openSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { askKeeper } from './ask-keeper.js';
import { ok } from './http.js';
import { TestServer, uniqueName } from './server.js';

/** It may call the tests' own receivers, and believes their X-Forwarded-For. */
const SETTINGS = {
  RESTANTE_OUTBOUND_ALLOW: '127.0.0.1/32',
  RESTANTE_PUSH_ALLOW: '127.0.0.1/32',
  RESTANTE_TRUST_PROXY: 'loopback',
};

/** A server that the keeper runs for one Jest worker, whose test files borrow it in turn. */
export class SharedServer extends TestServer {
  nodeFlags = [];
  #borrowed = false;

  prepare({ storage }) {
    return super.prepare({ storage, env: SETTINGS });
  }

  /** A file, because a pipe would lead only to the keeper. */
  get #logFile() {
    return join(this.storage.dataDir, 'test.log');
  }

  /** What it has printed since it was last given back. */
  get output() {
    return readFileSync(this.#logFile, 'utf8');
  }

  spawn(role) {
    const log = openSync(this.#logFile, 'a');
    const child = super.spawn(role, log);
    closeSync(log);
    return child;
  }

  stop(signal?) {
    if (this.#borrowed) throw new Error('A test that stops its server needs one of its own, from useServer.');
    return super.stop(signal);
  }

  /** Takes the worker's server, with a new, empty workspace `main`. */
  async borrow() {
    Object.assign(this, await askKeeper('/shared-server', { worker: process.env.JEST_WORKER_ID }));
    this.#borrowed = true;
    await this.sql(`UPDATE workspaces SET slug = $1 WHERE slug = 'main'`, [uniqueName('earlier')]);
    await ok(this.admin('POST', '/workspaces', { slug: 'main' }));
  }

  /** Halts the work that the file left behind, and returns the errors that were logged meanwhile. */
  async giveBack() {
    if (!this.#borrowed) return [];
    this.#borrowed = false;
    await this.close();
    await this.sql('UPDATE workspaces SET paused = true WHERE NOT paused');
    await this.sql(`UPDATE deliveries SET enqueue_at = now() + interval '1 day' WHERE status = 'pending'`);
    const errors = this.takeLoggedErrors();
    truncateSync(this.#logFile);
    return errors;
  }
}
