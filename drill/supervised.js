import { setTimeout as delay } from 'node:timers/promises';
import { until } from '../test/support/until.js';

/** Starts a process again whenever it ends, as systemd would. `subject` has `start()`, `child` and `exited`. */
export class Supervised {
  up = false;
  /** Whether the drill has done something that may end the process. */
  struck = false;
  #closing = false;
  #running;

  constructor(name, subject, note) {
    Object.assign(this, { name, subject });
    this.#running = this.#keepUp(note);
  }

  ready() {
    return until(() => this.up, `${this.name} to be up`, 180_000).catch((error) => {
      throw new Error(`${error.message}: ${this.lastFailure}`);
    });
  }

  async end(signal) {
    await this.ready();
    this.struck = true;
    this.up = false;
    this.subject.child.kill(signal);
    return this.subject.exited;
  }

  close() {
    this.#closing = true;
    this.subject.child?.kill('SIGKILL');
    return this.#running;
  }

  async #keepUp(note) {
    while (!this.#closing) {
      try {
        await this.subject.start();
      } catch (error) {
        // A server does not start while its database is down.
        this.lastFailure = error.message;
        await delay(250);
        continue;
      }
      Object.assign(this, { up: true, struck: false });
      const code = await this.subject.exited;
      this.up = false;
      if (this.struck || this.#closing) continue;
      const { child, output = '' } = this.subject;
      const how = child.signalCode ?? `code ${code}`;
      note({ event: 'broke', what: `${this.name} exited by itself with ${how}: ${output.slice(-3000)}` });
    }
  }
}
