import { ok, until, useSharedServer } from '../support/index.js';
import { useServices } from '../support/model.js';
import { age, exchange, invocable, overA2a, overRest, TRANSPORTS } from './support.js';

const server = useSharedServer();
const services = useServices();

describe.each(TRANSPORTS)('over %s', (_, invoke) => {
  function expectRefusal(result, status, reason) {
    const overRpc = invoke === overA2a;
    expect([result.status, result.code, result.reason]).toEqual([
      overRpc && status === 422 ? 200 : status,
      overRpc ? -32000 : undefined,
      reason,
    ]);
  }

  test('401 without a key, whatever is sent in its place', async () => {
    const { agent, key } = await invocable(server);
    for (const token of [undefined, (await key()).key, agent.token, server.adminToken]) {
      const headers = token && { authorization: `Bearer ${token}` };
      expectRefusal(await invoke(server, undefined, agent, 'hi', { headers }), 401, 'MISSING_API_KEY');
    }
  });

  test('401 for an unknown key, a token, and a revoked key', async () => {
    const { agent, key } = await invocable(server);
    const revoked = await key();
    await ok(server.admin('DELETE', revoked.path));
    for (const presented of ['nonsense', agent.token, server.adminToken, revoked.key]) {
      expectRefusal(await invoke(server, { key: presented }, agent), 401, 'INVALID_API_KEY');
    }
  });

  test.each([
    [{ tier: 1 }, 'INSUFFICIENT_TIER'],
    [{ scopes: ['agents:read'] }, 'INSUFFICIENT_SCOPE'],
    [{ agents: [] }, 'AGENT_NOT_ALLOWED'],
    [{ agents: ['somebody-else'] }, 'AGENT_NOT_ALLOWED'],
  ])('403 for a key with %j', async (fields, reason) => {
    const team = await invocable(server);
    const key = await team.key(fields);
    expectRefusal(await invoke(server, key, team.agent), 403, reason);
    expect([await key.used(), await team.agent.look()]).toEqual([0, []]);
  });

  test("404, in the same words, for an unknown agent, one that is not invocable, and another workspace's", async () => {
    const [ours, theirs] = [await invocable(server, { invocable: false }), await invocable(server)];
    const key = await ours.key({ agents: ['*', theirs.agent.handle] });
    const texts = new Set();
    for (const agent of [{ handle: 'nobody' }, ours.agent, theirs.agent, { handle: theirs.agent.id }]) {
      const result = await invoke(server, key, agent);
      expectRefusal(result, 404, 'AGENT_NOT_FOUND');
      texts.add(result.text);
    }
    expect(texts.size).toBe(1);
  });

  test('429 past the rate, until the minute has passed', async () => {
    const team = await invocable(server);
    const key = await team.key({ ratePerMinute: 1 });
    const ageRequests = (interval) =>
      server.sql('UPDATE admissions SET created_at = now() - $2::interval WHERE agent_id = $1', [key.id, interval]);
    await exchange(team.agent, invoke(server, key, team.agent));
    await ageRequests('20 seconds');
    const refused = await invoke(server, key, team.agent);
    expectRefusal(refused, 429, 'RATE_LIMIT_EXCEEDED');
    expect(Number(refused.headers.get('retry-after'))).toBeLessThanOrEqual(40);
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
    await ageRequests('60 seconds');
    expect((await exchange(team.agent, invoke(server, key, team.agent))).answer).toBe('done');
  });

  test('429 past the budget, until midnight UTC', async () => {
    const team = await invocable(server);
    const key = await team.key({ dailyBudget: 1 });
    await exchange(team.agent, invoke(server, key, team.agent));
    const refused = await invoke(server, key, team.agent);
    expectRefusal(refused, 429, 'DAILY_BUDGET_EXCEEDED');
    const resetsAt = Date.parse(refused.headers.get('date')) + refused.headers.get('retry-after') * 1000;
    expect(Math.round(resetsAt / 60_000) % (24 * 60)).toBe(0);
    expect(await team.agent.look()).toEqual([]);
    await server.sql('UPDATE api_key_usage SET day = day - 1 WHERE key_id = $1', [key.id]);
    expect((await exchange(team.agent, invoke(server, key, team.agent))).answer).toBe('done');
  });

  test('blocked input costs one, and its repeat nothing', async () => {
    const team = await invocable(server);
    await team.set({ moderation: { blockedTerms: ['nightjar'] } });
    const key = await team.key();
    for (let tries = 0; tries < 2; tries++) {
      expectRefusal(await invoke(server, key, team.agent, 'NIGHTJAR', { id: 'm' }), 422, 'INPUT_BLOCKED');
    }
    expect([await key.used(), await team.agent.look()]).toEqual([1, []]);
  });

  test('blocked output is in no response, repeat, memory or log', async () => {
    const model = await services.model((call, nth) => call.say(nth === 1 ? 'It is Nightjar.' : 'Fine.'));
    const team = await invocable(server, { hosted: model.settings });
    await team.set({ moderation: { blockedTerms: ['nightjar'] } });
    const key = await team.key({ continuity: 'key' });
    const results = [];
    for (const id of ['m', 'm', 'other']) results.push(await invoke(server, key, team.agent, 'name?', { id }));
    expectRefusal(results[0], 422, 'OUTPUT_BLOCKED');
    expectRefusal(results[1], 422, 'OUTPUT_BLOCKED');
    expect([results[2].answer, await key.used(), model.calls.length]).toEqual(['Fine.', 2, 2]);
    const stored = await server.sql(
      `SELECT message::text FROM task_events WHERE created_at >= $1
       UNION SELECT detail FROM delivery_attempts WHERE created_at >= $1`,
      [team.agent.createdAt],
    );
    expect(JSON.stringify(stored)).toContain('Fine.');
    const everywhere = [results, await key.memory(), model.calls[1].body, stored, server.output];
    expect(JSON.stringify(everywhere)).not.toMatch(/nightjar/i);
    const { items } = await ok(server.admin('GET', `/workspaces/${team.slug}/blocked-messages`));
    expect(items).toMatchObject([{ text: 'It is Nightjar.', to: { kind: 'key' } }]);
  });

  test.each([
    ['a failure', 'reply', { text: 'No such invoice.', state: 'failed' }, 'No such invoice.'],
    ['a rejection', 'reply', { text: 'Not for me.', state: 'rejected' }, 'Not for me.'],
    ['an ack', 'ack', {}, 'without any text'],
    ['a question', 'reply', { text: 'Which?', state: 'input-required' }, 'asked a question'],
    ['data alone', 'reply', { parts: [{ data: { a: 1 } }] }, 'without any text'],
    ['blank text', 'reply', { text: ' \n' }, 'without any text'],
    ['the last attempt given back', 'release', {}, 'did not answer in 1 attempt'],
  ])('502 for %s, after which a repeat runs afresh', async (_, verb, body, cause) => {
    const { agent, key: newKey } = await invocable(server, { maxAttempts: 1 });
    const key = await newKey({ continuity: 'key' });
    const calling = invoke(server, key, agent, 'hi', { id: 'm' });
    await ok(agent.act(verb, await agent.next(), body));
    expectRefusal(await calling, 502, 'AGENT_FAILED');
    expect((await calling).body.error.message).toContain(cause);
    const again = await exchange(agent, invoke(server, key, agent, 'hi', { id: 'm' }));
    expect([again.answer, again.item.history, await key.used()]).toEqual(['done', [], 2]);
  });

  test('504 for an item that nobody leased, which is withdrawn and refunded', async () => {
    const { agent, key: newKey } = await invocable(server);
    const key = await newKey({ dailyBudget: 1 });
    const calling = invoke(server, key, agent, 'hi', { id: 'm' });
    await until(async () => (await agent.look()).length === 1);
    await age(server, agent, '50 seconds');
    expectRefusal(await calling, 504, 'AGENT_TIMEOUT');
    expect([await key.used(), await agent.look()]).toEqual([0, []]);
    expect((await exchange(agent, invoke(server, key, agent, 'hi', { id: 'm' }))).answer).toBe('done');
  });

  test('504 after ten minutes of work, which is stopped and not refunded', async () => {
    const { agent, key: newKey } = await invocable(server);
    const key = await newKey({ continuity: 'key' });
    const calling = invoke(server, key, agent);
    const item = await agent.next();
    await age(server, agent, '10 minutes');
    expectRefusal(await calling, 504, 'AGENT_TIMEOUT');
    expect(await agent.next()).toMatchObject({ kind: 'canceled', conversationKey: item.conversationKey });
    expect(await key.used()).toBe(1);
  });

  test('503 while invoke is off, for a repeat too', async () => {
    const team = await invocable(server);
    const key = await team.key();
    await exchange(team.agent, invoke(server, key, team.agent, 'hi', { id: 'm' }));
    await team.set({ externalAgentInvokeEnabled: false });
    for (const id of ['m', 'new'])
      expectRefusal(await invoke(server, key, team.agent, 'hi', { id }), 503, 'INVOKE_DISABLED');
    await team.set({ externalAgentInvokeEnabled: true });
    expect([(await invoke(server, key, team.agent, 'hi', { id: 'm' })).answer, await key.used()]).toEqual(['done', 1]);
  });

  test('503 while the agent or its workspace is paused, at no cost', async () => {
    const team = await invocable(server);
    const key = await team.key();
    for (const owner of [team.agent, team]) {
      await owner.set({ paused: true });
      expectRefusal(await invoke(server, key, team.agent), 503, 'AGENT_PAUSED');
      await owner.set({ paused: false });
    }
    expect(await key.used()).toBe(0);
  });

  test('503 while the moderation service is away, on the way in and on the way out', async () => {
    const service = await services.moderator();
    const { agent, key: newKey, set } = await invocable(server);
    await set({ moderation: { endpoint: service.settings } });
    const key = await newKey();
    const away = (response) => response.destroy();
    service.fault = away;
    expectRefusal(await invoke(server, key, agent, 'hi', { id: 'm' }), 503, 'MODERATION_UNAVAILABLE');
    expect(await agent.look()).toEqual([]);

    service.fault = undefined;
    const calling = invoke(server, key, agent, 'hi', { id: 'm' });
    const item = await agent.next();
    service.fault = away;
    await agent.act('reply', item, { text: 'unchecked' });
    expectRefusal(await calling, 503, 'MODERATION_UNAVAILABLE');
    expect(await key.used()).toBe(2);
  });

  test.each([
    ['its key is revoked', (_team, key) => server.admin('DELETE', `/tokens/${key.id}`), 401, 'INVALID_API_KEY'],
    ['its key loses the agent', (_team, key) => key.set({ agents: [] }), 403, 'AGENT_NOT_ALLOWED'],
    ['invoke is switched off', (team) => team.set({ externalAgentInvokeEnabled: false }), 503, 'INVOKE_DISABLED'],
    ['the agent is paused', (team) => team.agent.set({ paused: true }), 503, 'AGENT_PAUSED'],
    ['the agent is deleted', (team) => server.admin('DELETE', `/agents/${team.agent.handle}`), 404, 'AGENT_NOT_FOUND'],
  ])('a waiting call ends when %s', async (_, change, status, reason) => {
    const team = await invocable(server);
    const key = await team.key();
    const calling = invoke(server, key, team.agent);
    await team.agent.next();
    await change(team, key);
    expectRefusal(await calling, status, reason);
  });
});

test('a call that outwaits a working agent is 504, and its repeat gets the late answer', async () => {
  const { agent, key: newKey } = await invocable(server);
  const key = await newKey();
  const both = () => Promise.all([overA2a, overRest].map((invoke) => invoke(server, key, agent, 'hi', { id: 'm' })));
  const calling = both();
  const item = await agent.next();
  expect((await calling).map(({ status, reason }) => [status, reason])).toEqual(Array(2).fill([504, 'AGENT_TIMEOUT']));
  await agent.reply(item, 'late');
  expect((await both()).map((result) => result.answer)).toEqual(['late', 'late']);
  expect(await key.used()).toBe(1);
});
