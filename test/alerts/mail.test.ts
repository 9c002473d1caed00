import { account, Browser, invitation, joined, PASSWORD, secretOf } from '../accounts/browser.js';
import { restante } from '../operations/support.js';
import {
  describeOnPostgres,
  failure,
  ok,
  startReceiver,
  tally,
  times,
  uniqueName,
  until,
  useServer,
} from '../support/index.js';
import { MAIL_PASSWORD, startMailServer } from './mail-server.js';
import { addChannel, channelsOf, looking, retryNow } from './support.js';

const smtp = await startMailServer();
const server = useServer({ env: { ...smtp.env, RESTANTE_TRUST_PROXY: 'loopback', RESTANTE_LOG_LEVEL: 'debug' } });
afterAll(() => smtp.stop());
afterEach(() => {
  smtp.password = MAIL_PASSWORD;
  for (const secret of [MAIL_PASSWORD, encodeURIComponent(MAIL_PASSWORD), '/password#'])
    expect(server.output).not.toContain(secret);
});

const newAddress = () => `${uniqueName('person')}@example.com`;
const tryOut = ({ id }) => ok(server.admin('POST', `/alert-channels/${id}/test`));
const outbox = () => server.sql('SELECT * FROM deliveries');
const settled = () =>
  until(async () => (await outbox()).every(({ status }) => status !== 'pending'), 'the outbox to empty');

/** A workspace with mail for an agent that is away, and an email channel. */
async function awayWithChannel() {
  const [slug, target] = [await server.workspace(), newAddress()];
  const agent = await server.agent({}, slug);
  await agent.send(await server.member('member', slug), 'the-words-of-a-customer');
  return {
    slug,
    agent,
    target,
    channel: await ok(addChannel(server, slug, { kind: 'email', target: target.toUpperCase() })),
  };
}

describe('alerts', () => {
  test('arrive as plain text over TLS, with a link', async () => {
    const { slug, agent, target } = await awayWithChannel();
    const news = `@${agent.handle} is away, and 1 message waits.`;
    const mail = await smtp.mail(target);
    expect(mail).toMatchObject({
      to: [target],
      secure: true,
      links: [`${server.url}/console/w/${slug}/agents/${agent.handle}`, `${server.url}/console/w/${slug}/alerts`],
    });
    expect(mail.headers).toMatchObject({
      from: 'Restante <restante@example.com>',
      subject: `[Restante ${slug}] ${news}`,
      'content-type': 'text/plain; charset=utf-8',
    });
    expect(mail.text).toContain(news);
    expect(mail.text).not.toContain('customer');
  });

  test("a key's name adds no header and no line", async () => {
    const [slug, target] = [await server.workspace(), newAddress()];
    const key = await ok(
      server.admin('POST', `/workspaces/${slug}/api-keys`, {
        name: 'a\r\nBcc: b@example.com\r\n\r\nc',
        dailyBudget: 1,
      }),
    );
    await server.sql(
      `INSERT INTO api_key_usage (key_id, day, invokes) VALUES ($1, (now() AT TIME ZONE 'UTC')::date, 1)`,
      [key.id],
    );
    await ok(addChannel(server, slug, { kind: 'email', target }));
    const { to, headers, text } = await smtp.mail(target);
    expect([to, headers.bcc, text.split('\n')[0]]).toEqual([
      [target],
      undefined,
      `The API key "a Bcc: b@example.com c" has spent today's budget.`,
    ]);
  });

  test('a test, and doctor, say what is wrong without the password', async () => {
    const slug = await server.workspace();
    const channel = await ok(addChannel(server, slug, { kind: 'email', target: 'ann@nowhere.example' }));
    expect(await tryOut(channel)).toEqual({
      ok: false,
      problem: 'The mail server refused the recipient: 550 No such mailbox',
    });
    smtp.password = 'another';
    const problem = 'The mail server refused the user name or the password (535).';
    expect(await tryOut(channel)).toEqual({ ok: false, problem });
    const { code, stdout } = await restante(['doctor'], server.env);
    expect([code, stdout]).toEqual([1, expect.stringContaining(`problem  mail        ${problem}`)]);
    expect(stdout).not.toContain('p@ss');
  });

  test('a private address is refused by the outbound guard, and the test names the setting', async () => {
    const [slug, receiver] = [await server.workspace(), await startReceiver()];
    for (const kind of ['slack', 'webhook']) {
      const channel = await ok(addChannel(server, slug, { kind, target: `${receiver.url}/${kind}` }));
      expect((await tryOut(channel)).problem).toContain('add 127.0.0.1/32 to RESTANTE_OUTBOUND_ALLOW');
    }
    receiver.close();
    expect(receiver.requests).toEqual([]);
  });

  test('one outlasts a mail server that is down and a crash, and comes once', async () => {
    await settled();
    await smtp.stop();
    const { slug, agent, target } = await awayWithChannel();
    const { problem } = await until(async () => (await channelsOf(server, slug))[0].failing);
    expect(problem).toBe('The mail server could not be reached (ECONNREFUSED).');
    const before = smtp.mails.length;
    await server.stop('SIGKILL');
    await smtp.start();
    await server.start();
    await ok(server.admin('POST', `/workspaces/${slug}/deliveries/retry`, { since: '2000-01-01T00:00Z' }));
    await smtp.mail(target);

    await agent.next();
    await looking(server, () => smtp.to(target)[1]);
    const alerts = smtp.mails.slice(before).filter(({ headers }) => headers.subject.startsWith('['));
    expect(alerts.map(({ text }) => text.split('\n')[0])).toEqual([
      `@${agent.handle} is away, and 1 message waits.`,
      `All clear: Mail for @${agent.handle} is no longer held up.`,
    ]);
  });
});

