import { expiry } from '../../dist/apps/cli/src/flag-values.js';
import { runCli, startCli } from '../cli/support/programs.js';
import { useTeam } from '../cli/support/team.js';
import { modelOf } from '../mcp/support.js';
import { pushesOf, useReceiver } from '../push/support.js';
import { subscribe } from '../streaming/support.js';
import { call, failure, message, ok, times, until } from '../support/index.js';
import { Browser, joined, PASSWORD } from './browser.js';

const { server } = useTeam();
const receiver = useReceiver();

const inSeconds = (seconds) => new Date(Date.now() + seconds * 1000).toISOString();
const make = (maker, path, body = {}) => ok(server.as(maker.token, 'POST', path, body));
const works = async ({ token }) => (await server.as(token, 'GET', '/me')).status === 200;
const listed = async (path) => (await ok(server.admin('GET', path))).items;
const summary = (items) => items.map(({ kind, name }) => `${kind} ${name}`).sort();
const envOf = ({ token }) => ({ RESTANTE_URL: server.url, RESTANTE_TOKEN: token });
const invite = (owner, slug, name) => make(owner, `/workspaces/${slug}/members`, { email: `${name}@example.com` });
const useLink = async (link) => (await new Browser(server).useLink(link)).status;

/** A person in a workspace of their own, who has made one of everything. */
async function maker(role = 'operator') {
  const slug = await server.workspace();
  const person = await joined(server, role, slug);
  const [agent, guest] = [await server.agent({}, slug), await server.guest(slug)];
  const made = {
    own: await make(person, `/members/${person.id}/tokens`),
    agent: await make(person, `/agents/${agent.handle}/tokens`, { name: 'a' }),
    guest: await make(person, `/guests/${guest.handle}/tokens`, { name: 'g' }),
    link: await make(person, `/agents/${agent.handle}/links`, { guest: guest.handle, name: 'l' }),
    key: await make(person, `/workspaces/${slug}/api-keys`, { name: 'k' }),
  };
  return { slug, person, agent, guest, made, orphans: () => listed(`/workspaces/${slug}/credentials?orphaned=true`) };
}

test('tokens, links and keys say who made them', async () => {
  const { slug, person, agent, made } = await maker();
  const createdBy = { kind: 'member', id: person.id, name: person.email };
  for (const each of Object.values(made)) expect(each).toMatchObject({ createdBy, expiresAt: null });
  const makers = (await listed(`/agents/${agent.handle}/tokens`)).map((token) => token.createdBy.name);
  expect(makers.sort()).toEqual(['administrator', person.email]);
  expect(summary(await listed(`/members/${person.id}/credentials`))).toEqual(['agent a', 'guest g', 'key k', 'link l']);

  const first = await ok(server.admin('GET', `/workspaces/${slug}/credentials?limit=4`));
  const rest = await listed(`/workspaces/${slug}/credentials?cursor=${first.nextCursor}`);
  expect(new Set([...first.items, ...rest].map(({ id }) => id)).size).toBe(6);
});

describe.each([
  ['removal', ['delete']],
  ['demotion', ['set', '--role', 'member']],
])("an operator's %s", (_name, [verb, ...flags]) => {
  const cli = (...args) => runCli(args, { env: envOf({ token: server.adminToken }) });

  test("stops their listener, ends the agents' tokens that they made, and shows the rest", async () => {
    const { slug, person, agent, made, orphans } = await maker();
    const listener = startCli(['listen', agent.handle, '--exec', 'cat'], { env: envOf(person) });
    await until(() => agent.hasWaited());
    expect(await orphans()).toEqual([]);

    const { stderr } = await cli('member', verb, person.id, ...flags);
    expect(await listener.result()).toMatchObject({ code: 1, stderr: expect.stringContaining('INVALID_TOKEN') });
    expect([await works(made.agent), await works(agent), await works(made.guest)]).toEqual([false, true, true]);
    expect(summary(await orphans())).toEqual(['guest g', 'key k', 'link l']);
    const shown = (await cli('token', 'list', '--orphaned', '-w', slug)).stdout;
    for (const text of [made.guest.id, made.link.id, made.key.id, person.email]) {
      expect([stderr, shown]).toEqual([expect.stringContaining(text), expect.stringContaining(text)]);
    }
    const revoked = (await listed(`/workspaces/${slug}/audit`)).filter(({ action }) => action === 'token.revoke');
    expect(revoked.map(({ target }) => target)).toEqual([agent.handle, agent.handle]);

    await make({ token: server.adminToken }, `/api-keys/${made.key.id}/rotate`);
    for (const { id } of await orphans()) await ok(server.admin('DELETE', `/tokens/${id}`));
    expect([await works(made.guest), await orphans()]).toEqual([false, []]);
  });

  test('leaves no token that was being made at that moment', async () => {
    const { person, agent } = await maker();
    const attempt = () => server.as(person.token, 'POST', `/agents/${agent.handle}/tokens`, {});
    const making = times(4, async () => {
      while ((await attempt()).status === 201);
    });
    await until(async () => (await listed(`/agents/${agent.handle}/tokens`)).length > 8);
    await ok(server.admin(flags.length ? 'PATCH' : 'DELETE', `/members/${person.id}`, { role: 'member' }));
    await making;
    expect((await listed(`/agents/${agent.handle}/tokens`)).map(({ id }) => id)).toEqual([agent.tokenId]);
  });
});

