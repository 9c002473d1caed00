import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { TestAgent } from './agent.js';
import { askKeeper, KEEPER_URL } from './ask-keeper.js';
import { call, ok } from './http.js';
import { newStorage, POSTGRES_URL, runSql } from './storage.js';
import { until } from './until.js';

const COMMAND = [fileURLToPath(new URL('../../dist/apps/cli/src/main.js', import.meta.url)), 'serve'];

/** For a process that loads the server. Set under Jest only, by global-setup.js. */
export const NODE_FLAGS = process.env.TEST_NODE_FLAGS?.split(' ') ?? [];

export const uniqueName = (prefix) => `${prefix}-${randomBytes(4).toString('hex')}`;

/** The built server as a process of its own, on a real database. */
export class TestServer {
  url;
  adminToken;
  storage;
  env;
  role;
  child;
  exited;
  nodeFlags = NODE_FLAGS;
  #printed = '';
  #siblings = [];
  #ownsStorage = false;
  #errorsTaken = 0;

  /** Everything that it has printed, across restarts. */
  get output() {
    return this.#printed;
  }

  /**
   * `storage` is shared and left in place if given. Otherwise the database is new, and under Jest already migrated
   * unless `empty` is set. `embedded` holds even when the tests run on PostgreSQL.
   */
  async prepare({ env = {}, role = 'all', storage, embedded = !POSTGRES_URL, empty = !KEEPER_URL } = {}) {
    this.#ownsStorage = !storage;
    const template = storage || empty ? undefined : await askKeeper('/template', { embedded });
    this.storage = storage ?? (await newStorage({ embedded, template }));
    this.env = { PORT: '0', ...this.storage.env, ...env };
    this.role = role;
    return this;
  }

  /** Starts the process, on the same port if it has run before. Rejects with its output if it exits instead. */
  async start({ env = {}, role = this.role } = {}) {
    Object.assign(this.env, env);
    const child = this.spawn(role);
    const from = this.output.length;
    let closed = false;
    this.child = child;
    this.exited = new Promise((resolve) => child.once('close', resolve)).finally(() => (closed = true));
    for (const stream of [child.stdout, child.stderr])
      stream?.setEncoding('utf8').on('data', (text) => (this.#printed += text));

    const listening = () => /"url":"([^"]+)".*"msg":"Listening"/.exec(this.output.slice(from))?.[1];
    await until(() => closed || listening(), 'the server to start', 110_000);
    if (closed) throw new Error(`The server exited with ${child.exitCode}: ${this.output.slice(from)}`);
    this.url = listening();
    this.env.PORT = new URL(this.url).port;
    this.adminToken =
      this.env.RESTANTE_ADMIN_TOKEN ?? readFileSync(join(this.storage.dataDir, 'admin-token'), 'utf8').trim();
    return this;
  }

  command(role) {
    return [process.execPath, ...this.nodeFlags, ...COMMAND, '--role', role];
  }

  spawn(role, printTo = 'pipe') {
    const [program, ...args] = this.command(role);
    return spawn(program, args, {
      env: { PATH: process.env.PATH, ...this.env },
      stdio: ['ignore', printTo, printTo],
    });
  }

  /** Resolves with the exit code. */
  stop(signal = 'SIGTERM') {
    this.child?.kill(signal);
    return this.exited;
  }

  async crashAndRestart(options?) {
    await this.stop('SIGKILL');
    await this.start(options);
  }

  /** Another process on the same PostgreSQL, closed with this one. */
  async sibling({ role = 'all', env = {} } = {}) {
    const sibling = await new TestServer().prepare({
      role,
      storage: this.storage,
      env: { ...this.env, PORT: '0', ...env },
    });
    this.#siblings.push(sibling);
    return sibling.start();
  }

  async close() {
    await Promise.all([this.stop('SIGKILL'), ...this.#siblings.map((sibling) => sibling.close())]);
    if (this.#ownsStorage) await this.storage?.remove();
  }

  /** The errors that it has logged since this was last asked. */
  takeLoggedErrors() {
    const errors = this.output.split('\n').filter((line) => line.includes('"level":"error"'));
    return errors.slice(this.#errorsTaken, (this.#errorsTaken = errors.length));
  }

  /** For what no API can do, such as making rows older. */
  sql(text, values?) {
    return runSql(this.storage.connection, text, values);
  }

  /** Calls `/api/v1` with a token. */
  as(token, method, path, body?) {
    return call(method, `${this.url}/api/v1${path}`, { token, body });
  }

  /** Calls `/api/v1` as the administrator. */
  admin(method, path, body?) {
    return this.as(this.adminToken, method, path, body);
  }

  async workspace() {
    return (await ok(this.admin('POST', '/workspaces', { slug: uniqueName('team') }))).slug;
  }

  async agent(fields = {}, workspace = 'main') {
    const agent = await ok(
      this.admin('POST', `/workspaces/${workspace}/agents`, { handle: uniqueName('agent'), ...fields }),
    );
    return new TestAgent(this, await this.#withToken(`/agents/${agent.handle}`, agent));
  }

  async member(role = 'member', workspace = 'main') {
    const member = await this.invited(role, workspace);
    return this.#withToken(`/members/${member.id}`, member);
  }

  /** A member without a token, whose `inviteUrl` therefore works. */
  invited(role = 'member', workspace = 'main') {
    const email = `${uniqueName(role)}@example.com`;
    return ok(this.admin('POST', `/workspaces/${workspace}/members`, { email, role }));
  }

  async passwordLink({ id }) {
    return (await ok(this.admin('POST', `/members/${id}/password-link`))).url;
  }

  async guest(workspace = 'main') {
    const guest = await ok(this.admin('POST', `/workspaces/${workspace}/guests`, { handle: uniqueName('guest') }));
    return this.#withToken(`/guests/${guest.handle}`, { ...guest, guestOf: workspace });
  }

  async #withToken(path, holder) {
    const { id, token } = await ok(this.admin('POST', `${path}/tokens`, { name: 'test' }));
    return { ...holder, token, tokenId: id };
  }
}

/** A server that the caller closes. */
export async function startServer(options?) {
  const server = await new TestServer().prepare(options);
  return server.start().catch(async (error) => {
    await server.close();
    throw error;
  });
}
