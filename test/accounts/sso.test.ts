import { personOf } from '../../dist/apps/api/src/auth/sso/person.js';
import { readSettings } from '../../dist/apps/api/src/config/read-settings.js';
import { checkSso } from '../../dist/apps/api/src/doctor/check-sso.js';
import { runCli } from '../cli/support/programs.js';
import { failure, ok, uniqueName, until } from '../support/index.js';
import { startOidcProvider } from '../support/oidc.js';
import { account, Browser, invitation, PASSWORD, secretOf, setupLinks } from './browser.js';
import { startServerWithSso } from './sso-support.js';

let provider, server;
beforeAll(async () => {
  provider = await startOidcProvider({ claimsInIdToken: false });
  server = await startServerWithSso(provider);
});
afterEach(() => expect(server.takeLoggedErrors()).toEqual([]));
afterAll(async () => {
  await server.close();
  provider.close();
});

function person(claims = {}) {
  const subject = uniqueName('subject');
  provider.accounts[subject] = { email: `${subject}@example.com`, email_verified: true, ...claims };
  return { subject, ...provider.accounts[subject] };
}

/** The body that finishes what `beginning` began. */
async function visitProvider(beginning, { subject }, options?) {
  const { url, attempt } = await ok(beginning);
  return { attempt, query: new URL(await provider.signIn(url, subject, options)).search };
}

const begin = (browser = new Browser(server)) => browser.call('POST', '/sso/begin');
const beginLink = (browser, currentPassword = PASSWORD) => browser.call('POST', '/account/sso', { currentPassword });
const finish = (body, browser = new Browser(server)) => browser.call('POST', '/sso/finish', body);

async function signedIn(who) {
  const browser = new Browser(server);
  await ok(finish(await visitProvider(begin(), who), browser));
  return browser;
}

// First, while the server has no owner and no workspace but `main`.
test('the printed link makes the first owner of somebody who has signed in', async () => {
  const browser = await signedIn(person());
  expect(await browser.workspaces()).toEqual([]);
  const setUp = (secret) => browser.call('POST', '/account/setup', { secret });
  expect(failure(await setUp('rst_guess'))).toEqual([403, 'INVALID_LINK']);
  expect(await ok(setUp(secretOf(await until(() => setupLinks(server)[0]))))).toMatchObject({
    signsInWith: 'sso',
    mayCreateWorkspaces: true,
    memberships: [{ workspace: 'main', role: 'owner' }],
  });
  await ok(browser.call('POST', '/account/workspaces', { slug: 'made' }));
  expect(await browser.workspaces()).toEqual(['main', 'made']);
});

test('a verified email claims the invitations that still work, and nothing that has been used', async () => {
  const email = `${uniqueName('claimed')}@example.com`;
  const [waiting, expired, withToken] = [
    await invitation(server, email),
    await invitation(server, email),
    await invitation(server, email),
  ];
  const withPassword = await account(server, { email });
  await server.sql('UPDATE password_links SET expires_at = now() WHERE member_id = $1', [expired.id]);
  await ok(server.admin('POST', `/members/${withToken.id}/tokens`, {}));
  for (const member of [withToken, withPassword]) await server.passwordLink(member);

  for (const verified of [false, undefined]) {
    expect(await (await signedIn(person({ email, email_verified: verified }))).workspaces()).toEqual([]);
  }
  const browser = await signedIn(person({ email: email.toUpperCase() }));
  expect([await browser.workspaces(), await withPassword.browser.workspaces()]).toEqual([
    [waiting.slug],
    [withPassword.slug],
  ]);
  expect(failure(await new Browser(server).useLink(waiting.inviteUrl))).toEqual([403, 'INVALID_LINK']);
});

test('an identity is its subject, whatever becomes of its email', async () => {
  const first = person();
  const { slug } = await invitation(server, first.email);
  await signedIn(first);
  provider.accounts[first.subject].email = 'renamed@example.com';
  expect(await (await signedIn(person({ email: first.email }))).workspaces()).toEqual([]);
  expect(await ok((await signedIn(first)).call('GET', '/account'))).toMatchObject({
    email: 'renamed@example.com',
    workspace: slug,
  });
});

test('the same subject at another issuer is somebody else', async () => {
  const who = person();
  await invitation(server, who.email);
  await signedIn(who);
  await server.sql(`UPDATE accounts SET issuer = 'https://earlier.example' WHERE subject = $1`, [who.subject]);
  expect(await (await signedIn(who)).workspaces()).toEqual([]);
});

test('somebody without a verified email accepts an invitation by its link, and gets no password', async () => {
  const browser = await signedIn(person({ email: undefined }));
  const { inviteUrl, slug, id } = await invitation(server, 'anybody@example.com');
  expect((await browser.accept(inviteUrl, { password: PASSWORD })).body.error.details[0].field).toBe('password');
  await ok(browser.accept(inviteUrl));
  expect(await ok(browser.inTab(slug, 'GET', '/me'))).toMatchObject({ id });
  const change = await browser.inTab(slug, 'PUT', '/me/password', { currentPassword: 'none', password: PASSWORD });
  expect(failure(change)).toEqual([403, 'FORBIDDEN']);
});