describe('an invitation', () => {
  const invite = (slug, email, token = server.adminToken) =>
    ok(server.as(token, 'POST', `/workspaces/${slug}/members`, { email }));

  test('is mailed with the link that its owner is shown', async () => {
    const [owner, email] = [await server.member('owner'), newAddress()];
    const { inviteUrl, mailed } = await invite('main', email, owner.token);
    const { links, text } = await smtp.mail(email);
    expect([mailed, links, text]).toEqual([
      true,
      [inviteUrl],
      expect.stringContaining(`${owner.email} has invited you to the workspace main`),
    ]);
    await ok(new Browser(server).useLink(inviteUrl));
  });

  test('waits sealed, and is not sent once another has replaced it', async () => {
    const [slug, email] = [await server.workspace(), newAddress()];
    smtp.password = 'another';
    const invited = await invite(slug, email);
    const attempt = await until(
      async () =>
        (await ok(server.admin('GET', `/workspaces/${slug}/deliveries?kind=invitation`))).items[0].attempts[0],
    );
    expect(attempt.detail).toBe(`To ${email}: The mail server refused the user name or the password (535).`);
    expect(JSON.stringify(await outbox())).not.toContain(secretOf(invited.inviteUrl));
    const renewed = await server.passwordLink(invited);
    smtp.password = MAIL_PASSWORD;
    await retryNow(server, slug);
    await settled();
    expect(smtp.to(email).map(({ links }) => links)).toEqual([[renewed]]);
  });

  test('is not mailed for an address that is made up, nor is the reset of a member who has only a token', async () => {
    const email = newAddress();
    const script = await ok(server.admin('POST', '/workspaces/main/members', { email, mail: false }));
    await ok(server.admin('POST', `/members/${script.id}/tokens`, {}));
    const reset = await ok(server.admin('POST', `/members/${script.id}/password-link`));
    await ok(new Browser(server).call('POST', '/password-link/request', { email }));
    await settled();
    expect([script.mailed, reset.mailed, smtp.to(email)]).toEqual([false, false, []]);
  });

  test('past 50 in an hour is only shown', async () => {
    const slug = await server.workspace();
    const [{ id }] = await server.sql('SELECT id FROM workspaces WHERE slug = $1', [slug]);
    await server.sql('SELECT take_hourly($1, 50) FROM generate_series(1, 49)', [`invitations of ${id}`]);
    expect([(await invite(slug, newAddress())).mailed, (await invite(slug, newAddress())).mailed]).toEqual([
      true,
      false,
    ]);
  });
});

