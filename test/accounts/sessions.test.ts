import { call, describeOnPostgres, failure, message, ok, refusal, until, useSharedServer } from '../support/index.js';
import { Browser, joined, PASSWORD } from './browser.js';

const server = useSharedServer();

test('signs in however the email is typed, with a cookie that scripts and other sites cannot use', async () => {
  const { email, id } = await joined(server, 'operator');
  const browser = new Browser(server);
  const { status, headers } = await browser.signIn(`  ${email.toUpperCase()} `);
  expect(status).toBe(201);
  expect(headers.get('set-cookie').split('; ')).toEqual(
    expect.arrayContaining(['HttpOnly', 'SameSite=Strict', 'Path=/api/v1']),
  );
  expect(await ok(browser.call('GET', '/me'))).toMatchObject({ id, email, role: 'operator' });

  const [stored] = await server.sql(
    'SELECT password_hash, (SELECT json_agg(s)::text FROM sessions s) AS sessions FROM accounts WHERE email = $1',
    [email],
  );
  expect(stored.password_hash).toMatch(/^\$argon2id\$/);
  expect(stored.sessions + server.output).not.toContain(browser.cookie.split('=')[1]);
});

test('answers a wrong password, an unknown email and an invited member alike', async () => {
  const [{ email }, invited] = [await joined(server), await server.member()];
  const browser = new Browser(server);
  const answers = [
    await browser.signIn(email, 'not the password'),
    await browser.signIn('nobody@example.com'),
    await browser.signIn(invited.email),
  ];
  expect(answers.map(failure)).toEqual(Array(3).fill([401, 'WRONG_PASSWORD']));
  expect(new Set(answers.map(({ text }) => text)).size).toBe(1);
  expect(browser.cookie).toBeUndefined();
});

test('a password holds for its own workspace alone', async () => {
  const [home, other] = [await joined(server), await server.workspace()];
  const { inviteUrl } = await ok(server.admin('POST', `/workspaces/${other}/members`, { email: home.email }));
  await ok(new Browser(server).useLink(inviteUrl, 'another password'));

  const signIn = (password, workspace?) => new Browser(server).signIn(home.email, password, workspace);
  expect((await ok(signIn(PASSWORD))).workspace).toBe('main');
  expect((await ok(signIn('another password'))).workspace).toBe(other);
  expect(failure(await signIn('another password', 'main'))).toEqual([401, 'WRONG_PASSWORD']);
});

test('refuses what another site could send', async () => {
  const { browser, email } = await joined(server, 'owner');
  const bare = (method, path, body?) =>
    call(method, `${server.url}/api/v1${path}`, {
      body,
      headers: { cookie: browser.cookie, 'content-type': 'text/plain' },
    });
  const answers = [
    await bare('POST', '/workspaces/main/guests', { handle: 'forged' }),
    await bare('POST', '/session', { email, password: PASSWORD }),
    await bare('DELETE', '/session'),
    await browser.call('POST', '/workspaces/main/guests', { handle: 'forged' }, { 'sec-fetch-site': 'same-site' }),
  ];
  expect(answers.map(failure)).toEqual(Array(4).fill([403, 'CROSS_SITE_REQUEST']));
  expect((await bare('OPTIONS', '/workspaces/main/guests')).headers.get('access-control-allow-origin')).toBeNull();
  expect((await browser.call('POST', '/workspaces/main/guests', { handle: 'forged' })).status).toBe(201);
});

test("a session is no credential at an agent's address or over MCP", async () => {
  const { browser } = await joined(server, 'owner');
  const agent = await server.agent();
  const headers = { cookie: browser.cookie, 'x-restante-console': '1' };
  expect(refusal(await agent.rpc(undefined, 'SendMessage', { message: message() }, headers))[0]).toBe(403);
  expect((await call('POST', `${server.url}/mcp`, { body: {}, headers })).status).toBe(401);
  expect(refusal(await agent.trySend({ token: browser.cookie.split('=')[1] }))[0]).toBe(401);
});

test('a session follows its member: role, removal, sign-out and expiry', async () => {
  const [demoted, removed, leaving, expired] = [
    await joined(server, 'operator'),
    await joined(server),
    await joined(server),
    await joined(server),
  ];
  await ok(demoted.browser.call('GET', '/workspaces/main/agents'));
  await ok(server.admin('PATCH', `/members/${demoted.id}`, { role: 'member' }));
  expect((await demoted.browser.call('GET', '/workspaces/main/agents')).status).toBe(403);

  await ok(server.admin('DELETE', `/members/${removed.id}`));
  expect(failure(await removed.browser.call('GET', '/me'))).toEqual([401, 'SESSION_ENDED']);

  const { cookie } = leaving.browser;
  await ok(leaving.browser.call('DELETE', '/session'));
  expect(failure(await leaving.browser.call('GET', '/me', undefined, { cookie }))).toEqual([401, 'SESSION_ENDED']);

  await server.sql('UPDATE sessions SET expires_at = now() WHERE member_id = $1', [expired.id]);
  await until(async () => (await expired.browser.call('GET', '/me')).status === 401);
});

describeOnPostgres('with two processes', () => {
  test('a session works on both, and ends on both', async () => {
    const { browser } = await joined(server);
    const elsewhere = new Browser(await server.sibling({ role: 'api' }), { cookie: browser.cookie });
    await ok(elsewhere.call('GET', '/me'));
    await ok(browser.call('DELETE', '/session'));
    await until(async () => (await elsewhere.call('GET', '/me')).status === 401);
  });
});