test('an email that is not verified does not get the allowance that was meant for its owner', async () => {
  const allow = (name) =>
    runCli(['account', 'set', name, '--may-create-workspaces', 'true'], {
      env: { RESTANTE_URL: server.url, RESTANTE_TOKEN: server.adminToken },
    });
  const who = person({ email_verified: false });
  const browser = await signedIn(who);
  expect(await allow(who.email)).toMatchObject({ code: 1, stderr: expect.stringContaining('has not verified') });
  const { id, ...own } = await ok(browser.call('GET', '/account'));
  expect(own).toMatchObject({ emailUnverified: true, mayCreateWorkspaces: false });
  expect((await allow(id)).code).toBe(0);

  provider.accounts[who.subject].email_verified = true;
  await signedIn(who);
  expect((await allow(who.email)).code).toBe(0);
});

test('linking ends the password, its sessions and its reset links, before the identity gains anything', async () => {
  const [who, { browser: owners, email, slug, id }] = [person(), await account(server)];
  const [resetLink, later] = [await server.passwordLink({ id }), await invitation(server, who.email)];
  const holder = new Browser(server);
  await ok(holder.signIn(email));
  expect((await beginLink(holder, 'wrong')).body.error.details[0].field).toBe('currentPassword');
  await ok(finish(await visitProvider(beginLink(holder), who), holder));

  expect([await holder.workspaces(), await (await signedIn(who)).workspaces()]).toEqual(
    Array(2).fill([slug, later.slug]),
  );
  expect([await owners.workspaces(), (await new Browser(server).signIn(email)).status]).toEqual([401, 401]);
  expect((await new Browser(server).useLink(resetLink)).status).toBe(403);
});

test('a link is finished only in the session that began it', async () => {
  const [who, begun, other] = [person(), await account(server), await account(server)];
  const body = await visitProvider(beginLink(begun.browser), who);
  expect(failure(await finish(body, other.browser))).toEqual([403, 'SSO_STALE']);
  expect((await finish(body)).status).toBe(401);
  await ok(new Browser(server).useLink(await server.passwordLink(begun), 'reset meanwhile'));
  expect((await finish(body, begun.browser)).status).toBe(401);
  expect(await (await signedIn(who)).workspaces()).toEqual([]);
});

test('a reset shuts out the identity that somebody else linked, and a claim ends a reset link', async () => {
  const [thief, robbed] = [person(), await account(server)];
  await ok(finish(await visitProvider(beginLink(robbed.browser), thief), robbed.browser));
  const rightful = new Browser(server);
  await ok(rightful.useLink(await server.passwordLink(robbed), 'the rightful password'));
  expect([await robbed.browser.workspaces(), await (await signedIn(thief)).workspaces()]).toEqual([401, []]);
  await ok(rightful.signIn(robbed.email, 'the rightful password'));

  const who = person();
  const first = await invitation(server, who.email);
  await signedIn(who);
  const resetLink = await server.passwordLink(first);
  await invitation(server, who.email);
  await signedIn(who);
  expect((await new Browser(server).useLink(resetLink)).status).toBe(403);
});

test("the provider's answer counts once, and only with its own attempt", async () => {
  const who = person();
  const [one, another] = [await visitProvider(begin(), who), await visitProvider(begin(), who)];
  const stolenCode = new URLSearchParams(another.query);
  stolenCode.set('code', new URLSearchParams(one.query).get('code'));
  for (const body of [
    { ...one, attempt: another.attempt },
    { ...one, attempt: 'made up' },
    { ...another, query: `?${stolenCode}` },
  ]) {
    expect(failure(await finish(body))).toEqual([403, 'SSO_STALE']);
  }
  expect(failure(await finish(another, new Browser(server, { 'sec-fetch-site': 'cross-site' })))).toEqual([
    403,
    'CROSS_SITE_REQUEST',
  ]);
  await ok(finish(another));
  expect(failure(await finish(another))).toEqual([403, 'SSO_STALE']);
  expect(failure(await finish(await visitProvider(begin(), who, { deny: true })))).toEqual([403, 'SSO_REFUSED']);
});

test('a provider that is away is named as the cause, and the same answer works once it is back', async () => {
  const body = await visitProvider(begin(), person());
  provider.away = true;
  const refused = await finish(body).finally(() => (provider.away = false));
  expect([refused.status, refused.body.error.message]).toEqual([502, expect.stringContaining('cannot be reached')]);
  await ok(finish(body));
  expect(server.output).not.toContain(new URLSearchParams(body.query).get('code'));
});

