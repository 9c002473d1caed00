import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { failure, ok, tally, times, useSharedServer } from '../support/index.js';
import { Browser, joined, PASSWORD, secretOf } from './browser.js';

const server = useSharedServer();
const from = (address) => new Browser(server, { 'x-forwarded-for': address });
const newLink = (asker, { id }) => server.as(asker.token, 'POST', `/members/${id}/password-link`);

test('an invitation names its holder, needs a long password, and works once', async () => {
  const { inviteUrl, email } = await server.invited();
  const browser = new Browser(server);
  expect(await ok(browser.call('POST', '/password-link/holder', { secret: secretOf(inviteUrl) }))).toEqual({
    email,
    workspace: 'main',
  });
  expect((await browser.useLink(inviteUrl, 'short')).body.error.details[0].field).toBe('password');

  const uses = await times(3, (n) => new Browser(server).useLink(inviteUrl, `${PASSWORD} ${n}`));
  expect(tally(uses.map(({ status }) => status))).toEqual({ 201: 1, 403: 2 });
  await ok(browser.signIn(email, `${PASSWORD} ${uses.findIndex(({ status }) => status === 201)}`));
});

test('an expired invitation fails, and an owner renews it', async () => {
  const [owner, operator] = [await server.member('owner'), await server.member('operator')];
  const invited = await ok(server.admin('POST', '/workspaces/main/members', { email: 'late@example.com' }));
  await server.sql('UPDATE password_links SET expires_at = now() WHERE member_id = $1', [invited.id]);
  expect(failure(await new Browser(server).useLink(invited.inviteUrl))).toEqual([403, 'INVALID_LINK']);

  expect((await newLink(operator, invited)).status).toBe(403);
  expect((await newLink(await server.member('owner', await server.workspace()), invited)).status).toBe(404);
  await ok(new Browser(server).useLink((await ok(newLink(owner, invited))).url));
});

test('an owner cannot become a member who has a password, or has ever had a token', async () => {
  const [owner, withPassword, withToken] = [await server.member('owner'), await joined(server), await server.member()];
  await ok(server.admin('DELETE', `/tokens/${withToken.tokenId}`));
  for (const member of [withPassword, withToken])
    expect(failure(await newLink(owner, member))).toEqual([403, 'FORBIDDEN']);
  expect(failure(await new Browser(server).useLink(withToken.inviteUrl))).toEqual([403, 'INVALID_LINK']);
});

test('restante member reset prints a link that replaces the password and ends the sessions', async () => {
  const { email, browser } = await joined(server);
  const env = { RESTANTE_URL: server.url, RESTANTE_TOKEN: server.adminToken };
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['dist/apps/cli/src/main.js', 'member', 'reset', email.toUpperCase()],
    { env },
  );
  await ok(new Browser(server).useLink(/http\S+/.exec(stdout)[0], 'a brand new password'));
  expect((await browser.call('GET', '/me')).status).toBe(401);
  expect((await browser.signIn(email)).status).toBe(401);
  await ok(browser.signIn(email, 'a brand new password'));
});

test('changing a password needs the old one, and ends only the other sessions', async () => {
  const { email, browser } = await joined(server);
  const other = new Browser(server);
  await ok(other.signIn(email));
  const change = (currentPassword) =>
    browser.call('PUT', '/me/password', { currentPassword, password: 'crème brûlée '.normalize('NFD') });
  expect((await change('wrong')).body.error.details).toEqual([{ field: 'currentPassword', description: 'is wrong' }]);
  await ok(change(PASSWORD));
  expect([(await browser.call('GET', '/me')).status, (await other.call('GET', '/me')).status]).toEqual([200, 401]);
  await ok(other.signIn(email, 'crème brûlée '.normalize('NFC')));
});

test('one network gets ten guesses at an account, and does not lock the others out', async () => {
  const { email } = await joined(server);
  const guesses = await times(60, (n) => from('192.0.2.1').signIn(email, `guess ${n}`));
  expect(tally(guesses.map(({ status }) => status))).toEqual({ 401: 10, 429: 50 });
  const right = await from('192.0.2.1').signIn(email);
  expect(failure(right)).toEqual([429, 'TOO_MANY_GUESSES']);
  expect(Number(right.headers.get('retry-after'))).toBeGreaterThan(0);
  await ok(from('192.0.2.2').signIn(email));

  await server.sql('UPDATE password_guesses SET ends_at = now()');
  for (let n = 0; n < 11; n++) await ok(from('192.0.2.1').signIn(email));
});

describe('two accounts with one email', () => {
  async function namesakes() {
    const [{ email }, workspace] = [await joined(server), await server.workspace()];
    const { inviteUrl } = await ok(server.admin('POST', `/workspaces/${workspace}/members`, { email }));
    const younger = new Browser(server);
    await ok(younger.useLink(inviteUrl, 'password 0'));
    return { email, workspace, younger };
  }

  test('right sign-ins to the younger lock neither', async () => {
    const { email, workspace } = await namesakes();
    for (let n = 0; n < 11; n++) await ok(from('192.0.2.3').signIn(email, 'password 0', workspace));
    for (let n = 0; n < 12; n++)
      expect((await ok(from('192.0.2.3').signIn(email, 'password 0'))).workspace).toBe(workspace);
    await ok(from('192.0.2.3').signIn(email));
  });

  test('changing the younger again and again buys no free guesses at the older', async () => {
    const { email, younger } = await namesakes();
    const statuses = [];
    for (let n = 0; n < 11; n++) {
      await ok(
        younger.call('PUT', '/me/password', { currentPassword: `password ${n}`, password: `password ${n + 1}` }),
      );
      statuses.push((await from('192.0.2.4').signIn(email, `password ${n + 1}`)).status);
    }
    expect(statuses).toEqual([...Array(10).fill(201), 429]);
  });
});

test('many networks share fifty guesses at an account, and one network has a hundred in all', async () => {
  const spread = await times(52, (n) => from(`198.51.100.${n}`).signIn('target@example.com'));
  expect(tally(spread.map(({ status }) => status))).toEqual({ 401: 50, 429: 2 });
  await server.sql(`UPDATE password_guesses SET count = 99 WHERE account = '' AND network = '198.51.100.0'`);
  const sprayed = await times(2, (n) => from('198.51.100.0').signIn(`person${n}@example.com`));
  expect(tally(sprayed.map(({ status }) => status))).toEqual({ 401: 1, 429: 1 });
});
