import pg from 'pg';
import { parse } from 'yaml';
import { z } from 'zod';
import { LINK_MARK } from '#protocol';
import { removeScratchDirectories } from '../cli/support/programs.js';
import { call, describeOnPostgres, ok, uniqueName, useSharedServer } from '../support/index.js';
import { actions, checkout, faults } from './support.js';

const server = useSharedServer();
afterAll(removeScratchDirectories);

const MODEL = { baseUrl: 'http://127.0.0.1:9/v1', model: 'small' };
const SLACK = 'http://127.0.0.1:9/services/T000/B000/the-secret-part-of-it';
const IDENTITY = { issuer: 'http://127.0.0.1:9/issuer', subject: 'shop' };
const NOTHING = { changes: [], notes: [], secrets: [] };

let team, a, b, guest;
beforeEach(async () => {
  team = await checkout(server);
  [a, b, guest] = [uniqueName('a'), uniqueName('b'), uniqueName('guest')];
});

const agent = (handle) => ok(server.admin('GET', `/agents/${handle}`));
const hosted = (fields) => ({ agents: { [a]: { hosted: { ...MODEL, ...fields } } } });

const everything = () => ({
  workspace: team.slug,
  settings: { name: 'Support', maxHops: 4 },
  moderation: { blockedTerms: ['falcon'], endpoint: { ...MODEL, apiKey: { secret: 'sk-moderation' } } },
  guests: { [guest]: { identity: IDENTITY } },
  agents: {
    [a]: {
      description: 'Answers on invoices',
      skills: [{ id: 'refund', name: 'Refund', description: 'Pays back', tags: ['money'] }],
      whoCanWrite: 'listed',
      allowedHandles: [guest, b],
      acceptedFileTypes: ['image/*'],
      maxFileBytes: 1000,
      discoverable: true,
      hourlyLimit: null,
      streaming: false,
      webhookUrl: 'http://127.0.0.1:9/wake',
    },
    [b]: { invocable: true, hosted: { ...MODEL, maxOutputTokens: 50, apiKey: { secret: 'sk-hosted' } } },
  },
  keys: { 'shop.example': { agents: [b], dailyBudget: 5 } },
  alerts: [
    { kind: 'slack', target: { secret: SLACK } },
    { kind: 'webhook', target: 'http://127.0.0.1:9/alerts', patienceSeconds: 600 },
  ],
});

test('a file makes all that it lists, audited as the single calls are, and changes nothing the second time', async () => {
  const foreseen = await team.diff(everything());
  expect((await team.dump()).config.agents).toEqual({});
  const applied = await team.apply(everything());
  expect(foreseen).toEqual({ ...applied, secrets: [] });
  expect(applied.secrets.map(({ of }) => of)).toEqual(['agent', 'key', 'alert-channel']);
  expect(await agent(a)).toMatchObject(everything().agents[a]);
  expect(await team.list('api-keys')).toMatchObject([{ name: 'shop.example', tier: 2, scopes: ['agents:invoke'] }]);

  const log = await team.list('audit');
  const ours = log.slice(0, applied.changes.length + 1).reverse();
  expect(ours).toMatchObject([...applied.changes, { action: 'workspace.apply' }]);
  expect(new Set(ours.map(({ actor }) => actor.name))).toEqual(new Set([team.operator.email]));
  expect(JSON.stringify([log, applied.changes])).not.toMatch(/sk-|secret-part|whsec_|rst_/);

  const rows = () => server.sql('SELECT xmin::text FROM agents WHERE handle = ANY ($1) ORDER BY handle', [[a, b]]);
  const before = await rows();
  expect(await team.apply(everything(), true)).toEqual(NOTHING);
  expect([await rows(), await team.list('audit')]).toEqual([before, log]);
});

test('a dump is the file without its secrets, fits the schema, and differs in nothing', async () => {
  await team.apply(everything());
  const { config, yaml } = await team.dump();
  const marked = JSON.stringify(everything())
    .replace(/{"secret":"sk-\w+"}/g, '{"stored":true}')
    .replace(`{"secret":"${SLACK}"}`, '{"stored":"http://127.0.0.1:9/…f-it"}');
  expect(config).toEqual(JSON.parse(marked));
  expect(yaml).not.toMatch(/sk-|secret-part|whsec_|rst_/);
  expect(await team.diff(config, true)).toEqual(NOTHING);

  const schema = z.fromJSONSchema(await ok(call('GET', /\$schema=(\S+)/.exec(yaml)[1])));
  expect(schema.safeParse(config).error).toBeUndefined();
  for (const wrong of [{ agents: { [a]: { hourlyLimt: 1 } } }, hosted({ apiKey: 'sk-plain' })]) {
    expect(schema.safeParse(wrong).success).toBe(false);
  }
});

