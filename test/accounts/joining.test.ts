import { runCli } from '../cli/support/programs.js';
import { pushesOf, useReceiver } from '../push/support.js';
import { failure, message, ok, tally, times, uniqueName, until, useSharedServer } from '../support/index.js';
import { account, Browser, invitation, PASSWORD } from './browser.js';

const server = useSharedServer();
const receiver = useReceiver();

const NEW = 'a password for both';
const RENEWAL = { currentPassword: PASSWORD, password: NEW };
let visitors = 0;
const visitor = () => new Browser(server, { 'x-forwarded-for': `203.0.113.${++visitors}` });
const cli = (...args) => runCli(args, { env: { RESTANTE_URL: server.url, RESTANTE_TOKEN: server.adminToken } });

/** The workspaces that a password opens, or the status if it opens none. */
async function openedBy(email, password, workspace?) {
  const browser = visitor();
  await browser.signIn(email, password, workspace);
  return browser.workspaces();
}

async function inTwo(roles = ['owner', 'member']) {
  const first = await account(server, { role: roles[0] });
  const second = await invitation(server, first.email, roles[1]);
  await ok(first.browser.accept(second.inviteUrl, RENEWAL));
  return { first, second, browser: first.browser, email: first.email, both: [first.slug, second.slug] };
}

test('one session acts in each workspace as that member, and in no other', async () => {
  const { first, second, browser, email, both } = await inTwo();
  expect(await ok(browser.inTab(first.slug, 'GET', '/me'))).toMatchObject({ id: first.id, role: 'owner' });
  expect(await ok(browser.inTab(second.slug, 'GET', '/me'))).toMatchObject({ id: second.id, role: 'member' });
  expect((await browser.inTab(first.slug, 'GET', `/workspaces/${second.slug}/members`)).status).toBe(404);
  expect((await browser.inTab(second.slug, 'GET', `/workspaces/${second.slug}/members`)).status).toBe(403);
  for (const slug of ['main', 'no-such-one', '']) {
    expect(failure(await browser.inTab(slug, 'GET', '/me'))).toEqual([403, 'NOT_A_MEMBER']);
  }

  for (const workspace of [undefined, ...both]) {
    const program = visitor();
    const signedInTo = (await ok(program.signIn(email, NEW, workspace))).workspace;
    expect([signedInTo, (await ok(program.call('GET', '/me'))).workspace]).toEqual(
      Array(2).fill(workspace ?? first.slug),
    );
  }
  expect(await openedBy(email, NEW, 'main')).toBe(401);
});

