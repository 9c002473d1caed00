import { steadyPort } from '../scripts/support/services.js';
import { ok } from '../test/support/http.js';
import { TestServer } from '../test/support/server.js';
import { checkPartners, countPartnersTraffic } from './check-partners.js';
import { dice } from './dice.js';
import { digestsIn, fileFor, inlinePart } from './files.js';
import { Inbox } from './inbox.js';
import { Line } from './line.js';
import { PATIENCE_SECONDS, runRounds, whileFalling } from './rounds.js';
import { AGENT_SETTINGS, LOOPBACK } from './set-up.js';
import { Supervised } from './supervised.js';
import { OPEN_WORK, textOf } from './tasks.js';
import { callAgent, VERSIONS } from './versions.js';

const LEFT_FOR_NEXT_KILL = 25;
const SIDES = ['the sending server', 'the answering server'];

/**
 * Two servers that share no secret. An agent of one writes to an agent of the other, is asked for a file, sends it, and
 * gets one back. The servers are killed meanwhile. `runRounds` says what its members are for.
 */
export class Partners {
  faults = Object.fromEntries(
    SIDES.map((name, side) => [`kill -9 of ${name}`, () => this.#sides[side].process.end('SIGKILL')]),
  );
  note = (entry) => this.#ledger.push(entry);
  #plan;
  #address;
  #sides = [];
  #ledger = [];
  #keys = [];
  #unfinished = new Set();
  #accepted = new Set();
  #closing = new AbortController();

  constructor(plan) {
    this.#plan = plan;
  }

  get started() {
    return this.#keys.length;
  }

  get unfinished() {
    return this.#unfinished.size;
  }

  async open() {
    const [here, there] = await Promise.all(SIDES.map((name, side) => this.#openSide(name, side)));
    const [sender, billing] = [await here.server.agent(AGENT_SETTINGS), await there.server.agent(AGENT_SETTINGS)];
    const { issuer } = await ok(here.server.admin('GET', '/workspaces/main'));
    const paired = await ok(there.server.admin('POST', `/agents/${billing.handle}/pair`, { guest: 'partner', issuer }));
    const remote = await here.server.agent({ ...AGENT_SETTINGS, remote: { url: paired.address, identity: true } });
    this.#address = { handle: remote.handle, token: sender.token };
    const poll = ({ line }, { token }, handle) => new Inbox(line, token, handle).pollInTurn().catch(line.unlessClosing);
    void poll(there, billing, (item, inbox) => this.#answer(item, inbox));
    void poll(here, sender, (item, inbox) => this.#hear(item, inbox));
  }

  async run(say) {
    const struck = await runRounds(this, this.#plan, dice(this.#plan.seed, 'partners'), say);
    for (const { server } of this.#sides)
      for (const what of server.takeLoggedErrors()) this.note({ event: 'broke', what });
    const ledger = this.#ledger;
    return {
      struck,
      accepted: this.#accepted.size,
      failed: await this.#total(`(SELECT count(*)::integer FROM tasks WHERE state ~ 'FAILED')`),
      traffic: countPartnersTraffic(ledger),
      broken: checkPartners({ keys: this.#keys, ledger, open: await this.openWork() }),
    };
  }

  start() {
    const key = `c${this.#keys.length}`;
    this.#keys.push(key);
    this.#unfinished.add(key);
    return this.#send({ messageId: key, parts: [{ text: `start ${key}` }] }).catch(this.#sides[0].line.unlessClosing);
  }

  ready() {
    return Promise.all(this.#sides.map(({ process }) => process.ready()));
  }

  /** Or else each kill would follow a start at once, and meet no conversation in its later steps. */
  async answering() {
    await this.ready();
    await whileFalling(() => this.unfinished, LEFT_FOR_NEXT_KILL, PATIENCE_SECONDS);
  }

  openWork() {
    return this.#total(OPEN_WORK);
  }

  async close() {
    this.#closing.abort();
    for (const { process, server } of this.#sides.splice(0)) await process.close().then(() => server.close());
  }

  async #openSide(name, side) {
    const port = await steadyPort();
    const server = await new TestServer().prepare({ embedded: true, env: { ...LOOPBACK, PORT: String(port) } });
    const line = new Line([`http://127.0.0.1:${port}`], this.note, this.#closing.signal);
    this.#sides[side] = { server, line, process: new Supervised(name, server, this.note) };
    await this.#sides[side].process.ready();
    return this.#sides[side];
  }

  async #send(message) {
    const params = VERSIONS['1.0'].sendParams(message, {});
    const { error } = await callAgent(this.#sides[0].line, this.#address, 'send', params);
    if (error) this.note({ event: 'broke', what: `${message.messageId} was refused: ${error.message}` });
    else this.#accepted.add(message.messageId);
  }

  #answer(item, inbox) {
    const { step, key } = this.#noteItem('arrived', item);
    if (step === 'start') return inbox.reply(item, { state: 'input-required', text: `question ${key}` });
    const text = `answer ${key}`;
    return inbox.reply(item, { text, way: 'uploaded', file: fileFor(text) });
  }

  async #hear(item, inbox) {
    const { step, key } = this.#noteItem('landed', item);
    if (step === 'question') {
      const text = `file ${key}`;
      await this.#send({ messageId: `${key}+`, taskId: item.taskId, parts: [{ text }, inlinePart(fileFor(text))] });
    }
    await inbox.act(item, 'ack');
    if (step === 'answer') this.#unfinished.delete(key);
  }

  #noteItem(event, { id, message }) {
    const text = textOf(message);
    const [step, key] = text.split(' ');
    this.note({ event, step, key, itemId: id, hasItsFile: digestsIn(message).join() === fileFor(text).digest });
    return { step, key };
  }

  async #total(count) {
    const counts = await Promise.all(this.#sides.map(({ server }) => server.sql(`SELECT ${count} AS count`)));
    return counts.reduce((sum, [{ count }]) => sum + count, 0);
  }
}