test.each(['1.1', '1.2'] as const)('a dump reads the same as YAML %s', async (version) => {
  await team.apply({
    moderation: { blockedTerms: ['no', '0o17', '1_000', '12:30', '2030-01-01'] },
    keys: { on: {}, '<<': {} },
  });
  const { config, yaml } = await team.dump();
  expect(parse(yaml, { version, merge: true })).toEqual(config);
});

test('every setting of the API is in the file, with the default that the server gives it', async () => {
  const { schemas } = (await ok(call('GET', `${server.url}/api/v1/openapi.json`))).components;
  const { properties: file } = await ok(call('GET', `${server.url}/api/v1/config-schema.json`));
  const key = await ok(server.admin('POST', `/workspaces/${team.slug}/api-keys`, { name: 'plain' }));
  const inMap = (section) => file[section].additionalProperties.anyOf[0];
  const sections = [
    [
      ['CreateAgent', 'UpdateAgent'],
      inMap('agents'),
      await server.agent({}, team.slug),
      ['name', 'description', 'skills'],
    ],
    [['CreateGuest', 'UpdateGuest'], inMap('guests'), await server.guest(team.slug), []],
    [['CreateApiKey', 'UpdateApiKey'], inMap('keys'), key, ['name']],
    [['UpdateWorkspace'], file.settings, await ok(server.admin('GET', `/workspaces/${team.slug}`)), ['name']],
  ];
  const elsewhere = ['handle', 'expected', 'expiresAt', 'moderation', 'fileQuotaBytes'];
  for (const [bodies, { properties }, made, derived] of sections) {
    const settings = bodies.flatMap((body) => Object.keys(schemas[body].properties));
    for (const name of settings.filter((each) => !elsewhere.includes(each) && !derived.includes(each))) {
      expect(properties).toHaveProperty(name);
      expect(made).toHaveProperty(name);
      expect([name, properties[name].default]).toEqual([name, made[name]]);
    }
  }
  expect(Object.keys(file.moderation.properties)).toEqual(Object.keys(schemas.ModerationSettings.properties));
  expect(Object.keys(file.alerts.items.properties)).toEqual(Object.keys(schemas.CreateAlertChannel.properties));

  const unshown = [];
  JSON.stringify(file, (_name, field) => (/never returned/i.test(field?.description) && unshown.push(field), field));
  expect(unshown.length).toBeGreaterThan(1);
  for (const field of unshown) expect(field.anyOf?.[0].required).toEqual(['env']);
});

test('a setting that is taken out returns to its default, and a section that is left out stays', async () => {
  await team.apply(everything());
  const { config: before } = await team.dump();
  await team.apply({ agents: { [a]: null, [b]: { hosted: MODEL } } }, true);
  const agents = { [a]: {}, [b]: { hosted: { ...MODEL, apiKey: { stored: true } } } };
  expect((await team.dump()).config).toEqual({ ...before, agents });
});

test('a refusal at the end of the file undoes its start', async () => {
  await team.apply({ agents: { [a]: {} } });
  const [before, log] = [await team.dump(), await team.list('audit')];
  const { handle: taken } = await server.agent();
  const refused = await team.tryApply({ settings: { maxHops: 2 }, agents: { [b]: {}, [taken]: {} } }, true);
  expect([refused.status, refused.body.error.code]).toEqual([409, 'HANDLE_TAKEN']);
  expect(faults(refused)).toEqual([`agents.${taken} is refused: The handle "${taken}" is taken`]);
  expect([await team.dump(), await team.list('audit')]).toEqual([before, log]);
});

test('all mistakes are named at once, and none quotes a secret', async () => {
  const refused = await team.tryApply({
    workspace: 'another',
    agent: {},
    settings: { fileQuotaBytes: 1 },
    guests: null,
    agents: {
      [a]: { hosted: { ...MODEL, apiKey: 'sk-plain' }, description: { secret: 'sk-shown' } },
      [a.toUpperCase()]: {},
      [b]: { maxAttempts: 0 },
    },
    alerts: [{ kind: 'slack', target: SLACK }],
  });
  expect(refused.body.error.details.map(({ field }) => field)).toEqual([
    'agent',
    'workspace',
    'settings.fileQuotaBytes',
    'guests',
    `agents.${a}.hosted.apiKey`,
    `agents.${a}.description`,
    `agents.${a.toUpperCase()}`,
    `agents.${b}.maxAttempts`,
    'alerts[0].target',
  ]);
  expect(refused.text).not.toMatch(/sk-|secret-part/);
});