test("an invitation ends with its maker's ownership, and an owner who stays an operator keeps their tokens", async () => {
  const { slug, person, made } = await maker('owner');
  const [removed, staying] = [await server.member('owner', slug), await server.member('owner', slug)];
  const invited = [await invite(person, slug, 'a'), await invite(removed, slug, 'b'), await invite(staying, slug, 'c')];
  const renewed = await make(removed, `/members/${(await server.invited('member', slug)).id}/password-link`);
  await ok(server.admin('PATCH', `/members/${person.id}`, { role: 'operator' }));
  await ok(server.admin('DELETE', `/members/${removed.id}`));
  const links = [...invited.map(({ inviteUrl }) => inviteUrl), renewed.url];
  expect(await Promise.all(links.map(useLink))).toEqual([403, 403, 201, 403]);
  expect(await works(made.agent)).toBe(true);
});

test('a first token ends the invitation, also of an email that was a member before, and no token ends a reset link', async () => {
  const earlier = await server.member();
  await ok(server.admin('DELETE', `/members/${earlier.id}`));
  const again = await ok(server.admin('POST', '/workspaces/main/members', { email: earlier.email }));
  const token = await make({ token: server.adminToken }, `/members/${again.id}/tokens`);
  expect(await useLink(again.inviteUrl)).toBe(403);

  const link = await server.passwordLink(again);
  await make(token, `/members/${again.id}/tokens`);
  expect([await useLink(link), await works(token)]).toEqual([201, true]);
});

describe('a new password', () => {
  const change = { currentPassword: PASSWORD, password: 'a brand new password' };

  test.each([
    ['by a reset', async (person) => new Browser(server).useLink(await server.passwordLink(person), change.password)],
    ['by a change', (person) => person.browser.call('PUT', '/me/password', change)],
  ])('%s ends what the old one could have made', async (_name, replace) => {
    const { slug, person, agent, made } = await maker('owner');
    const grandchild = await make(made.own, `/members/${person.id}/tokens`);
    const { inviteUrl } = await invite(grandchild, slug, 'accomplice');
    await ok(replace(person));
    const tokens = [person, made.own, grandchild, made.agent, agent];
    expect(await Promise.all(tokens.map(works))).toEqual([false, false, false, false, true]);
    expect(await useLink(inviteUrl)).toBe(403);
    expect(summary(await listed(`/members/${person.id}/credentials`))).toEqual(['guest g', 'key k', 'link l']);
  });

  test('spares the token that sets it, and with keepTokens all of them', async () => {
    const { person, made } = await maker();
    await ok(person.browser.call('PUT', '/me/password', { ...change, password: PASSWORD, keepTokens: true }));
    expect([await works(made.own), await works(made.agent)]).toEqual([true, true]);
    await ok(server.as(person.token, 'PUT', '/me/password', change));
    expect([await works(person), await works(made.own)]).toEqual([true, false]);
  });
});

