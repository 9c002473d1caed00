import { ok, useSharedServer } from '../support/index.js';

const server = useSharedServer();
const list = (agent, query = {}) =>
  ok(server.admin('GET', `/agents/${agent.handle}/tasks?${new URLSearchParams(query)}`));
const previews = async (agent, query?) => (await list(agent, query)).items.map((task) => task.preview).sort();

async function allPages(agent, query) {
  const pages = [];
  for (let cursor = ''; cursor !== null; cursor = pages.at(-1).nextCursor)
    pages.push(await list(agent, { ...query, cursor }));
  return pages;
}

test('filters by state, trust and sender, as people type them', async () => {
  const agent = await server.agent({ whoCanWrite: 'anyone' });
  const [member, guest, stranger] = [
    await server.member(),
    await server.guest(),
    await server.member('member', await server.workspace()),
  ];
  await agent.send(member, 'member');
  await agent.reply(await agent.next());
  await agent.send(guest, 'guest');
  await agent.send(stranger, 'stranger');
  await agent.send(undefined, 'nobody');

  expect(await previews(agent)).toEqual(['guest', 'member', 'nobody', 'stranger']);
  expect(await previews(agent, { state: 'Completed,completed' })).toEqual(['member']);
  expect(await previews(agent, { state: 'submitted', trust: 'outside' })).toEqual(['guest', 'nobody', 'stranger']);
  expect(await previews(agent, { sender: ` @${guest.handle.toUpperCase()} ` })).toEqual(['guest']);
  expect(await previews(agent, { sender: member.email.toUpperCase() })).toEqual(['member']);
  expect(await previews(agent, { sender: member.email, state: 'failed' })).toEqual([]);
  expect(await previews(agent, { sender: 'Anonymous' })).toEqual(['nobody']);
  expect(await previews(agent, { sender: stranger.id })).toEqual(['stranger']);

  expect(await previews(agent, { sender: stranger.email })).toEqual([]);
  expect(JSON.stringify(await list(agent))).not.toContain(stranger.email);

  await ok(server.admin('DELETE', `/guests/${guest.handle}`));
  expect(await previews(agent, { sender: guest.handle })).toEqual(['guest']);
});

test('searches what was said, in any case, and not the JSON around it', async () => {
  const agent = await server.agent({ whoCanWrite: 'anyone' });
  const first = await agent.send(undefined, 'Où est la\r\nFACTURE?');
  await agent.reply(await agent.next(), 'In the archive');
  await agent.send(undefined, 'odd \0 \ud800 100% "quoted" a\\b');
  await agent.send(undefined, { parts: [{ data: { order: 'A-17' } }] });

  const hits = async (q) => (await list(agent, { q })).items.length;
  for (const q of [
    'OÙ'.normalize('NFD'),
    'la facture',
    'ARCHIVE',
    '%',
    '"quoted" a\\b',
    'a-17',
    first.id.toUpperCase(),
  ]) {
    expect([q, await hits(q)]).toEqual([q, 1]);
  }
  for (const q of ['ROLE_USER', 'parts', '_']) expect([q, await hits(q)]).toEqual([q, 0]);
  expect((await list(await server.agent(), { q: first.id })).items).toEqual([]);
});

describe('with 1,200 tasks, many of the same millisecond', () => {
  let agent;
  beforeAll(async () => {
    agent = await server.agent();
    await server.sql(
      `WITH made AS (
         INSERT INTO tasks (id, agent_id, sender, trust, context_id, state, bytes, halted_before, created_at, status_at)
         SELECT gen_random_uuid(), $1, '{"kind":"anonymous"}', (ARRAY['team', 'outside'])[n % 2 + 1], n,
           (ARRAY['TASK_STATE_COMPLETED', 'TASK_STATE_FAILED', 'TASK_STATE_CANCELED'])[n % 3 + 1], 100, '0', at, at
         FROM generate_series(1, 1200) n, LATERAL (SELECT now() - n / 7 * interval '1 second' AS at) moment
         RETURNING id, context_id)
       INSERT INTO task_events (task_id, seq, author, message, in_history, created_at)
       SELECT id, 1, 'caller', json_build_object('parts', json_build_array(json_build_object('text', 'number ' || context_id || '.'))), true, now()
       FROM made`,
      [agent.id],
    );
  });

  test.each([
    [{}, 1200],
    [{ state: 'failed,canceled', trust: 'team' }, 400],
    [{ sender: 'anonymous', state: 'failed' }, 400],
    [{ q: '7.', verbatim: true }, 120],
    [{ q: 'number 11' }, 111],
  ])('pages through %j with no task missed or repeated', async (query, count) => {
    const tasks = (await allPages(agent, { ...query, limit: 100 })).flatMap((page) => page.items);
    expect([tasks.length, new Set(tasks.map((task) => task.id)).size]).toEqual([count, count]);
    const times = tasks.map((task) => task.createdAt);
    expect(times).toEqual(times.toSorted().toReversed());
  });

  test('a verbatim search looks at 500 tasks in one call, and leads on to the rest', async () => {
    const pages = await allPages(agent, { q: 'number 1199.', verbatim: true });
    expect(pages.map((page) => page.items.length)).toEqual([0, 0, 1]);
  });

  test('and at fewer when they are large', async () => {
    await server.sql('UPDATE tasks SET bytes = 1024 * 1024 WHERE agent_id = $1', [agent.id]);
    expect(await list(agent, { q: 'number' })).toMatchObject({ items: { length: 5 }, nextCursor: expect.any(String) });
  });
});
