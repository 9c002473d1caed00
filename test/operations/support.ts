import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { askKeeper } from '../support/ask-keeper.js';
import { call, newStorage, NODE_FLAGS, POSTGRES_URL, runSql, startServer, uniqueName } from '../support/index.js';

const ENTRY = fileURLToPath(new URL('../../dist/apps/cli/src/main.js', import.meta.url));

/** Runs the built command to its end, with no settings but these. */
export async function restante(args, env) {
  const child = spawn(process.execPath, [...NODE_FLAGS, ENTRY, ...args], {
    env,
    cwd: tmpdir(),
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const exited = new Promise((resolve) => child.once('close', resolve));
  const [stdout, stderr, code] = await Promise.all([text(child.stdout), text(child.stderr), exited]);
  return { code, stdout, stderr };
}

export function exportTo(server, file, token = server.adminToken) {
  return restante(['export', file], { RESTANTE_URL: server.url, RESTANTE_TOKEN: token });
}

/** Files, databases and servers that are removed when the test file ends. */
export function useScratch() {
  const directory = mkdtempSync(join(tmpdir(), 'restante-scratch-'));
  const removals = [];
  afterAll(async () => {
    for (const remove of removals.toReversed()) await remove();
    rmSync(directory, { recursive: true, force: true });
  });
  return {
    directory,
    path: (name = uniqueName('file')) => join(directory, name),
    afterwards: (remove) => removals.push(remove),
    async storage(options?) {
      const storage = await newStorage(options);
      removals.push(() => storage.remove());
      return storage;
    },
    /** The same, but an embedded database is there already, without tables. That saves seconds. */
    async emptyDatabase() {
      return this.storage({ template: POSTGRES_URL ? undefined : await askKeeper('/blank', {}) });
    },
    async server(options?) {
      const server = await startServer(options);
      removals.push(() => server.close());
      return server;
    },
  };
}

/** The export with its lines edited, and a checksum that fits them. */
export function rewritten(exported, edit) {
  const body = `${edit(exported.trimEnd().split('\n').slice(0, -1)).join('\n')}\n`;
  return `${body}${JSON.stringify({ sha256: createHash('sha256').update(body).digest('hex') })}\n`;
}

export function withHeader(exported, fields) {
  return rewritten(exported, ([header, ...rest]) => [JSON.stringify({ ...JSON.parse(header), ...fields }), ...rest]);
}

/** Each table's rows, as objects of texts. */
export function tablesIn(exported) {
  const tables = {};
  let current;
  for (const line of exported.trimEnd().split('\n').slice(1, -1)) {
    const value = JSON.parse(line);
    if (!Array.isArray(value)) current = value;
    else (tables[current.table] ??= []).push(Object.fromEntries(current.columns.map((name, at) => [name, value[at]])));
  }
  return tables;
}

export async function tableNames(connection) {
  const rows = await runSql(connection, `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
  return rows.map((row) => row.tablename);
}

export function logLines(server) {
  const whole = server.output.split('\n').slice(0, -1);
  return whole.filter((line) => line.startsWith('{')).map((line) => JSON.parse(line));
}

/** A scrape, as each series' value under its name and labels. */
export async function scrape(server, token = server.adminToken) {
  const { status, text: body } = await call('GET', `${server.url}/metrics`, { token });
  if (status !== 200) throw new Error(`The scrape failed with ${status}: ${body}`);
  const samples = body.split('\n').filter((line) => line !== '' && !line.startsWith('#'));
  return new Map(samples.map((line) => [line.slice(0, line.lastIndexOf(' ')), Number(line.split(' ').at(-1))]));
}
