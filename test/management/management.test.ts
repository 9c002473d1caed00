import { call, failure, ok, until, uniqueName, useSharedServer } from '../support/index.js';

const server = useSharedServer();
const people = {};
let agent;
beforeAll(async () => {
  for (const role of ['owner', 'operator', 'member']) people[role] = await server.member(role);
  agent = await server.agent();
});

const status = async (who, ...request) => (await server.as(who.token, ...request)).status;

describe('agents', () => {
  test('a new one has safe defaults and a tidied handle', async () => {
    const created = await server.as(people.operator.token, 'POST', '/workspaces/Main/agents', {
      handle: ' @Night-Owl ',
    });
    expect(created.status).toBe(201);
    expect(created.body).toMatchObject({
      handle: 'night-owl',
      name: 'night-owl',
      address: `${server.url}/a/night-owl`,
      whoCanWrite: 'team',
      allowedHandles: [],
      hourlyLimit: 100,
      senderHourlyLimit: null,
      teamHourlyLimit: null,
      paused: false,
      answerWaitSeconds: null,
      allowedOrigins: [],
      trustedRelay: false,
      leaseSeconds: 300,
      maxAttempts: 5,
      taskTtlSeconds: null,
      webhookUrl: null,
      streaming: true,
      pushNotifications: true,
      invocable: false,
    });
    expect(await ok(server.admin('GET', '/agents/@NIGHT-OWL'))).toEqual(created.body);
  });

  test.each([
    [{ handle: undefined }, 'handle'],
    [{ handle: 'a' }, 'handle'],
    [{ handle: 'no_underscore' }, 'handle'],
    [{ handle: '3f0c8a52-7c1e-4a53-9b52-0d5c5e1a7b11' }, 'handle'],
    [{ colour: 'red' }, 'colour'],
    [JSON.parse('{"__proto__":{"paused":true}}'), '__proto__'],
    [{ paused: 'false' }, 'paused'],
    [{ paused: null }, 'paused'],
    [{ name: 'a\0b' }, 'name'],
    [{ hourlyLimit: -1 }, 'hourlyLimit'],
    [{ hourlyLimit: 2 ** 31 }, 'hourlyLimit'],
    [{ answerWaitSeconds: 121 }, 'answerWaitSeconds'],
    [{ whoCanWrite: 'everyone' }, 'whoCanWrite'],
    [{ webhookUrl: 'file:///etc/hosts' }, 'webhookUrl'],
    [{ allowedHandles: ['nobody-here'] }, 'allowedHandles'],
    [{ skills: [{ id: 'a', name: 'A' }] }, 'skills[0].description'],
    [{ skills: [{ id: 'a', name: 'A', description: 'B', extra: 1 }] }, 'skills[0].extra'],
  ])('%j is refused by its field, and nothing is made', async (fields, field) => {
    const { status: code, body } = await server.admin('POST', '/workspaces/main/agents', {
      handle: 'refused',
      ...fields,
    });
    expect([code, body.error.code, body.error.details[0].field]).toEqual([400, 'INVALID_REQUEST', field]);
    expect((await server.admin('GET', '/agents/refused')).status).toBe(404);
  });

  test('a handle is shared with guests, and after deletion returns only to its own workspace', async () => {
    const [{ handle, token }, other] = [await server.agent(), await server.workspace()];
    const create = (slug, kind = 'agents') => server.admin('POST', `/workspaces/${slug}/${kind}`, { handle });
    expect(failure(await create('main', 'guests'))).toEqual([409, 'HANDLE_TAKEN']);
    expect((await server.admin('DELETE', `/agents/${handle}`)).status).toBe(204);
    expect([
      (await create(other)).status,
      (await create(other, 'guests')).status,
      (await create('main')).status,
    ]).toEqual([409, 409, 201]);
    expect(await status({ token }, 'GET', '/inbox')).toBe(401);
  });

  test('lists page through everything once', async () => {
    const slug = await server.workspace();
    const handles = [];
    for (let n = 0; n < 5; n++) handles.push((await server.agent({}, slug)).handle);
    const seen = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await ok(server.admin('GET', `/workspaces/${slug}/agents?limit=2&cursor=${cursor}`));
      seen.push(...page.items.map((item) => item.handle));
      cursor = page.nextCursor;
    }
    expect(seen.toSorted()).toEqual(handles.toSorted());
    expect(failure(await server.admin('GET', `/workspaces/${slug}/agents?limit=many`))).toEqual([
      400,
      'INVALID_REQUEST',
    ]);
  });
});

