import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { readArchive } from '#archive';
import { MIGRATION_NAMES } from '#database';
import { CREDENTIALS, sendWith } from '../push/support.js';
import { ok, POSTGRES_URL, runSql, startReceiver, until, useServer } from '../support/index.js';
import { LOCAL_SERVICES } from '../support/model.js';
import { exportTo, restante, rewritten, tableNames, tablesIn, useScratch, withHeader } from './support.js';

const key = { RESTANTE_SECRET_KEY: 'k'.repeat(32) };
const server = useServer({ env: { ...key, RESTANTE_PUSH_ALLOW: '127.0.0.1/32' } });
const scratch = useScratch();
let exported, agent, member, task;

beforeAll(async () => {
  [agent, member] = [await server.agent(), await server.member()];
  task = await agent.send(member, 'héllo 🦊');
  exported = (await exportTo(server, '-')).stdout;
});

function importing(content, env, ...flags) {
  const file = scratch.path();
  writeFileSync(file, content);
  return restante(['import', file, ...flags], env);
}

const refusal = (words) => ({ code: 1, stdout: '', stderr: expect.stringMatching(`^error: .*${words}.*\n$`) });
const read = (content) => readArchive([Buffer.from(content)]);

describe('reading a file', () => {
  test('it is refused wherever it is cut', async () => {
    const bytes = Buffer.from(exported.trimEnd());
    for (let length = 0; length < bytes.length; length += 7) {
      const inHeader = length < exported.indexOf('\n');
      await expect(read(bytes.subarray(0, length))).rejects.toThrow(inHeader ? /empty|not a Restante/ : /cut off/);
    }
  });

  test.each([
    ['a changed value', (text) => text.replace('héllo', 'hello'), 'checksum does not match'],
    ['a missing row', (text) => text.replace(/^\[.*\n/m, ''), 'checksum does not match'],
    ['a broken line', (text) => text.replace('\n', '\nnonsense\n'), 'damaged at line 2'],
    ['two exports in one file', (text) => text + text, 'goes on after its checksum'],
    ['a compressed file', (text) => gzipSync(text), 'uncompressed UTF-8'],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le'), 'uncompressed UTF-8'],
    ['a newer layout', (text) => withHeader(text, { version: 2 }), 'newer Restante'],
  ])('%s is refused by name', (_what, change, words) => expect(read(change(exported))).rejects.toThrow(words));

  test('a byte-order mark, CRLF, blank lines and any chunking change nothing', async () => {
    const rowsOf = async (chunks) => {
      const rows = [];
      await readArchive(chunks, { onRows: (batch) => rows.push(...batch.rows) });
      return rows;
    };
    const saved = Buffer.from(`\ufeff${exported.replaceAll('\n', ' \r\n\r\n')}`);
    const rows = await rowsOf([...saved].map((byte) => Uint8Array.of(byte)));
    expect(rows).toEqual(await rowsOf([Buffer.from(exported)]));
    expect(rows.join()).toContain('héllo 🦊');
  });
});

test.each([
  ['a cut-off file', () => exported.slice(0, -100), key, 'cut off'],
  ['a newer release', () => withHeader(exported, { migrations: ['Later9999999999999'] }), key, 'newer Restante'],
  ['another secret key', () => exported, { RESTANTE_SECRET_KEY: 'x'.repeat(32) }, 'RESTANTE_SECRET_KEY'],
  ['no secret key', () => exported, {}, 'RESTANTE_SECRET_KEY'],
])('%s is refused before the data directory is made', async (_what, content, env, words) => {
  const dataDir = scratch.path();
  expect(await importing(content(), env, '--data-dir', dataDir)).toEqual(refusal(words));
  expect(existsSync(dataDir)).toBe(false);
});

test('a database that is in use is refused, and stays as it was', async () => {
  const env = { ...server.storage.env, ...key };
  expect(await importing(exported, env)).toEqual(refusal(POSTGRES_URL ? 'not empty' : 'is using the data directory'));
  await server.stop();
  expect(await importing(exported, env)).toEqual(refusal('not empty'));
  await server.start();
  expect(await agent.task(member, task)).toEqual(task);
});

test('a load that fails at its very end leaves the database empty, and fit for the next', async () => {
  const storage = await scratch.storage();
  const env = { ...storage.env, ...key };
  const withoutWorkspaces = rewritten(exported, (lines) => lines.filter((line) => !line.includes('"main","main"')));
  expect(await importing(withoutWorkspaces, env)).toEqual(refusal('foreign key'));
  if (POSTGRES_URL) expect(await tableNames(storage.connection)).toEqual([]);

  const shared = rewritten(exported, (lines) => [...lines, '{"table":"their_table","columns":["a"]}', '["1"]']);
  expect(await importing(shared, env)).toMatchObject({ code: 0, stderr: expect.stringContaining('their_table') });
});

test('a file of the first version is loaded into its own tables, which are then upgraded', async () => {
  const [first] = MIGRATION_NAMES;
  const { keyFingerprint } = await read(exported);
  const old = rewritten(withHeader(exported, { migrations: [first], sequences: {}, rows: 2 }), ([header]) => [
    header,
    '{"table":"server_facts","columns":["name","value"]}',
    JSON.stringify(['secret-key-fingerprint', keyFingerprint]),
    '{"table":"workspaces","columns":["slug","name"]}',
    '["old","From the first version"]',
  ]);
  const storage = await scratch.emptyDatabase();
  expect(await importing(old, { ...storage.env, ...key })).toMatchObject({ code: 0, stderr: '' });
  if (POSTGRES_URL) {
    expect(await runSql(storage.connection, 'SELECT FROM migrations')).toHaveLength(MIGRATION_NAMES.length);
  }
  const upgraded = await scratch.server({ storage, env: key });
  const [newAgent, newMember] = [await upgraded.agent({}, 'old'), await upgraded.member('member', 'old')];
  expect((await newAgent.trySend(newMember)).status).toBe(200);
});

test('--lost-key ties the data to a new key, and erases and names all that the old one encrypted', async () => {
  const service = await startReceiver((_request, response) => response.writeHead(401).end());
  scratch.afterwards(() => service.close());
  const endpoint = { baseUrl: service.url, model: 'any', apiKey: 'made-up' };
  const slug = await server.workspace();
  await ok(server.admin('PATCH', `/workspaces/${slug}`, { moderation: { blockedTerms: ['nightjar'], endpoint } }));
  const moderated = await server.agent({ whoCanWrite: 'anyone' }, slug);
  const [hosted, hooked] = [await server.agent({ hosted: endpoint }), await server.agent({ webhookUrl: service.url })];
  await ok(
    server.admin('POST', `/workspaces/${slug}/alert-channels`, { kind: 'slack', target: `${service.url}/hidden` }),
  );
  const remote = await server.agent({ remote: { url: service.url, token: 'made-up' } });
  const signingKeys = async (from) => (await ok(from.admin('GET', '/workspaces/main/signing-keys'))).items;
  const lostKeyIds = (await signingKeys(server)).map(({ id }) => id);
  const pushed = await sendWith(hooked, member, { url: service.url, ...CREDENTIALS });
  const file = (await exportTo(server, '-')).stdout;
  expect(file).not.toContain('/hidden');
  const { push_configs: configs, agents } = tablesIn(file);
  const waitingPush = JSON.stringify({ config: configs[0] });
  const columns = ['workspace_id', 'agent_id', 'kind', 'payload'];
  const row = [agents.find(({ id }) => id === hooked.id).workspace_id, hooked.id, 'push', waitingPush];
  const withPush = rewritten(file, (lines) => [
    ...lines,
    JSON.stringify({ table: 'deliveries', columns }),
    JSON.stringify(row),
  ]);

  const storage = await scratch.emptyDatabase();
  const { code, stderr } = await importing(withPush, storage.env, '--lost-key');
  expect(stderr).toContain('The key is new');
  expect([code, stderr.split('\n').slice(1, -1)]).toEqual([
    0,
    [
      `  the webhook of @${hooked.handle}`,
      `  the model key of @${hosted.handle}`,
      `  the secret of the remote agent @${remote.handle}`,
      `  the moderation key of ${slug}`,
      `  the alert channel of ${slug} to ${service.url}/…`,
      '  1 push config, which only its caller can set',
    ],
  ]);
  const restored = await scratch.server({ storage, env: LOCAL_SERVICES.env });
  const read = (path) => ok(restored.admin('GET', path));
  expect(await agent.via(restored).task(member, task)).toEqual(task);
  const after = (await exportTo(restored, '-')).stdout;
  expect(after).not.toMatch(/sealedApiKey|sealedToken|sealed_headers\\"/);
  expect(tablesIn(after).agents.filter((each) => each.sealed_webhook_secret !== null)).toEqual([]);
  expect((await read(`/workspaces/${slug}/alert-channels`)).items).toEqual([]);
  expect((await signingKeys(restored)).map(({ id }) => lostKeyIds.includes(id))).toEqual([false, false]);
  expect((await read(`/agents/${hooked.handle}`)).webhookUrl).toBeNull();
  expect(
    (await ok(hooked.via(restored).rpc(member, 'ListTaskPushNotificationConfigs', { taskId: pushed.id }))).result
      .configs,
  ).toEqual([]);
  expect((await read(`/workspaces/${slug}`)).moderation).toMatchObject({
    blockedTerms: ['nightjar'],
    endpoint: { baseUrl: service.url, hasApiKey: false },
  });

  // The services refuse a call without its key, so nothing passes unchecked and no mail is lost.
  expect((await moderated.via(restored).trySend(undefined)).status).toBe(503);
  await hosted.via(restored).send(member);
  expect(await until(async () => (await read(`/agents/${hosted.handle}/status`)).failing)).toMatchObject({
    reason: 'HTTP_401',
  });
  await remote.via(restored).send(member);
  await until(async () => (await read(`/agents/${remote.handle}/status`)).failing?.reason === 'NO_SECRET');
  expect(restored.takeLoggedErrors()).toEqual([]);
});

test('a database from a newer release is refused, untouched', async () => {
  await server.sql(`INSERT INTO migrations (timestamp, name) VALUES (9999999999999, 'Later9999999999999')`);
  // It would run the first migration again, if it ran any.
  await server.sql(`DELETE FROM migrations WHERE name LIKE 'Core%'`);
  await server.stop();
  await expect(server.start()).rejects.toThrow(/newer Restante \(migration Later9999999999999\)/);
  if (POSTGRES_URL) {
    expect(await runSql(server.storage.connection, `SELECT FROM migrations WHERE name LIKE 'Core%'`)).toEqual([]);
    return;
  }
  const version = `${server.storage.dataDir}/database/PG_VERSION`;
  writeFileSync(version, '99\n');
  await expect(server.start()).rejects.toThrow(/cannot be opened/);
  expect(readFileSync(version, 'utf8')).toBe('99\n');
});
