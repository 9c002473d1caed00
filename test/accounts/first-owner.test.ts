import { failure, ok, tally, times, until, useServer } from '../support/index.js';
import { Browser, joined, PASSWORD, secretOf, setupLinks } from './browser.js';

const server = useServer();
const claim = (secret, email = 'first@example.com') =>
  new Browser(server).call('POST', '/setup', { secret, email, password: PASSWORD });

test('only the latest printed link creates the first owner, once', async () => {
  const stale = await until(() => setupLinks(server)[0]);
  await server.crashAndRestart();
  const fresh = await until(() => setupLinks(server)[1]);

  for (const secret of ['', 'rst_guess', secretOf(stale)])
    expect(failure(await claim(secret))).toEqual([403, 'INVALID_LINK']);
  expect(await ok(server.as(undefined, 'GET', '/setup'))).toEqual({ needed: true });

  const claims = await times(4, (n) => claim(secretOf(fresh), ` Owner${n}@Example.com `));
  expect(tally(claims.map(({ status }) => status))).toEqual({ 201: 1, 403: 3 });
  const owner = claims.find(({ status }) => status === 201).body;
  expect(owner).toMatchObject({
    role: 'owner',
    workspace: 'main',
    email: expect.stringMatching(/^owner\d@example.com$/),
  });
  expect((await ok(server.admin('GET', '/workspaces/main/members'))).items).toHaveLength(1);
  expect(await ok(server.as(undefined, 'GET', '/setup'))).toEqual({ needed: false });

  const from = server.output.length;
  await server.crashAndRestart();
  expect((await new Browser(server).signIn(owner.email)).status).toBe(201);
  expect(server.output.slice(from)).not.toContain('/console/setup');
});

test("a member's earlier token and session do not become the first owner's", async () => {
  for (const { id } of (await ok(server.admin('GET', '/workspaces/main/members'))).items)
    await ok(server.admin('DELETE', `/members/${id}`));
  const printed = setupLinks(server).length;
  await server.crashAndRestart();
  const { email, token, browser } = await joined(server);
  await ok(server.as(token, 'GET', '/me'));

  await until(() => setupLinks(server).length > printed);
  await ok(claim(secretOf(setupLinks(server).at(-1)), email));

  expect([(await server.as(token, 'GET', '/me')).status, (await browser.call('GET', '/me')).status]).toEqual([
    401, 401,
  ]);
});

test("deleting the server's only workspace is no dead end", async () => {
  const { email } = (await ok(server.admin('GET', '/workspaces/main/members'))).items[0];
  const other = await joined(server, 'owner');
  expect(failure(await other.browser.call('DELETE', '/workspaces/main'))).toEqual([409, 'LAST_WORKSPACE']);

  const first = new Browser(server);
  await ok(first.signIn(email, PASSWORD, 'main'));
  await ok(first.call('DELETE', '/workspaces/main'));
  expect(await first.workspaces()).toEqual([]);
  await ok(first.call('POST', '/account/workspaces', { slug: 'afresh' }));
  expect(await first.workspaces()).toEqual(['afresh']);

  await ok(server.admin('DELETE', '/workspaces/afresh'));
  const printed = setupLinks(server).length;
  await server.crashAndRestart();
  await until(() => setupLinks(server).length > printed);
  expect((await ok(claim(secretOf(setupLinks(server).at(-1))))).workspace).toBe('main');
});
