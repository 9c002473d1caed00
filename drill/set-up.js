import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPostgres, startRedis, steadyPort } from '../scripts/support/services.js';
import { TestServer } from '../test/support/server.js';
import { handleItem } from './answer.js';
import { commandAnswerer, startModel } from './answerers.js';
import { forkedAgent } from './forked-agent.js';
import { Inbox } from './inbox.js';
import { notedIn } from './ledger.js';
import { Line } from './line.js';
import { operate } from './operator.js';
import { startDrillReceiver } from './receiver.js';
import { Supervised } from './supervised.js';

/** The attempts are so many since each lease that a fault cuts off costs one. */
export const AGENT_SETTINGS = { acceptedFileTypes: ['*/*'], hourlyLimit: null, leaseSeconds: 3, maxAttempts: 100 };
export const LOOPBACK = { RESTANTE_OUTBOUND_ALLOW: '127.0.0.1/32', RESTANTE_PUSH_ALLOW: '127.0.0.1/32' };

/** The processes and parties of one server (`redis`, `postgres` or `embedded`), on loopback and in a directory of its own. */
export class SetUp {
  servers = [];
  agents = [];
  libraryAgents = [];
  #entries = [];
  #closing = new AbortController();
  #closed;
  note = (entry) => this.#entries.push(entry);

  async open(kind, hourlyLimit) {
    this.scratch = await mkdtemp(join(tmpdir(), 'restante-drill-'));
    const storage = kind === 'embedded' ? this.#embedded() : await this.#onPostgres(kind === 'redis');
    let publicUrl;
    for (const role of kind === 'embedded' ? ['all'] : ['api', 'all', 'worker']) {
      const port = await steadyPort();
      publicUrl ??= `http://127.0.0.1:${port}`;
      const env = { ...LOOPBACK, PORT: String(port), RESTANTE_PUBLIC_URL: publicUrl };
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
    return Promise.all(this.#processes.map((process) => process.ready()));
  }

  sql(text, values) {
    return this.servers[0].subject.sql(text, values);
  }

  async ledger() {
    return [...this.#entries, ...(await notedIn(this.scratch))];
  }

  /** Ends every process that it started. */
  close() {
    return (this.#closed ??= this.#close());
  }

  async #close() {
    this.#closing.abort();
    this.receiver?.close();
    this.model?.close();
    await Promise.all(this.#processes.map((process) => process.close()));
    await Promise.allSettled([this.postgres?.stop(), this.redis?.stop()]);
    if (this.scratch) await rm(this.scratch, { recursive: true, force: true });
  }

  get #processes() {
    return [...this.servers, ...this.agents, ...this.libraryAgents];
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
    const agent = (settings) => server.agent({ ...AGENT_SETTINGS, whoCanWrite: 'anyone', ...settings });
    // These ignore some messages, whose tasks have to fail.
    const careless = (settings) => agent({ maxAttempts: 5, ...settings });
    this.parties = {
      member: await server.member(),
      guest: await server.guest(),
      desk: await agent(),
      library: await agent(),
      command: await agent(),
      hosted: await agent({ hosted: this.model.settings }),
      polling: await careless(),
      limited: await careless({ hourlyLimit }),
      guarded: await careless({ approveMessages: 'all', approveAnswers: 'all' }),
      hooked: await careless({ webhookUrl: `${this.receiver.url}/wake` }),
    };
    this.receiver.inbox = new Inbox(this.line, this.parties.hooked.token, handleItem);
  }

  async #startAgents(urls) {
    const { scratch, parties, note } = this;
    const forked = (name, script, settings) => new Supervised(name, forkedAgent(script, scratch, settings), note);
    const tokens = ['polling', 'limited', 'guarded', 'desk'].map((name) => parties[name].token);
    for (const name of ['the first agent', 'the second agent'])
      this.agents.push(forked(name, 'polling-agent.js', { urls, tokens }));
    const { token, leaseSeconds } = parties.library;
    for (const url of urls)
      this.libraryAgents.push(forked("the library's agent", 'library-agent.js', { url, token, leaseSeconds }));
    this.command = commandAnswerer(scratch, urls[0], parties.command.token);
    this.agents.push(new Supervised('the listener', this.command, note));
    await this.ready();
  }
}