describe('an owner who set the password of an address', () => {
  test("gains nothing from that address's other invitations and accounts", async () => {
    const squatted = await account(server);
    const real = await account(server, { email: squatted.email, password: 'the real password' });
    await invitation(server, squatted.email);
    expect(await squatted.browser.workspaces()).toEqual([squatted.slug]);
    expect(await openedBy(real.email, PASSWORD)).toEqual([squatted.slug]);
    expect(await openedBy(real.email, real.password)).toEqual([real.slug]);
  });

  const GAINS = {
    async 'accepts an invitation'(browser, email, passwords) {
      return browser.accept((await invitation(server, email)).inviteUrl, passwords);
    },
    async 'joins another account to it'(browser, email, passwords) {
      const { password, slug } = await account(server, { email, password: 'the real password' });
      return browser.call('POST', '/account/join', { other: { email, password, workspace: slug }, ...passwords });
    },
    async 'makes a workspace'(browser, _email, passwords) {
      const { id } = await ok(browser.call('GET', '/account'));
      await ok(server.admin('PATCH', `/accounts/${id}`, { mayCreateWorkspaces: true }));
      return browser.call('POST', '/account/workspaces', { slug: uniqueName('made'), ...passwords });
    },
  };

  test.each(Object.keys(GAINS))('is shut out when its holder %s', async (name) => {
    const { browser: owners, email, id, slug } = await account(server);
    const { token } = await ok(owners.call('POST', `/members/${id}/tokens`, {}));
    const resetLink = await server.passwordLink({ id });
    const holder = visitor();
    await ok(holder.signIn(email));
    const copied = new Browser(server, { cookie: holder.cookie });

    const gain = (passwords) => GAINS[name](holder, email, passwords);
    expect(failure(await gain({}))).toEqual([400, 'NEW_PASSWORD_NEEDED']);
    expect((await gain({ ...RENEWAL, password: PASSWORD })).body.error.details[0].field).toBe('password');
    expect((await gain({ ...RENEWAL, currentPassword: 'wrong' })).body.error.details[0].field).toBe('currentPassword');
    expect(await holder.workspaces()).toEqual([slug]);

    const { workspace: gained } = await ok(gain(RENEWAL));
    expect([await holder.workspaces(), await openedBy(email, NEW)]).toEqual(Array(2).fill([slug, gained]));
    expect([await owners.workspaces(), await copied.workspaces(), await openedBy(email, PASSWORD)]).toEqual([
      401, 401, 401,
    ]);
    expect(failure(await visitor().useLink(resetLink))).toEqual([403, 'INVALID_LINK']);

    const withToken = new Browser(server, { authorization: `Bearer ${token}` });
    expect((await ok(withToken.inTab(gained, 'GET', '/me'))).workspace).toBe(slug);
    expect(await withToken.workspaces()).toBe(401);
  });

  test('is shut out when the holder joins it to their own account, and sees nothing of that', async () => {
    const squatted = await account(server, { password: 'known to the owner' });
    const [own, owner] = [await account(server), await server.member('owner', squatted.slug)];
    const resetLink = await server.passwordLink(squatted);
    const other = { email: squatted.email, password: squatted.password };
    const join = (fields) => own.browser.call('POST', '/account/join', { other, ...RENEWAL, ...fields });
    expect((await join({ password: squatted.password })).body.error.details[0].field).toBe('password');
    expect((await join({ other: { ...other, password: 'a guess' } })).body.error.details[0].field).toBe(
      'other.password',
    );
    await ok(join({}));

    expect(await openedBy(own.email, NEW)).toEqual([squatted.slug, own.slug]);
    expect([await squatted.browser.workspaces(), await openedBy(other.email, other.password)]).toEqual([401, 401]);
    expect((await visitor().useLink(resetLink)).status).toBe(403);
    expect((await server.as(owner.token, 'POST', `/members/${squatted.id}/password-link`)).status).toBe(403);
    for (const list of ['members', 'audit']) {
      const { text } = await server.as(owner.token, 'GET', `/workspaces/${squatted.slug}/${list}`);
      expect([text.includes(squatted.email), text.includes(own.slug)]).toEqual([true, false]);
    }
  });

  test('gets a new account, not the old one, by removing the person and inviting them again', async () => {
    const { first, second, email, browser } = await inTwo(['member', 'owner']);
    const { token } = await server.member('owner', first.slug);
    await ok(server.as(token, 'DELETE', `/members/${first.id}`));
    const again = await ok(server.as(token, 'POST', `/workspaces/${first.slug}/members`, { email }));
    const owners = visitor();
    await ok(owners.useLink((await ok(server.as(token, 'POST', `/members/${again.id}/password-link`))).url));
    expect([await owners.workspaces(), await browser.workspaces()]).toEqual([[first.slug], [second.slug]]);
  });
});

test('an invitation is taken once, and a refusal does not use it up', async () => {
  const people = await times(3, () => account(server));
  const { inviteUrl } = await ok(
    server.admin('POST', `/workspaces/${people[0].slug}/members`, { email: 'x@example.com' }),
  );
  expect(failure(await people[0].browser.accept(inviteUrl, RENEWAL))).toEqual([409, 'ALREADY_A_MEMBER']);
  const takers = [
    ...people.slice(1).map(({ browser }) => browser.accept(inviteUrl, RENEWAL)),
    visitor().useLink(inviteUrl),
  ];
  expect(tally((await Promise.all(takers)).map(({ status }) => status))).toEqual({ 201: 1, 403: 2 });
  expect(await openedBy(people[0].email, PASSWORD)).toEqual([people[0].slug]);
});

