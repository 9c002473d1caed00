import { removeScratchDirectories, runCli } from '../cli/support/programs.js';
import { failure, ok, until, useSharedServer } from '../support/index.js';
import { exchange, invocable, overRest } from './support.js';

const server = useSharedServer();
afterAll(removeScratchDirectories);

test('a new key may do nothing, is shown once and is stored as a hash', async () => {
  const { key, ...made } = await ok(server.admin('POST', '/workspaces/main/api-keys', { name: ' Shop ' }));
  expect(key).toMatch(/^rst_/);
  expect(made).toMatchObject({
    name: 'Shop',
    tier: 1,
    scopes: [],
    agents: [],
    ratePerMinute: 60,
    dailyBudget: 100,
    continuity: 'none',
  });
  expect(await ok(server.admin('GET', `/api-keys/${made.id}`))).toEqual(made);
  const stored = [await server.sql('SELECT * FROM api_keys'), await server.sql('SELECT * FROM audit_entries')];
  expect(JSON.stringify([stored, server.output])).not.toContain(key);
});

test('fields are read as people type them, or refused by name', async () => {
  const key = await (await invocable(server)).key({ agents: '*' });
  expect(key.agents).toEqual(['*']);
  expect(await key.set({ agents: [' @Billing'], continuity: 'Key', scopes: ['Agents:Invoke '] })).toMatchObject({
    agents: ['billing'],
    scopes: ['agents:invoke'],
    continuity: 'key',
  });
  for (const fields of [
    { tier: 4 },
    { scopes: 'agents:invoke' },
    { agents: ['a b'] },
    { dailyBudget: -1 },
    { hash: 'x' },
  ]) {
    const { status, body } = await server.admin('PATCH', key.path, fields);
    expect([status, body.error.details[0].field]).toEqual([400, Object.keys(fields)[0]]);
  }
});

test("only the workspace's operators reach a key", async () => {
  const { agent, slug, key: newKey } = await invocable(server);
  const key = await newKey();
  const [member, stranger] = [await server.member('member', slug), await server.member('owner')];
  for (const [method, path, body] of [
    ['GET', `/workspaces/${slug}/api-keys`],
    ['POST', `/workspaces/${slug}/api-keys`, { name: 'x' }],
    ['GET', `/workspaces/${slug}/invoke-usage`],
    ['GET', key.path],
    ['PATCH', key.path, { continuity: 'key' }],
    ['GET', `${key.path}/usage`],
    ['GET', `${key.path}/memory`],
    ['DELETE', `${key.path}/memory`],
    ['DELETE', key.path],
    ['DELETE', `/tokens/${key.id}`],
  ]) {
    const statuses = await Promise.all(
      [member, agent, stranger].map((who) => server.as(who.token, method, path, body)),
    );
    expect([path, ...statuses.map((answer) => answer.status)]).toEqual([path, 403, 403, 404]);
  }
  await ok(server.as((await server.member('operator', slug)).token, 'DELETE', `/tokens/${key.id}`));
  expect(failure(await server.admin('PATCH', key.path, { tier: 3 }))).toEqual([409, 'KEY_REVOKED']);
  const actions = await server.sql(
    'SELECT action FROM audit_entries a JOIN workspaces w ON w.id = a.workspace_id WHERE slug = $1 AND action LIKE $2 ORDER BY a.id',
    [slug, 'key.%'],
  );
  expect(actions.map((entry) => entry.action)).toEqual(['key.create', 'key.revoke']);
});

test('use is counted by day and outlives a revocation, and lists come in pages', async () => {
  const { agent, slug, key: newKey } = await invocable(server);
  const keys = [await newKey(), await newKey(), await newKey()];
  for (const key of [keys[0], keys[0], keys[1]]) await exchange(agent, overRest(server, key, agent));
  await server.sql('UPDATE api_key_usage SET day = day - 1 WHERE key_id = $1', [keys[1].id]);
  const list = (query) => ok(server.admin('GET', `/workspaces/${slug}/api-keys?${query}`));
  const first = await list('limit=2');
  const all = [...first.items, ...(await list(`cursor=${first.nextCursor}`)).items];
  expect(all.map(({ id, usedToday }) => [id, usedToday])).toEqual([
    [keys[2].id, 0],
    [keys[1].id, 0],
    [keys[0].id, 2],
  ]);

  await ok(server.admin('DELETE', keys[0].path));
  expect([(await list('')).items.length, (await list('revoked=true')).items[0].id]).toEqual([2, keys[0].id]);
  const lastDays = async (path) => (await ok(server.admin('GET', path))).days.slice(27).map((day) => day.invokes);
  expect(await lastDays(`/workspaces/${slug}/invoke-usage`)).toEqual([0, 1, 2]);
  expect(await lastDays(`${keys[1].path}/usage`)).toEqual([0, 1, 0]);
});

test('a key dies with its workspace', async () => {
  const { agent, slug, key: newKey } = await invocable(server);
  const key = await newKey();
  await ok(server.admin('DELETE', `/workspaces/${slug}`));
  expect((await overRest(server, key, agent)).reason).toBe('INVALID_API_KEY');
});