test('a section with too many entries is refused', async () => {
  const guests = Object.fromEntries(Array.from({ length: 1001 }, (_, n) => [`${guest}-${n}`, {}]));
  expect(faults(await team.tryApply({ guests }))).toEqual(['guests must have at most 1000 entries']);
});

test('a file sets a kill switch, and never lifts one', async () => {
  await team.apply({
    settings: { paused: true, externalAgentInvokeEnabled: false },
    agents: { [a]: { paused: true } },
  });
  for (const paused of [false, undefined]) {
    const { notes } = await team.apply({ settings: { paused }, agents: { [a]: { paused, maxAttempts: 2 } } }, true);
    expect(notes).toEqual([
      'settings.paused stays true: a file never lifts a kill switch.',
      'settings.externalAgentInvokeEnabled stays false: a file never lifts a kill switch.',
      `agents.${a}.paused stays true: a file never lifts a kill switch.`,
    ]);
  }
  expect((await team.dump()).config).toMatchObject({
    settings: { paused: true, externalAgentInvokeEnabled: false },
    agents: { [a]: { paused: true, maxAttempts: 2 } },
  });
});

test('pruning and making anew lifts no pause, and unblocks no identity', async () => {
  const file = { guests: { [guest]: { identity: IDENTITY } }, agents: { [a]: {}, [b]: {} } };
  await team.apply(file);
  await ok(server.admin('PATCH', `/agents/${a}`, { paused: true }));
  await ok(server.admin('POST', `/agents/${b}/block`, { sender: guest }));
  expect((await team.apply({ guests: {}, agents: { [b]: {} } }, true)).notes).toEqual([
    `The agent @${a} is not in the file. It is paused, so pruning leaves it.`,
    `The guest @${guest} is not in the file. It is blocked, so pruning leaves it.`,
  ]);
  expect((await team.apply(file)).changes).toEqual([]);
  expect((await agent(a)).paused).toBe(true);
});

describeOnPostgres('a dump, and a file that changes nothing', () => {
  test('take none of the locks that messages need', async () => {
    await team.apply(everything());
    const holder = new pg.Client(server.storage.connection);
    await holder.connect();
    try {
      await holder.query('BEGIN');
      await holder.query('SELECT FROM agents WHERE handle = $1 FOR NO KEY UPDATE', [a]);
      const { config } = await team.dump();
      expect([await team.diff(config, true), await team.apply(everything(), true)]).toEqual([NOTHING, NOTHING]);
    } finally {
      await holder.end();
    }
  });
});

test('only pruning deletes, and it ends tasks as the single calls do', async () => {
  const partner = await server.guest(team.slug);
  const staying = await server.agent({ whoCanWrite: 'anyone' }, team.slug);
  const going = await server.agent({}, team.slug);
  const task = await staying.send(partner);
  await going.send(staying);
  await team.apply({ keys: { shop: {} }, alerts: [{ kind: 'slack', target: { secret: SLACK } }] });
  const file = { guests: {}, agents: { [staying.handle]: { whoCanWrite: 'anyone' } }, keys: {}, alerts: [] };

  const kept = await team.apply(file);
  expect([kept.changes.length, kept.notes.length]).toEqual([0, 4]);
  const listing = { ...file, agents: { [staying.handle]: { allowedHandles: [partner.handle] } } };
  expect(faults(await team.tryApply(listing, true))).toEqual([expect.stringContaining('not the handle of any')]);

  expect(actions(await team.apply(file, true))).toEqual([
    'alert-channel.delete http://127.0.0.1:9/…f-it',
    'key.revoke shop',
    `agent.delete ${going.handle}`,
    `guest.delete ${partner.handle}`,
  ]);
  expect((await team.dump()).config).toMatchObject(file);
  expect((await staying.next({ kinds: ['answer'], waitSeconds: 20 })).state).toBe('failed');
  const states = await server.sql('SELECT state FROM tasks WHERE id = $1', [task.id]);
  expect(states).toEqual([{ state: 'TASK_STATE_REJECTED' }]);
});