test('two accounts that join each other at once become one', async () => {
  const pair = await times(2, () => account(server));
  const joins = await times(2, (n) =>
    pair[n].browser.call('POST', '/account/join', {
      other: { email: pair[1 - n].email, password: PASSWORD },
      ...RENEWAL,
    }),
  );
  expect(joins.filter(({ status }) => status === 201).map(({ body }) => body.memberships.length)).toEqual([2]);
  expect(joins.filter(({ status }) => status >= 500)).toEqual([]);
});

test("the administrator's reset says what it opens, and ends the tokens of every workspace", async () => {
  const { first, second, browser, email, both } = await inTwo();
  const { token } = await ok(browser.inTab(second.slug, 'POST', `/members/${second.id}/tokens`, {}));
  const { stdout, stderr } = await cli('member', 'reset', email, '-w', first.slug);
  expect(stderr).toContain(`It opens their account, in ${both.join(', ')}.`);
  await ok(visitor().useLink(/http\S+/.exec(stdout)[0], 'after the reset'));
  expect([await openedBy(email, 'after the reset'), await browser.workspaces()]).toEqual([both, 401]);
  expect((await server.as(token, 'GET', '/me')).status).toBe(401);
});

test("a removal ends that workspace's waits and pushes, and leaves the session its others", async () => {
  const { first, second, browser } = await inTwo();
  const agent = await server.agent({ answerWaitSeconds: 120 }, second.slug);
  const send = (configuration) =>
    browser.inTab(second.slug, 'POST', `/agents/${agent.handle}/call`, {
      jsonrpc: '2.0',
      id: '1',
      method: 'SendMessage',
      params: { message: message(), configuration },
    });
  const { task } = (await ok(send({ returnImmediately: true, taskPushNotificationConfig: { url: receiver.url() } })))
    .result;
  const item = await agent.next();
  const waiting = send({});
  await until(async () => (await agent.look()).length === 2);

  await ok(server.admin('DELETE', `/members/${second.id}`));
  expect((await waiting).body.result.task.status.state).toBe('TASK_STATE_SUBMITTED');
  await agent.reply(item);
  expect(await pushesOf(server, task).rows()).toEqual([]);
  expect(failure(await browser.call('GET', '/me'))).toEqual([403, 'NOT_A_MEMBER']);
  expect(await browser.workspaces()).toEqual([first.slug]);
}, 45_000);

test('a person leaves a workspace, unless they are its last owner', async () => {
  const { first, second, browser } = await inTwo();
  const leave = (workspace) => browser.call('POST', '/account/leave', { workspace });
  expect([await leave(first.slug), await leave('main')].map(failure)).toEqual([
    [409, 'LAST_OWNER'],
    [404, 'NOT_FOUND'],
  ]);
  await ok(leave(second.slug));
  expect(await browser.workspaces()).toEqual([first.slug]);
});

test('an account is erased with its last workspace', async () => {
  const { first, second, browser, email } = await inTwo();
  await ok(browser.inTab(first.slug, 'DELETE', `/workspaces/${first.slug}`));
  expect(await browser.workspaces()).toEqual([second.slug]);
  await ok(server.admin('DELETE', `/workspaces/${second.slug}`));
  expect([await browser.workspaces(), await openedBy(email, NEW)]).toEqual([401, 401]);
  await until(async () => (await server.sql('SELECT FROM accounts WHERE email = $1', [email])).length === 0);
});

