import { hash } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { steadyPort } from '../scripts/support/services.js';
import { message } from '../test/support/agent.js';
import { ok } from '../test/support/http.js';
import { TestServer } from '../test/support/server.js';
import { times } from '../test/support/until.js';
import { checkPartners } from './check-partners.js';
import { dice } from './dice.js';
import { Line } from './line.js';
import { PATIENCE_SECONDS, whileFalling } from './run-stage.js';
import { LOOPBACK } from './stage.js';
import { Supervised } from './supervised.js';

/** Only a lease that a kill has cut off costs these an attempt. */
const SETTINGS = { acceptedFileTypes: ['*/*'], hourlyLimit: null, leaseSeconds: 3, maxAttempts: 100 };
const ROUND_MS = 2000;
const BINARY = 'application/octet-stream';

const fileOf = (name) => Buffer.alloc(20_000, hash('sha256', name, 'buffer'));
const inline = (name) => ({ raw: fileOf(name).toString('base64'), filename: 'file.bin', mediaType: BINARY });

/**
 * Two servers that share no secret. An agent of one writes to an agent of the other, is asked for a file, sends it, and
 * gets one back. The servers are killed in turn meanwhile.
 */
export class Partners {
  #sides = [];
  #ledger = [];
  #closing = new AbortController();
  #note = (entry) => this.#ledger.push(entry);

  async run({ seed, conversations, kills }, say) {
    const [here, there] = await Promise.all(
      ['the sending server', 'the answering server'].map((name) => this.#open(name)),
    );
    const [sender, billing] = [await here.server.agent(SETTINGS), await there.server.agent(SETTINGS)];
    const { issuer } = await ok(here.server.admin('GET', '/workspaces/main'));
    const paired = await ok(there.server.admin('POST', `/agents/${billing.handle}/pair`, { guest: 'partner', issuer }));
    const remote = await here.server.agent({ ...SETTINGS, remote: { url: paired.address, identity: true } });
    const send = async (messageId, fields) => {
      const params = { message: message({ messageId, ...fields }) };
      const { body } = await here.line.insist(`/a/${remote.handle}`, sender.token, {
        jsonrpc: '2.0',
        id: 1,
        method: 'SendMessage',
        params,
      });
      if (body.error) this.#note({ event: 'broke', what: `${messageId} was refused: ${body.error.message}` });
    };

    this.#answerAll(there, billing, async (item, act) => {
      const [step, key] = item.message.parts[0].text.split(' ');
      await this.#noteItem('arrived', item, step, key);
      if (step === 'start') return act('reply', { state: 'input-required', text: `question ${key}` });
      const part = await this.#upload(there, billing, item, fileOf(`answer ${key}`));
      if (part) await act('reply', { parts: [{ text: `answer ${key}` }, part] });
    });
    this.#answerAll(here, sender, async (item, act) => {
      const [step, key] = item.message.parts[0].text.split(' ');
      await this.#noteItem('landed', item, step, key);
      if (step === 'question')
        await send(`${key}+`, { taskId: item.taskId, parts: [{ text: `file ${key}` }, inline(`file ${key}`)] });
      await act('ack');
    });

    const fate = dice(seed, 'partners');
    const keys = [];
    const rounds = Math.max(kills, 1);
    for (let round = 0; round < rounds; round++) {
      const struck = round < kills ? this.#sides[(round + 1) % 2].process : undefined;
      const due = Math.ceil((conversations * (round + 1)) / rounds) - keys.length;
      const sent = times(due, async () => {
        const key = `c${keys.length}`;
        keys.push(key);
        await delay(fate.between(0, ROUND_MS));
        await send(key, { parts: [{ text: `start ${key}` }] });
      });
      await delay(fate.between(0.5, 1) * ROUND_MS);
      await struck?.end('SIGKILL');
      await Promise.all([sent, struck?.ready()]);
      say(`${round + 1}/${rounds} kill -9 of ${struck?.name ?? 'nothing'}: ${keys.length} conversations`);
    }

    await whileFalling(() => this.#openWork(), 0, PATIENCE_SECONDS);
    for (const { server } of this.#sides)
      for (const what of server.takeLoggedErrors()) this.#note({ event: 'broke', what });
    return checkPartners({ keys, ledger: this.#ledger, open: await this.#openWork() });
  }

  async close() {
    this.#closing.abort();
    for (const { process, server } of this.#sides.splice(0)) await process.close().then(() => server.close());
  }

  async #open(name) {
    const port = await steadyPort();
    const server = await new TestServer().prepare({ embedded: true, env: { ...LOOPBACK, PORT: String(port) } });
    const side = { server, process: new Supervised(name, server, this.#note) };
    this.#sides[name.includes('sending') ? 0 : 1] = side;
    await side.process.ready();
    return Object.assign(side, { line: new Line([server.url], this.#note, this.#closing.signal) });
  }

  #answerAll({ line }, { token }, handle) {
    const loop = async () => {
      for (;;) {
        const { body } = await line.insist('/api/v1/inbox/lease', token, { max: 20, waitSeconds: 10 });
        for (const item of body.items) {
          const act = (verb, fields) =>
            line.insist(`/api/v1/inbox/${item.id}/${verb}`, token, { leaseToken: item.leaseToken, ...fields });
          handle(item, act).catch(line.unlessClosing);
        }
      }
    };
    loop().catch(line.unlessClosing);
  }

  async #noteItem(event, { id, files = [] }, step, key) {
    const contents = await Promise.all(files.map(({ url }) => this.#download(url)));
    const hasItsFile = contents.length === 1 && contents[0].equals(fileOf(`${step} ${key}`));
    this.#note({ event, step, key, itemId: id, hasItsFile });
  }

  async #download(url) {
    for (; ; await delay(500, undefined, { signal: this.#closing.signal })) {
      const bytes = await fetch(url)
        .then((response) => response.status < 500 && response.arrayBuffer())
        .catch(() => undefined);
      if (bytes) return Buffer.from(bytes);
    }
  }

  /** Undefined if it broke. The item then comes again. */
  #upload({ server }, { token }, { id, leaseToken }, body) {
    const headers = { authorization: `Bearer ${token}`, 'restante-lease-token': leaseToken, 'content-type': BINARY };
    return fetch(`${server.url}/api/v1/inbox/${id}/files?filename=file.bin`, { method: 'POST', headers, body })
      .then(async (response) => (await response.json()).part)
      .catch(() => undefined);
  }

  async #openWork() {
    const counts = this.#sides.map(({ server }) =>
      server.sql(`SELECT ((SELECT count(*) FROM tasks WHERE state ~ 'SUBMITTED|WORKING|INPUT')
        + (SELECT count(*) FROM inbox_items WHERE state NOT IN ('done', 'dead')))::integer AS open`),
    );
    return (await Promise.all(counts)).reduce((sum, [{ open }]) => sum + open, 0);
  }
}