test('a key does not reach a new agent with the handle of a deleted one', async () => {
  const { agent, slug, key: newKey } = await invocable(server);
  const key = await newKey({ agents: [agent.handle, 'another'] });
  await ok(server.admin('DELETE', `/agents/${agent.handle}`));
  const successor = await server.agent({ handle: agent.handle, invocable: true }, slug);
  expect((await overRest(server, key, successor)).reason).toBe('AGENT_NOT_ALLOWED');
  expect((await ok(server.admin('GET', key.path))).agents).toEqual(['another']);
  await key.set({ agents: [agent.handle] });
  expect((await exchange(successor, overRest(server, key, successor))).answer).toBe('done');
});

describe('rotating', () => {
  const rotate = (key, body?) => server.admin('POST', `${key.path}/rotate`, body);
  /** An agent that does not exist is looked for only once the key has passed. */
  const works = async (key) => (await overRest(server, key, { handle: 'nobody' })).reason === 'AGENT_NOT_FOUND';

  test('gives a new secret, ends a call that waits on the old one, and keeps settings, usage and memory', async () => {
    const { agent, key: newKey } = await invocable(server);
    const key = await newKey({ continuity: 'key', dailyBudget: 7 });
    await exchange(agent, overRest(server, key, agent, 'before'));
    const waiting = overRest(server, key, agent);
    await agent.next();
    const rotated = await ok(rotate(key));
    expect(rotated).toMatchObject({ id: key.id, dailyBudget: 7, usedToday: 2, graceEndsAt: null });
    expect([(await waiting).reason, await works(key)]).toEqual(['INVALID_API_KEY', false]);
    const { item } = await exchange(agent, overRest(server, rotated, agent));
    expect(item.history[0].parts[0].text).toBe('before');
    expect(JSON.stringify(await server.sql('SELECT * FROM audit_entries'))).not.toContain(rotated.key);
  });

  test('keeps old secrets for their grace, which a later rotation can only shorten', async () => {
    const key = await (await invocable(server)).key();
    const second = await ok(rotate(key, { graceSeconds: 3600 }));
    const third = await ok(rotate(key, { graceSeconds: 7200 }));
    expect([await works(key), await works(second), await works(third)]).toEqual([true, true, true]);
    const [{ replaced_hashes: ends }] = await server.sql('SELECT replaced_hashes FROM api_keys WHERE id = $1', [
      key.id,
    ]);
    expect(Object.values(ends).sort()).toEqual([second.graceEndsAt, third.graceEndsAt]);

    const fourth = await ok(rotate(key, { graceSeconds: 1 }));
    await until(async () => !(await works(third)));
    expect([await works(key), await works(second), await works(fourth)]).toEqual([false, false, true]);
    await ok(rotate(key, { graceSeconds: 3600 }));
    await ok(server.admin('DELETE', key.path));
    expect([await works(fourth), failure(await rotate(key))]).toEqual([false, [409, 'KEY_REVOKED']]);
  });

  test('renews a key that has expired, also under a waiting call, without reviving its secret', async () => {
    const { agent, key: newKey } = await invocable(server);
    const key = await newKey({ expiresAt: '2999-01-01T00:00Z' });
    const waiting = overRest(server, key, agent);
    await agent.next();
    await key.set({ expiresAt: new Date(Date.now() + 3000) });
    expect((await waiting).body.error).toMatchObject({ code: 'INVALID_API_KEY', message: 'The API key has expired.' });
    expect((await rotate(key)).body.error.details[0].field).toBe('expiresAt');
    const renewed = await ok(rotate(key, { graceSeconds: 3600, expiresAt: null }));
    expect([await works(key), await works(renewed)]).toEqual([false, true]);
  });
});

test('the command line makes a key that works, and manages it', async () => {
  const { agent, slug } = await invocable(server);
  const env = { RESTANTE_URL: server.url, RESTANTE_TOKEN: (await server.member('operator', slug)).token };
  const run = async (...args) => (await runCli(['key', ...args], { env })).stdout;
  const key = { key: (await run('create', 'Shop', '--agents', agent.handle, '--continuity', 'key')).trim() };
  expect((await exchange(agent, overRest(server, key, agent, 'a question'))).answer).toBe('done');
  expect(await run('list')).toMatch(/Shop +\[.*\] +1 +100 /);
  expect(JSON.parse(await run('set', 'shop', '--daily-budget', '5', '--json'))).toMatchObject({ dailyBudget: 5 });
  expect(await run('memory', 'Shop')).toContain('a question');
  const rotated = { key: (await run('rotate', 'Shop', '--grace', '1h')).trim() };
  expect(rotated.key).not.toBe(key.key);
  for (const secret of [key, rotated])
    expect((await exchange(agent, overRest(server, secret, agent))).answer).toBe('done');
  await run('forget', 'Shop');
  expect(await run('memory', 'Shop')).toBe('');
  await run('revoke', JSON.parse(await run('show', 'Shop', '--json')).id);
  expect((await overRest(server, key, agent)).reason).toBe('INVALID_API_KEY');
});
