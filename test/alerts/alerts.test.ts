import { invocable, overRest } from '../invoke/support.js';
import { ok, times, until, useSharedServer } from '../support/index.js';
import { addChannel, channelsOf, looking, passTime, retryNow, watchedTeam } from './support.js';

const WORDS = 'the-words-of-a-customer';
/** So that mail for an agent without a listener is no news. */
const PATIENT = { patienceSeconds: 86_400 };
const server = useSharedServer();
let team;
beforeEach(async () => (team = await watchedTeam(server)));
afterEach(async () => {
  expect(JSON.stringify(team.receiver.requests)).not.toContain(WORDS);
  await team.close();
});

const act = (agent, task, verb, body = {}) =>
  ok(server.admin('POST', `/agents/${agent.handle}/tasks/${task.id}/${verb}`, body));
const notes = async () =>
  (await server.sql('SELECT memory FROM alert_channels WHERE id = $1', [team.channel.id]))[0].memory.notes;

test('an approval is told with a link, and so is its all-clear', async () => {
  const agent = await team.agent({ approveMessages: 'all' });
  await team.watch(PATIENT);
  const task = await agent.send(team.member, WORDS);
  const text = `1 task needs a person at @${agent.handle}.`;
  const item = {
    topic: 'needs-person',
    status: 'raised',
    agent: agent.handle,
    count: 1,
    text,
    url: `${server.url}/console/w/${team.slug}/attention`,
  };
  expect(await team.alert(1)).toEqual({
    type: 'alert.raised',
    timestamp: expect.any(String),
    data: { workspace: team.slug, items: [item], more: 0 },
  });
  await act(agent, task, 'approve');
  expect(await team.alert(2)).toMatchObject({
    type: 'alert.cleared',
    data: { items: [{ topic: 'needs-person', status: 'cleared' }] },
  });

  // Each next one comes within the minute.
  for (const nth of [3, 4, 5]) {
    await passTime(server, team.channel, 0.8);
    const next = await agent.send(team.member, WORDS);
    expect(await team.texts(nth)).toEqual([text]);
    await act(agent, next, 'approve');
  }
});

test("an agent's question and a reply to a person are told, and a takeover is not", async () => {
  const [asking, answered, taken] = [await team.agent(), await team.agent(), await team.agent()];
  await asking.send(team.member, WORDS);
  await ok(asking.act('ask-person', await asking.next(), { text: WORDS }));
  const task = await answered.send(team.member);
  await act(answered, task, 'take-over');
  await act(answered, task, 'reply', { text: 'Which one?', state: 'input-required' });
  await answered.send(team.member, WORDS, { taskId: task.id });
  await act(taken, await taken.send(team.member), 'take-over');
  await team.watch();
  expect((await team.texts(1)).sort()).toEqual(
    [asking, answered].map(({ handle }) => `1 task needs a person at @${handle}.`).sort(),
  );
});

test('a storm of 1,000 is a few alerts, and one more an hour later is told', async () => {
  const agent = await team.agent({ approveMessages: 'all' });
  await team.watch(PATIENT);
  for (let wave = 0; wave < 20; wave++) {
    await times(50, () => agent.send(team.member, WORDS));
    await server.sql(`SELECT signal('alerts', '')`);
  }
  const isWhole = () => team.receiver.requests.at(-1)?.text.includes('1,000 or more tasks need a person');
  await team.alert(1);
  await passTime(server, team.channel, 15);
  await looking(server, isWhole);
  const sent = team.receiver.requests.length;
  expect(sent).toBeLessThanOrEqual(3);

  await passTime(server, team.channel, 60);
  await agent.send(team.member);
  expect((await team.alert(sent + 1)).type).toBe('alert.raised');
});

test("mail for an agent that is away is told after the channel's patience, and cleared once it is taken", async () => {
  const [agent, paused] = [await team.agent(), await team.agent()];
  await times(2, () => agent.send(team.member, WORDS));
  await paused.send(team.member);
  await paused.set({ paused: true });
  await team.watch({ patienceSeconds: 600 });
  await looking(server, async () => Object.keys(await notes()).length > 0);
  expect(await notes()).toEqual({ [`agent-down ${agent.id}`]: expect.objectContaining({ isRaised: false }) });

  await passTime(server, team.channel, 10);
  expect((await team.alert(1)).data.items).toEqual([
    expect.objectContaining({
      text: `@${agent.handle} is away, and 2 messages wait.`,
      url: `${server.url}/console/w/${team.slug}/agents/${agent.handle}`,
    }),
  ]);
  await agent.next();
  expect(await team.texts(2)).toEqual([`All clear: Mail for @${agent.handle} is no longer held up.`]);
});

test('failing and stuck agents are told apart from one that is only busy', async () => {
  const [failing, hung, deaf, busy] = await times(4, () => team.agent());
  await failing.send(team.member);
  await ok(failing.act('fail', await failing.next(), { fault: 'answerer', detail: WORDS, retryAfterSeconds: 3600 }));
  for (const agent of [hung, busy]) {
    await times(2, () => agent.send(team.member));
    await agent.next();
  }
  await server.sql(`UPDATE inbox_items SET leased_at = leased_at - interval '16 minutes' WHERE agent_id = $1`, [
    hung.id,
  ]);
  await deaf.send(team.member);
  await deaf.lease({ kinds: ['answer'] });
  await team.watch();
  const causes = Object.fromEntries((await team.alert(1)).data.items.map(({ agent, cause }) => [agent, cause]));
  expect(causes).toEqual({ [failing.handle]: 'failing', [hung.handle]: 'stuck', [deaf.handle]: 'stuck' });
});

