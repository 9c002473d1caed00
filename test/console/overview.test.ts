import { ok, times, until, useServer } from '../support/index.js';

const server = useServer();
const read = (path) => ok(server.admin('GET', path));
const refusalsOf = async (agent) => (await read(`/agents/${agent.handle}/refusals`)).items;

test("counts a workspace's messages, backlog and use of limits, and no other's", async () => {
  const slug = await server.workspace();
  const agent = await server.agent({ whoCanWrite: 'anyone', hourlyLimit: 3 }, slug);
  const idle = await server.agent({ paused: true }, slug);
  await (await server.agent({ whoCanWrite: 'anyone' })).send(undefined);

  const slow = await agent.send(await server.member('member', slug));
  await server.sql(`UPDATE tasks SET created_at = created_at - interval '1 hour' WHERE id = $1`, [slow.id]);
  await agent.reply(await agent.next());
  await times(5, () => agent.trySend(undefined));
  await agent.reply(await agent.next(), 'no', { state: 'failed' });
  const oldest = await agent.next();

  const { total, steps } = await until(async () => {
    const activity = await read(`/workspaces/${slug}/activity`);
    return activity.total.failed === 1 && activity;
  });
  expect(total).toMatchObject({ accepted: 4, refused: 2, answered: 1 });
  expect(Math.abs(total.medianMs / 3_600_000 - 1)).toBeLessThan(0.11);
  expect([steps.length, steps.reduce((sum, step) => sum + step.accepted, 0), steps[0].medianMs]).toEqual([24, 4, null]);

  const { items } = await read(`/workspaces/${slug}/overview`);
  expect(items.find(({ handle }) => handle === idle.handle)).toMatchObject({
    paused: true,
    listening: false,
    waiting: 0,
    oldestWaitingAt: null,
  });
  expect(items.find(({ handle }) => handle === agent.handle)).toMatchObject({
    listening: true,
    waiting: 2,
    oldestWaitingAt: oldest.createdAt,
    outsideLastHour: 3,
    teamLastHour: 1,
    failedLastDay: 1,
  });

  await server.sql(
    `UPDATE admissions SET created_at = now() - interval '61 minutes' WHERE agent_id = $1 AND ordinal = 0`,
    [agent.id],
  );
  await server.sql(`UPDATE activity_counts SET hour = hour - interval '2 days' WHERE agent_id = $1`, [agent.id]);
  expect(await read(`/agents/${agent.handle}/status`)).toMatchObject({
    outsideLastHour: 2,
    teamLastHour: 0,
    failedLastDay: 0,
  });
  expect((await read(`/workspaces/${slug}/activity`)).total.accepted).toBe(0);
  expect((await read(`/workspaces/${slug}/activity?range=week`)).total.accepted).toBe(4);
});

test("a deleted agent's messages stay in the figures, its last ones too", async () => {
  const slug = await server.workspace();
  const agent = await server.agent({ whoCanWrite: 'anyone' }, slug);
  const total = async () => (await read(`/workspaces/${slug}/activity`)).total;
  await agent.send(undefined);
  await agent.reply(await agent.next());
  await until(async () => (await total()).answered === 1);
  await agent.send(undefined);
  await ok(server.admin('DELETE', `/agents/${agent.handle}`));
  await until(async () => (await server.sql('SELECT FROM agents WHERE id = $1', [agent.id])).length === 0);
  expect(await total()).toMatchObject({ accepted: 2, answered: 1, failed: 1 });
});

test('counts refusals by sender and reason, and keeps only the latest 200', async () => {
  const [agent, guest] = [await server.agent(), await server.guest()];
  await server.sql(
    `INSERT INTO refusal_counts (agent_id, sender_key, reason, sender, count, last_at)
     SELECT $1, n, 'HOURLY_LIMIT', '{"kind":"guest"}', 1, now() - interval '1 hour' FROM generate_series(1, 200) n`,
    [agent.id],
  );
  await times(30, () => agent.trySend(undefined));
  await times(2, () => agent.trySend(guest));
  const [latest, earlier] = await until(async () => {
    const fresh = (await refusalsOf(agent))
      .filter(({ reason }) => reason === 'CALLER_NOT_ALLOWED')
      .sort((a, b) => a.count - b.count);
    return fresh.length === 2 && fresh[0].count === 2 && fresh;
  });
  expect([latest.from, earlier.from, earlier.count]).toEqual([
    { kind: 'guest', id: guest.id, handle: guest.handle },
    { kind: 'anonymous' },
    30,
  ]);
  expect(await server.sql('SELECT count(*)::integer FROM refusal_counts WHERE agent_id = $1', [agent.id])).toEqual([
    { count: 200 },
  ]);
});

test('writes its last counts when it stops', async () => {
  const slug = await server.workspace();
  const agent = await server.agent({}, slug);
  await agent.trySend(undefined);
  await server.stop();
  await server.start();
  expect(await refusalsOf(agent)).toMatchObject([{ count: 1 }]);
  expect((await read(`/workspaces/${slug}/activity`)).total.refused).toBe(1);
});