describe('roles', () => {
  test('only owners invite or change roles, and the last owner stays', async () => {
    const slug = await server.workspace();
    const [owner, operator] = [await server.member('owner', slug), await server.member('operator', slug)];
    const invite = (who) =>
      server.as(who.token, 'POST', `/workspaces/${slug}/members`, { email: ' Ada@Example.com ', role: 'Member' });
    expect((await invite(operator)).status).toBe(403);
    expect((await invite(owner)).body).toMatchObject({
      email: 'ada@example.com',
      role: 'member',
      inviteUrl: expect.stringContaining('#rst_'),
    });
    expect(failure(await invite(owner))).toEqual([409, 'EMAIL_TAKEN']);
    expect(await status(operator, 'PATCH', `/members/${operator.id}`, { role: 'owner' })).toBe(403);
    expect(failure(await server.as(owner.token, 'DELETE', `/members/${owner.id}`))).toEqual([409, 'LAST_OWNER']);

    await ok(server.as(owner.token, 'PATCH', `/members/${operator.id}`, { role: 'member' }));
    expect(await status(operator, 'GET', `/workspaces/${slug}/agents`)).toBe(403);
    await ok(server.as(owner.token, 'DELETE', `/members/${operator.id}`));
    expect(await status(operator, 'GET', '/me')).toBe(401);
  });

  test("only the member or the administrator makes a member's token", async () => {
    const make = (who) => status(who, 'POST', `/members/${people.member.id}/tokens`, { name: 'mine' });
    expect([
      await make(people.owner),
      await make(people.operator),
      await make(agent),
      await make(people.member),
    ]).toEqual([403, 403, 403, 201]);
    expect(await status(people.member, 'DELETE', `/tokens/${people.owner.tokenId}`)).toBe(403);
    expect(await status(people.member, 'DELETE', `/tokens/${agent.tokenId}`)).toBe(403);
  });

  test('a member and an agent see the team, but change no setting and make no token', async () => {
    for (const who of [people.member, agent]) {
      expect(await status(who, 'PATCH', `/agents/${agent.handle}`, { whoCanWrite: 'anyone' })).toBe(403);
      expect(await status(who, 'PATCH', '/workspaces/main', { paused: true })).toBe(403);
      expect(await status(who, 'POST', `/agents/${agent.handle}/tokens`, { name: 'more' })).toBe(403);
      const { items } = await ok(server.as(who.token, 'GET', '/team'));
      expect(items).toContainEqual(
        expect.objectContaining({ handle: agent.handle, description: agent.description, listening: false }),
      );
    }
    expect(await status(await server.guest(), 'GET', '/team')).toBe(403);
    expect((await server.admin('POST', '/inbox/lease', {})).status).toBe(403);
    expect(await status(people.owner, 'POST', '/workspaces', { slug: uniqueName('team') })).toBe(403);
  });

  test('what belongs to another workspace is not found', async () => {
    const stranger = await server.member('owner', await server.workspace());
    const guest = await server.guest();
    const calls = [
      ['GET', '/workspaces/main'],
      ['POST', '/workspaces/main/agents', { handle: 'intruder' }],
      ['PATCH', `/agents/${agent.handle}`, { paused: true }],
      ['DELETE', `/agents/${agent.handle}`],
      ['POST', `/guests/${guest.handle}/tokens`, {}],
      ['DELETE', `/members/${people.member.id}`],
      ['DELETE', `/tokens/${agent.tokenId}`],
      ['GET', '/team?workspace=main'],
    ];
    for (const request of calls) expect([request[1], await status(stranger, ...request)]).toEqual([request[1], 404]);
    expect((await ok(server.as(stranger.token, 'GET', '/workspaces'))).items).toHaveLength(1);
  });
});

test('a token is shown once, stored as a hash, and notes its use', async () => {
  const fresh = await server.agent();
  const listed = async () => (await ok(server.admin('GET', `/agents/${fresh.handle}/tokens`))).items;
  expect(fresh.token).toMatch(/^rst_/);
  expect(await listed()).toEqual([
    {
      id: fresh.tokenId,
      name: 'test',
      createdAt: expect.any(String),
      createdBy: { kind: 'admin', name: 'administrator' },
      expiresAt: null,
      lastUsedAt: null,
    },
  ]);
  await fresh.look();
  expect((await listed())[0].lastUsedAt).toEqual(expect.any(String));
  expect(JSON.stringify(await server.sql('TABLE tokens')) + server.output).not.toContain(fresh.token);
});

test('a deleted workspace takes its agents, members and data with it', async () => {
  const slug = await server.workspace();
  const [owner, doomed] = [await server.member('owner', slug), await server.agent({}, slug)];
  const task = await doomed.send(owner);
  expect(await status(owner, 'DELETE', `/workspaces/${slug}`)).toBe(204);
  expect([await status(owner, 'GET', '/me'), (await doomed.trySend(undefined)).status]).toEqual([401, 404]);
  await until(async () => (await server.sql('SELECT FROM workspaces WHERE slug = $1', [slug])).length === 0);
  expect(
    await server.sql('SELECT FROM tasks WHERE id = $1 UNION ALL SELECT FROM members WHERE id = $2', [
      task.id,
      owner.id,
    ]),
  ).toEqual([]);
});

test('every error is JSON, and the OpenAPI file describes the calls', async () => {
  expect(failure(await server.as(undefined, 'GET', '/workspaces'))).toEqual([401, 'MISSING_TOKEN']);
  expect(failure(await server.admin('GET', '/no-such-route'))).toEqual([404, 'NOT_FOUND']);
  expect(failure(await server.admin('POST', '/workspaces', '{'))).toEqual([400, 'INVALID_JSON']);
  expect(failure(await server.admin('POST', '/workspaces', 'null'))).toEqual([400, 'INVALID_REQUEST']);
  expect(failure(await server.admin('DELETE', '/tokens/not-an-id'))).toEqual([404, 'NOT_FOUND']);
  const { paths, components } = await ok(call('GET', `${server.url}/api/v1/openapi.json`));
  expect(Object.keys(paths['/api/v1/agents/{handle}']).sort()).toEqual(['delete', 'get', 'patch']);
  expect(components.schemas.CreateAgent).toMatchObject({
    required: ['handle'],
    properties: { hourlyLimit: { nullable: true } },
  });
});
