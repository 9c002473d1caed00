import { randomUUID } from 'node:crypto';
import { ok } from './http.js';
import { until } from './until.js';
import { rpcBy } from './ways.js';

/** An A2A message from text, or from fields to lay over a valid one. */
export function message(content = 'hello', fields = {}) {
  const given = typeof content === 'string' ? { parts: [{ text: content }], ...fields } : content;
  return { messageId: randomUUID(), role: 'ROLE_USER', parts: [{ text: 'hello' }], ...given };
}

/** A JSON-RPC failure as `[HTTP status, code, reason]`. */
export function refusal({ status, body }) {
  return [status, body.error?.code, body.error?.data?.[0].reason];
}

/** A management or inbox failure as `[HTTP status, code]`. */
export function failure({ status, body }) {
  return [status, body?.error?.code];
}

/** An agent from both sides. A `caller` is anything with a `token`, or undefined for nobody. */
export class TestAgent {
  constructor(server, fields) {
    Object.assign(this, fields);
    Object.defineProperty(this, 'server', { value: server, writable: true });
  }

  /** The same agent through another process. */
  via(server) {
    return new TestAgent(server, { ...this });
  }

  get url() {
    return `${this.server.url}/a/${this.handle}`;
  }

  set(fields) {
    return ok(this.server.admin('PATCH', `/agents/${this.handle}`, fields));
  }

  /** Whether it has waited for an item, which it is then still doing if its inbox is empty. */
  async hasWaited() {
    return (await this.server.sql('SELECT FROM agent_presence WHERE agent_id = $1', [this.id])).length > 0;
  }

  rpc(caller, method, params, headers?) {
    return rpcBy(this.server.way, this, caller, method, params, headers);
  }

  trySend(caller, content?, fields?) {
    return this.rpc(caller, 'SendMessage', { message: message(content, fields) });
  }

  async send(caller, content?, fields?) {
    return (await ok(this.trySend(caller, content, fields))).result.task;
  }

  async task(caller, { id }, params?) {
    return (await ok(this.rpc(caller, 'GetTask', { id, ...params }))).result;
  }

  /** Waits for a state such as `COMPLETED`, and returns the task. */
  taskIn(caller, task, state) {
    const reached = async () => {
      const latest = await this.task(caller, task);
      return latest.status.state === `TASK_STATE_${state}` && latest;
    };
    return until(reached, `the task to be ${state}`);
  }

  async lease(body = {}) {
    return (await ok(this.server.as(this.token, 'POST', '/inbox/lease', body))).items;
  }

  /** Waits for one item. */
  async next(body = {}) {
    const [item] = await this.lease({ waitSeconds: 50, ...body });
    if (!item) throw new Error(`Nothing came for ${this.handle}.`);
    return item;
  }

  async look() {
    return (await ok(this.server.as(this.token, 'GET', '/inbox?limit=200'))).items;
  }

  /** `verb` is `reply`, `progress`, `ack` or `release`. */
  act(verb, { id, leaseToken }, body = {}) {
    return this.server.as(this.token, 'POST', `/inbox/${id}/${verb}`, { leaseToken, ...body });
  }

  reply(item, text = 'done', body = {}) {
    return ok(this.act('reply', item, { text, ...body }));
  }
}
