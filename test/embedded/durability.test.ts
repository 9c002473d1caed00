import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import {
  connect,
  DataDirectoryInUseError,
  disconnectAll,
  newDirectory,
  removeDirectories,
  startEmbeddedDatabase,
  startHost,
  until,
  valueOf,
} from './support.js';

// One database serves every test, under a path too long for a socket.
const directory = newDirectory(`rst-${'long name '.repeat(15)}`);
const countRows = (client, table) => valueOf(client, `SELECT count(*)::int FROM ${table}`);

async function startAndConnect(env) {
  const host = startHost(directory, env);
  const report = await host.next();
  expect(report).toHaveProperty('connection');
  return { host, connection: report.connection, client: await connect(report.connection) };
}

afterEach(disconnectAll);
afterAll(removeDirectories);

test('a first start that is killed half way is made again', async () => {
  const files = join(directory, 'database');
  const killed = startHost(directory);
  await until(() => existsSync(files) && readdirSync(files).length > 0);
  await killed.kill();
  expect(existsSync(`${files}.incomplete`)).toBe(true);
  // Wherever the kill fell, leave the worst case: it looks like a database and is none.
  writeFileSync(join(files, 'PG_VERSION'), '19\n');
  rmSync(join(files, 'global'), { recursive: true, force: true });

  const { client } = await startAndConnect();
  expect(await valueOf(client, 'SELECT 1')).toBe(1);
  expect(existsSync(`${files}.incomplete`)).toBe(false);
});

test('each commit is synced, and survives kill -9, which ends the engine too', async () => {
  const SYNC_LOG = join(newDirectory(), 'syncs');
  writeFileSync(SYNC_LOG, '');
  const { host, client, connection } = await startAndConnect({ SYNC_LOG });
  await client.query('CREATE TABLE kept (n int)');
  for (let n = 0; n < 50; n++) {
    const syncsBefore = statSync(SYNC_LOG).size;
    await client.query('INSERT INTO kept VALUES ($1)', [n]);
    expect(statSync(SYNC_LOG).size).toBeGreaterThan(syncsBefore);
  }
  await client.query('BEGIN; INSERT INTO kept VALUES (-1)');
  await host.kill();
  await expect(connect(connection)).rejects.toMatchObject({ code: 'ECONNREFUSED' });

  writeFileSync(join(directory, 'database', 'postmaster.pid'), '');
  expect(await countRows((await startAndConnect()).client, 'kept')).toBe(50);
  expect(lstatSync(connection.host, { throwIfNoEntry: false })).toBeUndefined();
});

test('of six starts at once on a killed owner’s directory, one wins', async () => {
  const reports = await Promise.all(Array.from({ length: 6 }, () => startHost(directory).next()));
  expect(reports.map(({ refused }) => refused ?? 'started').sort()).toEqual([
    ...Array(5).fill('DataDirectoryInUseError'),
    'started',
  ]);
});

const { EDQUOT, EIO } = constants.errno;
const unnamed = (number) => ({ errno: -number, code: `Unknown system error -${number}` });

test.each([
  ['a broken disk', { errno: -EIO, code: 'EIO' }, 'I/O error'],
  ['a quota, which Node has no name for', unnamed(EDQUOT), 'Quota exceeded'],
  ['an error that nobody has a name for', unnamed(4000), 'I/O error'],
])('a sync that fails with %s is never reported as a commit, and ends the engine', async (_, error, cause) => {
  const BROKEN_DISK = join(newDirectory(), 'broken');
  const { host, client } = await startAndConnect({ BROKEN_DISK });
  await client.query('CREATE TABLE IF NOT EXISTS lost (n int)');
  writeFileSync(`${BROKEN_DISK}.new`, JSON.stringify(error));
  renameSync(`${BROKEN_DISK}.new`, BROKEN_DISK);
  await expect(client.query('INSERT INTO lost VALUES (1)')).rejects.toThrow();
  expect((await host.next()).crashed).toMatch(new RegExp(`^The embedded database stopped: could not fsync.*${cause}`));
});

test('the lock knows nothing of process IDs: it holds against its own process, and stop frees it', async () => {
  const first = await startEmbeddedDatabase(directory);
  await expect(startEmbeddedDatabase(directory)).rejects.toBeInstanceOf(DataDirectoryInUseError);
  await (
    await connect(first.connection)
  ).query('CREATE TABLE stopped (n int); COMMIT; BEGIN; INSERT INTO stopped VALUES (1)');
  await Promise.all([first.stop(), first.stop()]);

  const second = await startEmbeddedDatabase(directory);
  expect(await countRows(await connect(second.connection), 'stopped')).toBe(0);
  await second.stop();
  expect(await Promise.race([first.crashed, second.crashed, 'no crash'])).toBe('no crash');
});

test('the calling thread stays free while the engine computes', async () => {
  const database = await startEmbeddedDatabase(directory);
  const client = await connect(database.connection);
  const before = performance.eventLoopUtilization();
  await client.query('SELECT count(*) FROM (SELECT generate_series(1, 10000000)) numbers');
  const { idle, active } = performance.eventLoopUtilization(before);
  await database.stop();
  expect(idle).toBeGreaterThan(active);
});

test('files that are not a database are left alone, and the start says so', async () => {
  const other = newDirectory();
  mkdirSync(join(other, 'database'));
  writeFileSync(join(other, 'database', 'notes.txt'), 'mine');
  await expect(startEmbeddedDatabase(other)).rejects.toThrow('is not a database');
  expect(readdirSync(join(other, 'database'))).toEqual(['notes.txt']);

  writeFileSync(join(other, 'database', 'PG_VERSION'), '12\n');
  await expect(startEmbeddedDatabase(other)).rejects.toThrow(/cannot be opened: .*postgresql.conf/);
});