test('only the account that the administrator means may make workspaces, also once it has none', async () => {
  const allowed = await account(server, { role: 'owner' });
  const namesake = await account(server, { email: allowed.email });
  const create = ({ browser }, slug) => browser.call('POST', '/account/workspaces', { slug, ...RENEWAL });
  const allow = (...flags) =>
    cli('account', 'set', allowed.email.toUpperCase(), '--may-create-workspaces', 'yes', ...flags);
  expect(await allow()).toMatchObject({ code: 1, stderr: expect.stringContaining(`(${namesake.slug})`) });
  expect((await allow('-w', allowed.slug)).stdout).toContain('may now make workspaces');
  expect((await cli('account', 'list')).stdout).toMatch(
    new RegExp(`${allowed.email} +password +${allowed.slug} +true`),
  );
  expect(failure(await create(namesake, uniqueName('made')))).toEqual([403, 'FORBIDDEN']);

  await ok(allowed.browser.call('DELETE', `/workspaces/${allowed.slug}`));
  expect(failure(await create(allowed, namesake.slug))).toEqual([409, 'SLUG_TAKEN']);
  const slug = uniqueName('made');
  await ok(create(allowed, ` ${slug.toUpperCase()}`));
  expect(await ok(allowed.browser.call('GET', '/me'))).toMatchObject({ workspace: slug, role: 'owner' });
});

test('a removal from the last workspace ends the allowance to make them, and leaving keeps it', async () => {
  const allow = async ({ browser }) => {
    const { id } = await ok(browser.call('GET', '/account'));
    await ok(server.admin('PATCH', `/accounts/${id}`, { mayCreateWorkspaces: true }));
  };
  const [removed, leaving] = [await inTwo(), await account(server)];
  const earlierLink = await server.passwordLink(leaving);
  await Promise.all([removed, leaving].map(allow));
  expect(failure(await visitor().useLink(earlierLink))).toEqual([403, 'INVALID_LINK']);

  await ok(server.admin('DELETE', `/members/${removed.first.id}`));
  expect((await ok(removed.browser.call('GET', '/account'))).mayCreateWorkspaces).toBe(true);
  const { token } = await server.member('owner', removed.second.slug);
  await ok(server.as(token, 'DELETE', `/members/${removed.second.id}`));
  expect([await removed.browser.workspaces(), await openedBy(removed.email, NEW)]).toEqual([401, 401]);

  await ok(leaving.browser.call('POST', '/account/leave', { workspace: leaving.slug }));
  await ok(leaving.browser.call('POST', '/account/workspaces', { slug: uniqueName('made'), ...RENEWAL }));
});

test('the last owner who can act does not step down for one who cannot', async () => {
  const { browser, id, slug } = await account(server, { role: 'owner' });
  const [invited, spent] = [await server.invited('owner', slug), await server.member('owner', slug)];
  await ok(server.admin('DELETE', `/tokens/${spent.tokenId}`));
  const { items } = await ok(browser.call('GET', `/workspaces/${slug}/members`));
  expect(Object.fromEntries(items.map((member) => [member.id, member.status]))).toEqual({
    [id]: 'joined',
    [invited.id]: 'invited',
    [spent.id]: 'token-only',
  });
  const cliMember = await ok(
    server.admin('POST', `/workspaces/${slug}/members`, { email: 'cli@localhost', role: 'owner' }),
  );
  await ok(server.admin('POST', `/members/${cliMember.id}/tokens`, {}));
  const stepDown = () => browser.call('PATCH', `/members/${id}`, { role: 'member' });
  expect([await stepDown(), await browser.call('DELETE', `/members/${id}`)].map(failure)).toEqual(
    Array(2).fill([409, 'LAST_OWNER']),
  );
  await ok(visitor().useLink(invited.inviteUrl));
  await ok(stepDown());
});

test('whether an owner may renew a link does not hang on the audit log', async () => {
  const [owner, earlier, withToken] = [await server.member('owner'), await server.member(), await server.member()];
  await ok(server.admin('DELETE', `/members/${earlier.id}`));
  await ok(server.admin('DELETE', `/tokens/${withToken.tokenId}`));
  const again = await ok(server.admin('POST', '/workspaces/main/members', { email: earlier.email }));
  await server.sql(`UPDATE audit_entries SET created_at = now() + interval '1 hour' WHERE target = $1`, [
    earlier.email,
  ]);
  await server.sql('DELETE FROM audit_entries WHERE target = $1', [withToken.email]);
  const renew = async ({ id }) => (await server.as(owner.token, 'POST', `/members/${id}/password-link`)).status;
  expect([await renew(again), await renew(withToken)]).toEqual([201, 403]);
});