describe('a forgotten password', () => {
  let networks = 0;
  const visitor = () => new Browser(server, { 'x-forwarded-for': `203.0.113.${++networks}` });
  const ask = (email, browser = visitor()) => browser.call('POST', '/password-link/request', { email });
  const resets = (email) => smtp.to(email).filter(({ headers }) => headers.subject === 'Reset your Restante password');
  async function mailedLinks(email) {
    const before = resets(email).length;
    await ok(ask(email));
    return (await until(() => resets(email)[before])).links;
  }

  test('is reset by a link that works once, and ends what the old one gave', async () => {
    const member = await joined(server);
    const [[first], [second]] = [await mailedLinks(member.email), await mailedLinks(member.email)];
    await ok(member.browser.call('GET', '/me'));
    await ok(visitor().useLink(first, 'a new long password'));
    for (const link of [first, second]) expect(failure(await visitor().useLink(link))).toEqual([403, 'INVALID_LINK']);
    const refused = [
      await member.browser.call('GET', '/me'),
      await server.as(member.token, 'GET', '/me'),
      await visitor().signIn(member.email),
    ];
    expect(refused.map(({ status }) => status)).toEqual([401, 401, 401]);
    await ok(visitor().signIn(member.email, 'a new long password'));
  });

  test("its link lasts an hour, and ends with a changed password or the administrator's link", async () => {
    const member = await joined(server);
    const [link] = await mailedLinks(member.email);
    const lasts =
      'SELECT ceil(extract(epoch FROM expires_at - now()) / 600)::integer * 10 AS minutes FROM password_links WHERE member_id = $1';
    expect(await server.sql(lasts, [member.id])).toEqual([{ minutes: 60 }]);
    await ok(member.browser.call('PUT', '/me/password', { currentPassword: PASSWORD, password: `${PASSWORD} 2` }));
    expect((await visitor().useLink(link)).status).toBe(403);

    const [later] = await mailedLinks(member.email);
    expect((await ok(server.admin('POST', `/members/${member.id}/password-link`))).mailed).toBe(false);
    expect((await visitor().useLink(later)).status).toBe(403);
  });

  test('one address gets a link for each of its accounts, and its invitation stays as it is', async () => {
    const [email, slugs] = [newAddress(), [await server.workspace(), await server.workspace(), 'main']];
    const invitations = [];
    for (const slug of slugs)
      invitations.push(await ok(server.admin('POST', `/workspaces/${slug}/members`, { email })));
    for (const { inviteUrl } of invitations.slice(0, 2)) await ok(visitor().useLink(inviteUrl));
    const administrators = await server.passwordLink(invitations[0]);

    const links = await mailedLinks(email);
    const holder = async (link) =>
      (await ok(visitor().call('POST', '/password-link/holder', { secret: secretOf(link) }))).workspace;
    expect(await Promise.all([...links, invitations[2].inviteUrl, administrators].map(holder))).toEqual([
      ...slugs,
      slugs[0],
    ]);
    await ok(visitor().useLink(links[1], 'a new long password'));
    await ok(visitor().signIn(email, PASSWORD, slugs[0]));
  });

  test('a mailbox opens an account only while each of its workspaces has invited that address', async () => {
    const { email, browser, slug } = await account(server, { email: newAddress() });
    const [same, other] = [await invitation(server, email), await invitation(server, newAddress())];
    await ok(browser.accept(same.inviteUrl, { currentPassword: PASSWORD, password: 'for the same address' }));
    const [earlier, ...more] = await mailedLinks(email);
    expect([resets(email)[0].text, more]).toEqual([expect.stringContaining(`${slug}, ${same.slug}`), []]);

    await ok(
      browser.accept(other.inviteUrl, { currentPassword: 'for the same address', password: 'for both addresses' }),
    );
    expect((await visitor().useLink(earlier)).status).toBe(403);
    expect(await mailedLinks(email)).toBeNull();
    expect(resets(email)[1].text).toContain('Ask the administrator');
  });

  test('an invited mailbox opens neither the making of workspaces nor one that was made', async () => {
    const { email, browser } = await account(server, { email: newAddress() });
    const { id } = await ok(browser.call('GET', '/account'));
    const allow = (mayCreateWorkspaces) => ok(server.admin('PATCH', `/accounts/${id}`, { mayCreateWorkspaces }));
    const [earlier] = await mailedLinks(email);
    await allow(true);
    expect([(await visitor().useLink(earlier)).status, await mailedLinks(email)]).toEqual([403, null]);

    const made = { slug: uniqueName('made'), currentPassword: PASSWORD, password: 'for the new workspace' };
    await ok(browser.call('POST', '/account/workspaces', made));
    await allow(false);
    expect(await mailedLinks(email)).toBeNull();
  });

  test('a request does the same for any address, and leaves neither link nor trace for operators', async () => {
    const slug = await server.workspace();
    const [{ email }, nobody] = [await joined(server, 'member', slug), newAddress()];
    await settled();
    const logs = () =>
      Promise.all(['deliveries', 'audit'].map((log) => ok(server.admin('GET', `/workspaces/${slug}/${log}`))));
    const [logsBefore, rowsBefore] = [await logs(), (await outbox()).length];
    const answers = async (address) => {
      const all = [];
      for (let n = 0; n < 4; n++) all.push(await ask(address));
      return all.map(({ status, text }) => [status, text.replace(/\d+/g, 'N')]);
    };
    const known = await answers(email);
    expect(known.map(([status]) => status)).toEqual([204, 204, 204, 429]);
    expect(await answers(nobody)).toEqual(known);
    await settled();

    const rows = await outbox();
    expect([rows.length - rowsBefore, resets(email).length, smtp.to(nobody), await logs()]).toEqual([
      6,
      3,
      [],
      logsBefore,
    ]);
    expect(JSON.stringify(rows)).not.toMatch(RegExp(`rst_|${nobody}`));
    // Whoever used up the limit has locked nobody out.
    await ok(visitor().signIn(email));
    await ok(visitor().useLink(resets(email)[0].links[0]));
  });

  test('one network asks for 20 an hour, and another site for none', async () => {
    const browser = visitor();
    expect(tally((await times(22, () => ask(newAddress(), browser))).map(({ status }) => status))).toEqual({
      204: 20,
      429: 2,
    });
    expect((await ask(newAddress(), new Browser(server, { 'sec-fetch-site': 'cross-site' }))).status).toBe(403);
  });
});

describeOnPostgres('with two processes', () => {
  test('each alert is made once', async () => {
    await server.sibling({ role: 'worker' });
    const slug = await server.workspace();
    const agent = await server.agent({}, slug);
    const member = await server.member('member', slug);
    const targets = Array.from({ length: 10 }, newAddress);
    for (const target of targets) await ok(addChannel(server, slug, { kind: 'email', target }));
    await agent.send(member);
    // One signal sets both processes looking at once.
    await looking(server, () => targets.every((target) => smtp.to(target)[0]));
    await settled();
    expect(targets.map((target) => smtp.to(target).length)).toEqual(targets.map(() => 1));
  });
});