describe('expiresAt', () => {
  test('must be ahead, and is typed as people type it', async () => {
    const { person, agent, guest } = await maker();
    for (const expiresAt of [inSeconds(-1), '2040-01-31', 5]) {
      const { body } = await server.as(person.token, 'POST', `/agents/${agent.handle}/tokens`, { expiresAt });
      expect(body.error.details[0].field).toBe('expiresAt');
    }
    const run = async (...args) => JSON.parse((await runCli([...args, '--json'], { env: envOf(person) })).stdout);
    const token = await run('token', 'create', agent.handle, '--expires-at', '30D');
    expect(Math.round((Date.parse(token.expiresAt) - Date.now()) / 86_400_000)).toBe(30);
    const link = await run('link', 'create', agent.handle, '--guest', guest.handle, '--expires-at', ' 2040-01-31');
    expect(link.expiresAt).toBe('2040-01-31T00:00:00.000Z');
  });

  test.each([
    ['30', 'with its unit'],
    ['2040-02-30', 'a date such as'],
    ['2040-01-31T12:00', 'a date such as'],
    ['9999999d', 'a date such as'],
    ['2020-01-31', 'in the future'],
  ])('is not guessed from %s', (typed, words) => {
    expect(() => expiry(typed)).toThrow(words);
  });

  test('cannot be outlived by making another token', async () => {
    const { person, agent, guest } = await maker();
    const brief = await make(person, `/members/${person.id}/tokens`, { expiresAt: inSeconds(3600) });
    for (const holder of [`/members/${person.id}`, `/agents/${agent.handle}`]) {
      expect((await make(brief, `${holder}/tokens`, { expiresAt: null })).expiresAt).toBe(brief.expiresAt);
      const later = await server.as(brief.token, 'POST', `${holder}/tokens`, { expiresAt: inSeconds(7200) });
      expect(failure(later)).toEqual([400, 'INVALID_REQUEST']);
    }
    const { stderr } = await runCli(['token', 'create', agent.handle], { env: envOf(brief) });
    expect(stderr).toContain(`It expires at ${brief.expiresAt}.`);
    expect((await make(brief, `/guests/${guest.handle}/tokens`)).expiresAt).toBeNull();
  });

  test('ends a link when the time comes, and the audit log says so', async () => {
    const { slug, person, agent, guest } = await maker();
    await agent.set({ whoCanWrite: 'anyone' });
    const links = `/agents/${agent.handle}/links`;
    const [brief, lasting] = await times(2, (n) =>
      make(person, links, { guest: guest.handle, expiresAt: inSeconds(5 + n * 3600) }),
    );
    await until(async () => (await call('GET', brief.url)).status === 401);
    expect((await call('GET', lasting.url)).status).toBe(200);
    const entry = await until(async () =>
      (await listed(`/workspaces/${slug}/audit`)).find(({ action }) => action === 'token.expire'),
    );
    expect(entry).toMatchObject({ actor: { kind: 'server' }, target: guest.handle });
  });
});

// Each of these waits would last for longer than the test may.
test.each([
  ['expires', (id) => server.sql('UPDATE tokens SET expires_at = now() WHERE id = $1', [id])],
  ['is revoked', (id) => ok(server.admin('DELETE', `/tokens/${id}`))],
])(
  'a token that %s ends its poll, its stream, its waiting send, its MCP waits and its pushes',
  async (_name, end) => {
    const [caller, callee] = [await server.agent(), await server.agent({ answerWaitSeconds: 120 })];
    const send = (configuration) => callee.rpc(caller, 'SendMessage', { message: message(), configuration });
    const { task } = (await ok(send({ returnImmediately: true, taskPushNotificationConfig: { url: receiver.url() } })))
      .result;
    const item = await callee.next();
    const model = await modelOf(caller);
    const failureOf = (name, input) => model.use(name, input).catch((error) => error.message);
    const stream = await subscribe(callee, caller, task);
    const waits = Promise.all([
      server.as(caller.token, 'POST', '/inbox/lease', { waitSeconds: 50 }).then(failure),
      stream.story(),
      send({}).then(({ body }) => body.result.task.status.state),
      failureOf('next_message', { waitSeconds: 50 }),
      failureOf('get_task', { taskId: task.id, waitSeconds: 50 }),
    ]);
    await until(async () => (await caller.hasWaited()) && (await callee.look()).length === 2);

    await end(caller.tokenId);
    expect(await waits).toEqual([
      [401, 'INVALID_TOKEN'],
      ['task SUBMITTED', 'error INVALID_TOKEN'],
      'TASK_STATE_SUBMITTED',
      expect.stringContaining('unknown or revoked'),
      expect.stringContaining('unknown or revoked'),
    ]);
    await callee.reply(item);
    expect(await pushesOf(server, task).rows()).toEqual([]);
  },
  45_000,
);

test('a push config that a console session makes is stored and served, and ends with the session', async () => {
  const [agent, { browser }] = [await server.agent(), await joined(server)];
  const rpc = async (method, params) =>
    (await ok(browser.call('POST', `/agents/${agent.handle}/call`, { jsonrpc: '2.0', id: '1', method, params })))
      .result;
  const configuration = { returnImmediately: true, taskPushNotificationConfig: { url: receiver.url('/attached') } };
  const { task } = await rpc('SendMessage', { message: message(), configuration });
  await rpc('CreateTaskPushNotificationConfig', { taskId: task.id, url: receiver.url('/created') });
  expect((await rpc('ListTaskPushNotificationConfigs', { taskId: task.id })).configs).toHaveLength(2);

  const item = await agent.next();
  await ok(agent.act('progress', item, { text: 'busy' }));
  await receiver.request(2);
  expect([receiver.story('/attached'), receiver.story('/created')]).toEqual([['WORKING busy'], ['WORKING busy']]);

  await ok(browser.call('DELETE', '/session'));
  await agent.reply(item);
  expect(await pushesOf(server, task).settled()).toHaveLength(2);
});