test('with passwords off none is taken or set, and a link from the administrator moves a person over', async () => {
  const [left, invited, who] = [
    await account(server, { role: 'owner' }),
    await invitation(server, 'new@example.com'),
    person(),
  ];
  const colleague = await ok(
    server.admin('POST', `/workspaces/${left.slug}/members`, { email: who.email, role: 'owner' }),
  );
  await server.crashAndRestart({ env: { RESTANTE_PASSWORDS: 'OFF' } });
  expect(await ok(server.as(undefined, 'GET', '/setup'))).toEqual({ needed: false, sso: true, passwordsOff: true });
  expect(await left.browser.workspaces()).toBe(401);

  const browser = await signedIn(person({ email: left.email }));
  const refusals = [
    await new Browser(server).signIn(left.email),
    await new Browser(server).useLink(invited.inviteUrl),
    await new Browser(server).call('POST', '/password-link/request', { email: left.email }),
    await browser.call('POST', '/account/join', { other: { email: left.email, password: PASSWORD } }),
  ];
  expect(refusals.map(failure)).toEqual(Array(4).fill([403, 'PASSWORDS_OFF']));
  const colleagues = await signedIn(who);
  const stepDown = () => colleagues.call('PATCH', `/members/${colleague.id}`, { role: 'member' });
  expect(failure(await stepDown())).toEqual([409, 'LAST_OWNER']);

  await ok(browser.accept(await server.passwordLink(left)));
  expect(await browser.workspaces()).toEqual([left.slug]);
  await ok(stepDown());
});

test('a wrong client secret is named as the cause', async () => {
  await server.crashAndRestart({ env: { RESTANTE_OIDC_CLIENT_SECRET: 'a typo' } });
  const { body } = await finish(await visitProvider(begin(), person()));
  expect(body.error).toMatchObject({
    code: 'SSO_FAILED',
    message: expect.stringContaining('RESTANTE_OIDC_CLIENT_SECRET'),
  });
});

test('a provider that takes the secret only as Basic gets it so', async () => {
  const strict = await startOidcProvider({ clientAuthMethods: ['client_secret_basic'], accounts: provider.accounts });
  try {
    strict.redirectUris.push(`${server.url}/console/sso`);
    const env = { RESTANTE_OIDC_ISSUER: strict.issuer, RESTANTE_OIDC_CLIENT_SECRET: strict.web.clientSecret };
    await server.crashAndRestart({ env });
    const [who, { url, attempt }] = [person(), await ok(begin())];
    const query = new URL(await strict.signIn(url, who.subject)).search;
    expect((await ok(finish({ attempt, query }))).email).toBe(who.email);
  } finally {
    strict.close();
  }
});

describe('the settings', () => {
  const SSO = {
    RESTANTE_OIDC_ISSUER: 'https://id.example/a',
    RESTANTE_OIDC_CLIENT_ID: 'id',
    RESTANTE_OIDC_CLIENT_SECRET: 's',
  };
  const read = (env) => readSettings(env, 'all', () => 'x'.repeat(40));

  test.each([
    [{ ...SSO, RESTANTE_OIDC_CLIENT_SECRET: '' }, 'RESTANTE_OIDC_CLIENT_SECRET is required'],
    [{ ...SSO, RESTANTE_OIDC_ISSUER: 'http://id.example' }, 'RESTANTE_OIDC_ISSUER is wrong'],
    [{ RESTANTE_PASSWORDS: 'off' }, 'only with single sign-on'],
    [{ ...SSO, RESTANTE_PASSWORDS: 'of' }, 'on or off'],
  ])('%j stop the start', (env, words) => {
    expect(() => read(env)).toThrow(words);
  });

  test('are checked by the doctor', async () => {
    const check = (issuer) => checkSso(read({ ...SSO, RESTANTE_OIDC_ISSUER: issuer }), 'https://restante.example');
    expect(await check(`${provider.issuer}/`)).toMatchObject([
      { level: 'ok', message: expect.stringContaining('https://restante.example/console/sso') },
    ]);
    expect(await check(`${provider.issuer}/typo`)).toMatchObject([
      { level: 'problem', message: expect.stringContaining('HTTP 404') },
    ]);
  });

  test("take the discovery document's address, in quotes", () => {
    const { sso } = read({ ...SSO, RESTANTE_OIDC_ISSUER: ' "https://id.example/a/.well-known/openid-configuration"' });
    expect(sso.issuer.href).toBe('https://id.example/a');
  });
});

test('only plain letters are folded, and only a true flag verifies', () => {
  const of = (email, verified) => personOf({ issuer: 'i', subject: 's' }, { email, email_verified: verified });
  expect(of('\u212Aim@Example.com', true).email).toBe('\u212Aim@example.com');
  expect([true, 'true', 'false', 1, null].map((flag) => of('a@b.c', flag).emailIsVerified)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
});