test('an item out of attempts is told, and so is an earlier one that follows it', async () => {
  const agent = await team.agent({ maxAttempts: 1 });
  await times(2, () => agent.send(team.member, WORDS));
  const [first, second] = await agent.lease({ max: 2 });
  await team.watch();
  await ok(agent.act('release', second));
  expect(await team.texts(1)).toEqual([`1 item has run out of attempts at @${agent.handle}.`]);
  await ok(agent.act('release', first));
  await passTime(server, team.channel, 1);
  expect(await team.texts(2)).toEqual([`2 items have run out of attempts at @${agent.handle}.`]);
});

test('a limit that is reached is told, and raising it is the all-clear', async () => {
  const agent = await team.agent({ whoCanWrite: 'anyone', hourlyLimit: 1 });
  await team.watch(PATIENT);
  await agent.send(undefined);
  expect(await team.texts(1)).toEqual([`@${agent.handle} has reached its hourly limit on outside messages.`]);
  await agent.set({ hourlyLimit: 10, senderHourlyLimit: 1 });
  expect((await team.alert(2)).type).toBe('alert.cleared');

  await passTime(server, team.channel, 5);
  expect((await agent.trySend(undefined)).status).toBe(429);
  expect((await team.alert(3)).data.items).toMatchObject([{ topic: 'limit', cause: 'SENDER_HOURLY_LIMIT' }]);
});

test("a key's rate is told once it refuses, and changing it is the all-clear", async () => {
  const { slug, key: newKey } = await invocable(server);
  const [key, calm] = [await newKey({ name: 'shop', ratePerMinute: 1 }), await newKey({ ratePerMinute: 1 })];
  const statuses = [];
  for (const one of [calm, key, key, key]) statuses.push((await overRest(server, one, { id: 'nobody' }, WORDS)).status);
  expect(statuses).toEqual([404, 404, 429, 429]);
  team.channel = await ok(addChannel(server, slug, { kind: 'webhook', target: team.receiver.url }));
  expect((await team.alert(1)).data.items).toEqual([
    {
      topic: 'key-rate',
      status: 'raised',
      keyId: key.id,
      text: 'The API key "shop" has reached its limit of requests a minute.',
      url: `${server.url}/console/w/${slug}/keys/${key.id}`,
    },
  ]);
  await key.set({ ratePerMinute: 60 });
  expect((await team.alert(2)).type).toBe('alert.cleared');
  await ok(server.admin('DELETE', `/workspaces/${slug}`));
});

test("a spent budget is told in Slack, where a key's name stays text", async () => {
  const { slug, agent, key: newKey } = await invocable(server);
  const key = await newKey({ name: '<!channel> & <https://example.com|co>', dailyBudget: 1 });
  await Promise.all([overRest(server, key, agent, WORDS), agent.next().then((item) => agent.reply(item))]);
  await ok(addChannel(server, slug, { kind: 'slack', target: team.receiver.url }));
  const name = '&lt;!channel&gt; &amp; &lt;https://example.com|co&gt;';
  expect(JSON.parse((await team.receiver.request(1)).text)).toEqual({
    text: `*Restante, workspace ${slug}*\nThe API key "${name}" has spent today's budget. <${server.url}/console/w/${slug}/keys/${key.id}|Open>`,
    unfurl_links: false,
  });
  await key.set({ dailyBudget: 2 });
  expect((await looking(server, () => team.receiver.requests[1])).text).toContain('has budget again');
  await ok(server.admin('DELETE', `/workspaces/${slug}`));
});

test('a channel that fails shows it, and gets its alerts in order once it is back', async () => {
  const agent = await team.agent();
  team.receiver.answer = (_request, response) => response.writeHead(503).end();
  await agent.send(team.member);
  await team.watch();
  const failing = async () => (await channelsOf(server, team.slug))[0].failing;
  expect(await until(failing)).toEqual({ problem: 'The receiver answered 503.', since: expect.any(String) });
  await agent.reply(await agent.next());
  await looking(server, async () => (await notes())[`agent-down ${agent.id}`].goneSince);

  const refused = team.receiver.requests.splice(0);
  team.receiver.answer = (_request, response) => response.end();
  await ok(server.admin('POST', `/deliveries/${refused[0].headers['webhook-id']}/retry`));
  expect([(await team.alert(1)).type, (await team.alert(2)).type]).toEqual(['alert.raised', 'alert.cleared']);
  expect(new Set([...refused, team.receiver.requests[0]].map(({ headers }) => headers['webhook-id'])).size).toBe(1);
  expect(await failing()).toBeNull();
});

test('a deleted channel gets nothing more, and a deleted workspace leaves no alert behind', async () => {
  const doomed = await watchedTeam(server);
  doomed.receiver.answer = (_request, response) => response.writeHead(503).end();
  await (await doomed.agent()).send(doomed.member);
  await doomed.watch();
  const id = (await doomed.receiver.request(1)).headers['webhook-id'];
  await ok(server.admin('DELETE', `/alert-channels/${doomed.channel.id}`));
  await retryNow(server, doomed.slug);
  const log = async () =>
    (await ok(server.admin('GET', `/workspaces/${doomed.slug}/deliveries?kind=alert&status=skipped`))).items[0];
  expect(await until(log)).toMatchObject({
    id,
    agent: null,
    attempts: { 0: { detail: 'The channel has been deleted.' } },
  });
  await doomed.close();
  expect(await server.sql('SELECT FROM deliveries WHERE id = $1', [id])).toEqual([]);
});
