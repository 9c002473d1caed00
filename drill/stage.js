import { fork } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPostgres, startRedis, steadyPort } from '../scripts/support/services.js';
import { TestServer } from '../test/support/server.js';
import { commandAnswerer, startModel } from './answerers.js';
import { Line } from './line.js';
import { operate } from './operator.js';
import { startDrillReceiver } from './receiver.js';
import { Supervised } from './supervised.js';

const AGENT_SETTINGS = { whoCanWrite: 'anyone', hourlyLimit: null, leaseSeconds: 3, maxAttempts: 5 };
export const LOOPBACK = { RESTANTE_OUTBOUND_ALLOW: '127.0.0.1/32', RESTANTE_PUSH_ALLOW: '127.0.0.1/32' };

/** One set-up (`redis`, `postgres` or `embedded`) with all its processes, on loopback and in a directory of its own. */
export class Stage {
  servers = [];
  agents = [];
  #entries = [];
  #closing = new AbortController();
  #closed;
  note = (entry) => this.#entries.push(entry);

  async open(setUp, hourlyLimit) {
    this.scratch = await mkdtemp(join(tmpdir(), 'restante-drill-'));
    const storage = setUp === 'embedded' ? this.#embedded() : await this.#onPostgres(setUp === 'redis');
    for (const role of setUp === 'embedded' ? ['all'] : ['api', 'all', 'worker']) {
      const env = { ...LOOPBACK, PORT: String(await steadyPort()) };
      const server = await new TestServer().prepare({ role, storage, env });
      this.servers.push(new Supervised(`the ${role} process`, server, this.note));
    }
    await this.ready();
    this.apis = this.servers.filter(({ subject }) => subject.role !== 'worker');
    const urls = this.apis.map(({ subject }) => subject.url);
    this.line = new Line(urls, this.note, this.#closing.signal);
    this.receiver = await startDrillReceiver(this.line);
    this.model = await startModel();
    await this.#addParties(hourlyLimit);
    await this.#startAgents(urls);
    operate(this.line, this.servers[0].subject.adminToken, this.parties.guarded.handle).catch(this.line.unlessClosing);
  }

  ready() {
    return Promise.all([...this.servers, ...this.agents].map((process) => process.ready()));
  }

  sql(text, values) {
    return this.servers[0].subject.sql(text, values);
  }

  async ledger() {
    // A line without its semicolon was cut off by a kill.
    const lines = (await readFile(this.#ledgerFile, 'utf8')).split('\n').filter((line) => line.endsWith(';'));
    return [...this.#entries, ...lines.map((line) => JSON.parse(line.slice(0, -1)))];
  }

  /** Ends every process that the stage started. */
  close() {
    return (this.#closed ??= this.#close());
  }

  async #close() {
    this.#closing.abort();
    this.receiver?.close();
    this.model?.close();
    await Promise.all([...this.servers, ...this.agents].map((process) => process.close()));
    await Promise.allSettled([this.postgres?.stop(), this.redis?.stop()]);
    if (this.scratch) await rm(this.scratch, { recursive: true, force: true });
  }

  get #ledgerFile() {
    return join(this.scratch, 'ledger');
  }

  #embedded() {
    const dataDir = join(this.scratch, 'data');
    const connection = { host: dataDir, port: 5432, user: 'postgres', database: 'postgres' };
    return { dataDir, connection, env: { RESTANTE_DATA_DIR: dataDir } };
  }

  async #onPostgres(withRedis) {
    this.postgres = await startPostgres(this.scratch);
    this.redis = withRedis ? await startRedis(this.scratch) : undefined;
    const env = {
      DATABASE_URL: this.postgres.url,
      REDIS_URL: this.redis?.url,
      RESTANTE_ADMIN_TOKEN: randomBytes(24).toString('hex'),
      RESTANTE_SECRET_KEY: randomBytes(24).toString('hex'),
    };
    return { connection: { connectionString: this.postgres.url }, env };
  }

  async #addParties(hourlyLimit) {
    const server = this.servers[0].subject;
    const agent = (settings) => server.agent({ ...AGENT_SETTINGS, ...settings });
    this.parties = {
      member: await server.member(),
      guest: await server.guest(),
      // Its answers must outlast any run of faults, since the ledger has to see each of them.
      desk: await agent({ maxAttempts: 100 }),
      polling: await agent(),
      limited: await agent({ hourlyLimit }),
      guarded: await agent({ approveMessages: 'all', approveAnswers: 'all' }),
      hooked: await agent({ webhookUrl: `${this.receiver.url}/wake` }),
      // Only a lease that a fault has cut off costs these an attempt.
      command: await agent({ maxAttempts: 100 }),
      hosted: await agent({ maxAttempts: 100, hosted: this.model.settings }),
    };
    this.receiver.agentToken = this.parties.hooked.token;
  }

  async #startAgents(urls) {
    await writeFile(this.#ledgerFile, '');
    const tokens = ['polling', 'limited', 'guarded', 'desk'].map((name) => this.parties[name].token);
    const env = { DRILL_AGENT: JSON.stringify({ urls, tokens, ledgerFile: this.#ledgerFile }) };
    for (const name of ['the first agent', 'the second agent']) {
      const agent = {
        async start() {
          this.child = fork(new URL('agent-process.js', import.meta.url), { env });
          this.exited = once(this.child, 'exit').then(([code]) => code);
          await Promise.race([once(this.child, 'message'), this.exited]);
        },
      };
      this.agents.push(new Supervised(name, agent, this.note));
    }
    this.command = commandAnswerer(this.scratch, urls[0], this.parties.command.token);
    this.agents.push(new Supervised('the listener', this.command, this.note));
    await this.ready();
  }
}
