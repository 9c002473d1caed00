import { ok, useSharedServer } from '../support/index.js';
import { exchange, invocable, overA2a, overRest } from './support.js';

const server = useSharedServer();
const historyOf = (item) =>
  item.history.map(({ role, parts }) => `${role === 'ROLE_USER' ? '>' : '<'} ${parts[0].text}`);

async function say(key, agent, text, options?, answer = `re ${text}`) {
  return (await exchange(agent, overA2a(server, key, agent, text, options), answer)).item;
}

test.each([
  ['none', [], 3],
  ['context', ['> a', '< re a'], 2],
  ['key', ['> a', '< re a', '> b', '< re b'], 1],
])('continuity "%s" decides the history and the conversation key', async (continuity, history, conversations) => {
  const { agent, key: newKey } = await invocable(server);
  const key = await newKey({ continuity });
  const items = [await say(key, agent, 'a', { contextId: 'x' }), await say(key, agent, 'b', { contextId: 'y' })];
  items.push((await exchange(agent, overRest(server, key, agent, 'c', { contextId: 'x' }))).item);
  expect(historyOf(items[2])).toEqual(history);
  expect(new Set(items.map((item) => item.conversationKey)).size).toBe(conversations);
  expect(await key.memory()).toHaveLength(continuity === 'none' ? 0 : 3);
});

test.each(['none', 'context', 'key'])(
  "under %s, a second key with the first's IDs sees nothing",
  async (continuity) => {
    const { agent, slug, key: newKey } = await invocable(server);
    const [first, second] = [await newKey({ continuity }), await newKey({ continuity })];
    const ids = { id: 'm', contextId: 'x' };
    const secret = await say(first, agent, 'same', ids, 'for the first only');
    const copy = await exchange(agent, overA2a(server, second, agent, 'same', ids), 'for the second');
    expect([copy.answer, copy.item.history]).toEqual(['for the second', []]);
    expect(copy.item.conversationKey).not.toBe(secret.conversationKey);
    const later = await say(second, agent, 'more', { contextId: 'x' });
    expect(JSON.stringify([later, await second.memory()])).not.toContain('the first');

    const other = await server.agent({ invocable: true }, slug);
    expect((await say(first, other, 'elsewhere', { contextId: 'x' })).history).toEqual([]);
  },
);

test('the newest 20 turns stay', async () => {
  const { agent, key: newKey } = await invocable(server);
  const key = await newKey({ continuity: 'key' });
  for (let turn = 1; turn <= 22; turn++) await say(key, agent, `${turn}`);
  expect(await key.memory()).toHaveLength(20);
  const history = historyOf(await say(key, agent, 'next'));
  expect([history.length, history[0], history.at(-1)]).toEqual([40, '> 3', '< re 22']);
});

test('so do the newest 32,000 characters, and the last turn in any case', async () => {
  const { agent, key: newKey } = await invocable(server);
  const key = await newKey({ continuity: 'key' });
  for (const text of ['a', 'b', 'c']) await say(key, agent, text, {}, '😀'.repeat(15_999));
  expect((await key.memory()).map((turn) => turn.input)).toEqual(['c', 'b']);
  const { answer } = await exchange(agent, overA2a(server, key, agent, 'd'), '😀'.repeat(100_000));
  expect(answer).toHaveLength(200_000);
  expect((await key.memory()).map((turn) => [turn.input, turn.answer])).toEqual([['d', '😀'.repeat(31_999)]]);
});

test('a key keeps 10,000 turns over all of its contexts', async () => {
  const { agent, key: newKey } = await invocable(server);
  const key = await newKey({ continuity: 'context' });
  await server.sql(
    `INSERT INTO invoke_memory (key_id, agent_id, context_id, invocation_id, input, answer, characters)
     SELECT $1, $2, n::text, gen_random_uuid(), '"a"', '"b"', 2 FROM generate_series(1, 10000) n`,
    [key.id, agent.id],
  );
  expect((await say(key, agent, 'c', { contextId: '2' })).history).toHaveLength(2);
  expect((await say(key, agent, 'c', { contextId: '1' })).history).toEqual([]);
});

test('an operator reads and erases it, calls under way included, and the agent starts a new conversation', async () => {
  const { agent, key: newKey } = await invocable(server);
  const [key, other] = [await newKey({ continuity: 'key' }), await newKey({ continuity: 'key' })];
  await say(other, agent, 'kept');
  const before = await say(key, agent, 'a\0', { contextId: 'x' });
  expect(await key.memory()).toEqual([
    {
      invocationId: before.taskId,
      agent: agent.handle,
      contextId: 'x',
      input: 'a\0',
      answer: 're a\0',
      createdAt: expect.any(String),
    },
  ]);
  const calling = overA2a(server, key, agent, 'under way');
  const item = await agent.next();
  await ok(server.admin('DELETE', `${key.path}/memory`));
  await agent.reply(item);
  await calling;
  const after = await say(key, agent, 'b');
  expect(after.history).toEqual([]);
  expect(after.conversationKey).not.toBe(before.conversationKey);

  await ok(server.admin('DELETE', key.path));
  expect([await key.memory(), (await other.memory()).length]).toEqual([[], 1]);
});

test.each([
  ['context', 'key'],
  ['context', 'none'],
  ['key', 'context'],
])('a change from "%s" to "%s" erases it, calls under way included', async (from, to) => {
  const { agent, key: newKey } = await invocable(server);
  const key = await newKey({ continuity: from });
  await say(key, agent, 'private', { contextId: 'x' });
  await key.set({ continuity: from, dailyBudget: 50 });
  expect(await key.memory()).toHaveLength(1);

  const calling = overA2a(server, key, agent, 'under way', { contextId: 'x' });
  const item = await agent.next();
  await key.set({ continuity: to });
  await agent.reply(item);
  await calling;
  expect(await key.memory()).toEqual([]);
  expect((await say(key, agent, 'next', { contextId: 'x' })).history).toEqual([]);
});