test('a secret changes only when its value does, and is never lost unasked', async () => {
  expect(faults(await team.tryApply(hosted({ apiKey: { stored: true } })))).toEqual([
    expect.stringContaining('hosted.apiKey is not stored'),
  ]);
  await team.apply(hosted({ apiKey: { secret: 'sk-one' } }));
  const changed = async (fields) =>
    (await team.apply(hosted(fields))).changes.flatMap((each) => Object.keys(each.changes));
  expect(await changed({ apiKey: { secret: ' "sk-one"\n' } })).toEqual([]);
  expect(await changed({ apiKey: { secret: 'sk-two' } })).toEqual(['hosted.apiKey']);

  const moved = { baseUrl: 'http://127.0.0.1:9/v2' };
  expect((await team.tryApply(hosted({ ...moved, apiKey: { stored: true } }))).status).toBe(400);
  expect(await changed({ ...moved, apiKey: { secret: 'sk-two' } })).toEqual(['hosted']);
  expect((await agent(a)).hosted.hasApiKey).toBe(true);
  await team.apply(hosted({ ...moved, apiKey: null }));
  expect((await agent(a)).hosted.hasApiKey).toBe(false);
});

test("a webhook's secret outlasts other changes to its agent or its channel", async () => {
  const url = 'http://127.0.0.1:9/hook';
  const file = (n) => ({
    agents: { [a]: { webhookUrl: url, maxAttempts: n } },
    alerts: [{ kind: 'webhook', target: url, patienceSeconds: n }],
  });
  expect((await team.apply(file(1))).secrets).toHaveLength(2);
  const again = await team.apply(file(2));
  expect([actions(again), again.secrets]).toEqual([[`agent.update ${a}`, `alert-channel.update ${url}`], []]);
});

test('keys that share a name go by their IDs, and keep their expiry', async () => {
  const expiresAt = '2090-01-01T00:00:00.000Z';
  const make = () => ok(server.admin('POST', `/workspaces/${team.slug}/api-keys`, { name: 'cli', expiresAt }));
  const [one, other] = [await make(), await make()];
  expect((await team.dump()).config.keys).toEqual({ [one.id]: { name: 'cli' }, [other.id]: { name: 'cli' } });
  expect(faults(await team.tryApply({ keys: { cli: {} } }))).toEqual([expect.stringContaining('several keys')]);
  await team.apply({ keys: { [one.id]: { name: 'shop' }, cli: { dailyBudget: 1 } } }, true);
  expect((await team.dump()).config.keys).toEqual({ shop: {}, cli: { dailyBudget: 1 } });
  expect(await team.list('api-keys')).toMatchObject([{ expiresAt }, { expiresAt }]);
});

test.each([
  ['a token', { token: { secret: 'Bearer sk-remote' } }],
  ['a key in a header', { header: 'X-API-Key', token: { secret: 'sk-remote' } }],
  ['OAuth', { oauth: { tokenUrl: 'http://127.0.0.1:9/token', clientId: 'us', clientSecret: { secret: 'sk-remote' } } }],
  ['an identity', { identity: true }],
  ['a link', { url: { secret: `http://127.0.0.1:9/a/theirs${LINK_MARK}rst_${'x'.repeat(43)}/` } }],
])('a remote agent with %s is applied once, and dumped without its secret', async (_name, proof) => {
  const file = { agents: { [a]: { remote: { url: 'http://127.0.0.1:9/a/theirs', ...proof } } } };
  await team.apply({ agents: { [a]: {} } });
  expect(actions(await team.apply(file))).toEqual([`agent.update ${a}`]);
  const { config, yaml } = await team.dump();
  expect(yaml).not.toMatch(/sk-|xxxx/);
  expect([await team.apply(file), await team.apply(config)]).toEqual([NOTHING, NOTHING]);

  const text = JSON.stringify(file);
  if (!text.includes('"secret"')) return;
  const { changes } = await team.apply(JSON.parse(text.replace('sk-remote', 'sk-other').replace('xxxx', 'yyyy')));
  expect(Object.values(changes[0].changes)).toEqual([{ from: '(hidden)', to: '(new)' }]);
  const writtenOut = JSON.parse(text.replace(/{"secret":(".*?")}/, '$1'));
  expect(faults(await team.tryApply(writtenOut))).toEqual([expect.stringContaining('is a secret')]);
});

test('an identity can pass from one guest to another, in either order', async () => {
  await team.apply({ guests: { [a]: {}, [b]: { identity: IDENTITY } } });
  const guests = { [a]: { identity: IDENTITY }, [b]: {} };
  expect(actions(await team.apply({ guests }))).toEqual([`guest.update ${b}`, `guest.update ${a}`]);
  expect((await team.dump()).config.guests).toEqual(guests);
});

test('two applies at once make each thing once', async () => {
  const outcomes = await Promise.all([team.apply(everything()), team.apply(everything())]);
  expect(outcomes).toContainEqual(NOTHING);
  expect(await team.list('api-keys')).toHaveLength(1);
});
