import { Webhook } from 'standardwebhooks';
import { Browser } from '../accounts/browser.js';
import { restante } from '../operations/support.js';
import { failure, ok, startReceiver, tally, times, until, useSharedServer } from '../support/index.js';
import { addChannel, channelsOf } from './support.js';

const server = useSharedServer();
let slug, receiver;
beforeEach(async () => ([slug, receiver] = [await server.workspace(), await startReceiver()]));
afterEach(async () => {
  await ok(server.admin('DELETE', `/workspaces/${slug}`));
  receiver.close();
});

const add = (kind, target) => addChannel(server, slug, { kind, target });
const tryOut = ({ id }) => server.admin('POST', `/alert-channels/${id}/test`);

test("a webhook's secret is shown once, and signs its test", async () => {
  const { secret, ...channel } = await ok(add(' Webhook ', ` ${receiver.url}/hook\r\n`));
  expect(await channelsOf(server, slug)).toEqual([channel]);
  expect(channel).toMatchObject({
    kind: 'webhook',
    target: `${receiver.url}/hook`,
    failing: null,
    lastDeliveredAt: null,
  });
  expect(await ok(tryOut(channel))).toEqual({ ok: true });
  const [{ text, headers }] = receiver.requests;
  expect(new Webhook(secret).verify(text, headers)).toMatchObject({
    type: 'alert.test',
    data: { workspace: slug, items: [] },
  });
  expect((await channelsOf(server, slug))[0].lastDeliveredAt).not.toBeNull();
  expect(JSON.stringify(await server.sql('SELECT * FROM alert_channels'))).not.toContain(secret);
});

test("Slack's URL is in no answer, log or table, and its refusal is put plainly", async () => {
  const secret = 'T000/B000/madeUpForThisTestOnly';
  receiver.answer = (_request, response) => response.writeHead(404).end('no_service');
  await (await server.agent({}, slug)).send(await server.member('member', slug));
  const channel = await ok(add('slack', `${receiver.url}/services/${secret}`));
  expect(channel.target).toBe(`${receiver.url}/…Only`);
  const trial = await ok(tryOut(channel));
  expect(trial).toEqual({ ok: false, problem: expect.stringContaining('Slack does not know this webhook') });
  expect(receiver.requests[0].path).toBe(`/services/${secret}`);

  const read = (path) => ok(server.admin('GET', `/workspaces/${slug}/${path}`));
  const failed = await until(async () => (await read('deliveries?status=failed')).items[0]);
  const seen = [
    channel,
    trial,
    failed,
    await channelsOf(server, slug),
    await server.sql('SELECT * FROM alert_channels'),
  ];
  await ok(server.admin('DELETE', `/alert-channels/${channel.id}`));
  const audit = await read('audit');
  expect(audit.items.slice(0, 3).map(({ action }) => action)).toEqual(
    ['delete', 'test', 'create'].map((verb) => `alert-channel.${verb}`),
  );
  expect(JSON.stringify([seen, audit, server.output])).not.toContain('madeUp');
});

test.each([
  ['email', 'ann@example.com, bob@example.com', 'must be one email address'],
  ['email', '"a\r\nBcc: b"@example.com', 'must be one email address'],
  ['slack', '#alerts', 'must be an http or https URL'],
  ['webhook', 'https://user:secret@example.com', 'without a user name or password'],
])('%s to %j is refused', async (kind, target, why) => {
  const { status, body } = await add(kind, target);
  expect([status, body.error.message]).toEqual([400, expect.stringContaining(why)]);
});

test('with mail off, all that needs it says which settings are missing', async () => {
  const answers = [
    await add('email', 'ann@example.com'),
    await new Browser(server).call('POST', '/password-link/request', { email: 'ann@example.com' }),
  ];
  for (const answer of answers)
    expect([...failure(answer), answer.text]).toEqual([409, 'MAIL_OFF', expect.stringContaining('RESTANTE_SMTP_URL')]);
  expect(await server.invited('member', slug)).toMatchObject({
    mailed: false,
    inviteUrl: expect.stringContaining('#rst_'),
  });
});

test('channels, new channels and tests are bounded, however many come at once', async () => {
  const outcomes = async (count, call) => tally((await times(count, call)).map((answer) => failure(answer)[1] ?? 'ok'));
  expect(await outcomes(2, () => add('slack', `${receiver.url}/same`))).toEqual({ ok: 1, CHANNEL_EXISTS: 1 });
  expect(await outcomes(11, (n) => add('slack', `${receiver.url}/${n}`))).toEqual({ ok: 9, TOO_MANY_CHANNELS: 2 });
  const channels = await channelsOf(server, slug);
  expect(await outcomes(32, (n) => tryOut(channels[n % 10]))).toEqual({ ok: 30, TOO_MANY_REQUESTS: 2 });
  expect(receiver.requests).toHaveLength(30);

  for (let [last] = channels, made = 10; made <= 30; made++) {
    await ok(server.admin('DELETE', `/alert-channels/${last.id}`));
    const answer = await add('slack', receiver.url);
    expect(answer.status).toBe(made < 30 ? 201 : 429);
    last = answer.body;
  }
});

test('the command adds, tests, lists and deletes', async () => {
  const run = (...args) =>
    restante(['alert', ...args, '--workspace', slug], { RESTANTE_URL: server.url, RESTANTE_TOKEN: server.adminToken });
  receiver.answer = (_request, response) => response.writeHead(500).end();
  expect((await run('add', 'webhook', receiver.url, '--patience', '5m')).stdout).toMatch(/shown this once: whsec_/);
  expect(await run('test', receiver.url)).toMatchObject({ code: 1, stdout: 'It failed. The receiver answered 500.\n' });
  expect(await run('list')).toMatchObject({
    stdout: expect.stringMatching(/webhook .* 300 +failing/),
    stderr: expect.stringContaining('answered 500'),
  });
  expect((await run('delete', receiver.url)).code).toBe(0);
  expect(await channelsOf(server, slug)).toEqual([]);
});
