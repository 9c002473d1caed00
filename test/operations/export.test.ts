import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { readArchive } from '#archive';
import { TABLES } from '#database';
import { failure, POSTGRES_URL, startReceiver, times, until, useServer } from '../support/index.js';
import { exportTo, tableNames, tablesIn, useScratch } from './support.js';

const server = useServer();
const scratch = useScratch();
const spool = () => join(server.storage.dataDir, 'export-spool');
let agent, member;

// More than the sockets between here and the database can hold.
beforeAll(async () => {
  [agent, member] = [await server.agent(), await server.member()];
  await times(24, () => agent.send(member));
  for (const item of await agent.lease({ max: 100 })) await agent.reply(item, 'x'.repeat(900_000));
});

/** An export whose reader has taken nothing yet. */
async function stalledExport() {
  const request = get(`${server.url}/api/v1/export`, { headers: { authorization: `Bearer ${server.adminToken}` } });
  const [response] = await once(request, 'response');
  response.on('error', () => undefined);
  expect(response.statusCode).toBe(200);
  return response;
}

async function clearedUp() {
  if (!POSTGRES_URL) return !existsSync(spool());
  // Once the server runs, only an export reads that table.
  const open = `SELECT FROM pg_locks WHERE relation = 'migrations'::regclass
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`;
  return (await server.sql(open)).length === 0;
}

test('only the administrator may export, and a refusal leaves no file', async () => {
  const owner = await server.member('owner');
  expect(failure(await server.as(undefined, 'GET', '/export'))).toEqual([401, 'MISSING_TOKEN']);
  const refused = await exportTo(server, scratch.path(), owner.token);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('FORBIDDEN') });
  expect(readdirSync(scratch.directory)).toEqual([]);
});

test('a slow reader holds up no write, and gets the moment at which it began', async () => {
  const response = await stalledExport();
  const later = await agent.send(member, 'sent during the export');
  await agent.reply(await agent.next());
  expect(failure(await server.admin('GET', '/export'))).toEqual([409, 'EXPORT_RUNNING']);
  expect(await clearedUp()).toBe(false);
  if (!POSTGRES_URL) expect(statSync(spool()).mode & 0o777).toBe(0o700);

  const exported = await text(response);
  const { rows } = await readArchive([Buffer.from(exported)]);
  const tables = tablesIn(exported);
  expect(Object.values(tables).flat()).toHaveLength(rows);
  expect(tables.tasks).toHaveLength(24);
  expect(exported.includes(later.id)).toBe(false);
  await until(clearedUp);
});

test('an export under load is consistent, and has all that was accepted before it', async () => {
  const busy = await server.agent();
  const before = await times(20, () => busy.send(member));
  let exporting = true;
  const load = times(4, async () => {
    while (exporting) await busy.send(member).then(async () => busy.reply(await busy.next()));
  });
  const { stdout } = await exportTo(server, '-').finally(() => (exporting = false));
  await load;

  const { tasks, task_events: events, inbox_items: items } = tablesIn(stdout);
  const ids = (rows) => [...new Set(rows.map((row) => row.task_id ?? row.id))].sort();
  expect(ids(tasks)).toEqual(expect.arrayContaining(ids(before)));
  expect(ids(items)).toEqual(ids(tasks));
  expect(events).toHaveLength(tasks.reduce((sum, task) => sum + Number(task.last_seq), 0));
});

test("an export has each of Restante's tables, and nothing of another program in its schema", async () => {
  const ours = await tableNames(server.storage.connection);
  expect(TABLES.toSorted()).toEqual(ours.sort());
  await server.sql(
    `CREATE TABLE their_table (id serial, secret text); INSERT INTO their_table (secret) VALUES ('theirs')`,
  );
  const { stdout } = await exportTo(server, '-');
  expect(stdout.includes('their')).toBe(false);
  expect((await readArchive([Buffer.from(stdout)])).sequences).toHaveProperty('inbox_items_position_seq');
});

test('a reader that leaves is cleared up after', async () => {
  (await stalledExport()).destroy();
  await until(clearedUp);
});

test('a download that breaks off fails, and keeps the earlier file', async () => {
  const whole = (await exportTo(server, '-')).stdout;
  const proxy = await startReceiver((_request, response) =>
    response.writeHead(200, { 'content-type': 'application/x-ndjson' }).end(whole.slice(0, 5000)),
  );
  scratch.afterwards(() => proxy.close());
  const folder = scratch.path();
  mkdirSync(folder);
  writeFileSync(join(folder, 'backup'), 'yesterday');

  const result = await exportTo({ url: proxy.url }, join(folder, 'backup'), 'any');
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining('cut off') });
  expect(readdirSync(folder)).toEqual(['backup']);
  expect(readFileSync(join(folder, 'backup'), 'utf8')).toBe('yesterday');
});

test.each(['SIGTERM', 'SIGKILL'])('after %s during an export, no copy stays behind', async (signal) => {
  const response = await stalledExport();
  await server.stop(signal);
  if (signal === 'SIGTERM') expect(existsSync(spool())).toBe(false);
  await expect(readArchive(response)).rejects.toThrow();
  await server.start();
  await until(clearedUp);
});
