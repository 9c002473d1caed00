import { ok, refusal, tally, times, useSharedServer } from '../support/index.js';
import { configsOf, CREDENTIALS, resultOf, sendWith, trySendWith, useReceiver } from './support.js';

const server = useSharedServer();
const receiver = useReceiver();
let agent, caller, task, configs, url;
beforeAll(async () => (caller = await server.member()));
beforeEach(async () => {
  agent = await server.agent({ whoCanWrite: 'anyone' });
  task = await agent.send(caller);
  configs = configsOf(agent, caller, task);
  url = receiver.url();
});

const NOT_FOUND = [200, -32001, 'TASK_NOT_FOUND'];
const NOT_SUPPORTED = [200, -32003, 'PUSH_NOTIFICATION_NOT_SUPPORTED'];
const TOO_MANY = [200, -32602, 'TOO_MANY_PUSH_CONFIGS'];
const listed = async (of = configs) => (await resultOf(of.list())).configs;
const refusalsOf = async (of) =>
  (await Promise.all([of.create({ id: 'a', url }), of.get('a'), of.list(), of.delete('a')])).map(refusal);

test('a config is created, read, replaced and deleted, and never shows its credentials', async () => {
  const created = await resultOf(configs.create({ url: ` ${url} `, ...CREDENTIALS }));
  expect(created).toEqual({ id: expect.any(String), taskId: task.id, url, authentication: { scheme: 'Bearer' } });
  expect(await resultOf(configs.get(created.id))).toEqual(created);
  expect(await resultOf(configs.list())).toEqual({ configs: [created], nextPageToken: '' });

  await ok(configs.create({ id: created.id, url: `${url}new` }));
  expect(await listed()).toEqual([{ id: created.id, taskId: task.id, url: `${url}new` }]);
  expect(await resultOf(configs.delete(created.id))).toEqual({});
  expect(await resultOf(configs.delete(created.id))).toEqual({});
  expect(refusal(await configs.get(created.id))).toEqual(NOT_FOUND);
});

test('configs are listed in pages', async () => {
  for (const id of ['c', 'a', 'b']) await ok(configs.create({ id, url }));
  const first = await resultOf(configs.list({ pageSize: 2 }));
  const second = await resultOf(configs.list({ pageSize: 2, pageToken: first.nextPageToken }));
  expect([first, second].map((page) => page.configs.map((config) => config.id))).toEqual([['a', 'b'], ['c']]);
  expect(second.nextPageToken).toBe('');
});

test('a task holds ten configs, however many arrive at once', async () => {
  const answers = await times(16, (index) => configs.create({ id: `c${index}`, url }));
  expect(tally(answers.map((answer) => refusal(answer)[2] ?? 'created'))).toEqual({
    created: 10,
    TOO_MANY_PUSH_CONFIGS: 6,
  });
  const [{ id }] = await listed();
  await ok(configs.create({ id, url }));

  expect(refusal(await trySendWith(agent, caller, { url }, { taskId: task.id }))).toEqual(TOO_MANY);
  expect((await agent.task(caller, task)).history).toHaveLength(1);
  await sendWith(agent, caller, { id, url }, { taskId: task.id });
});

test('a config in a message is added once: not by a repeat, nor by each follow-up', async () => {
  const [sent] = await times(4, () => sendWith(agent, caller, { url }, { messageId: 'once' }));
  await sendWith(agent, caller, { id: 'other', url }, { messageId: 'once' });
  await sendWith(agent, caller, { url }, { taskId: sent.id });
  expect(await listed(configsOf(agent, caller, sent))).toEqual([{ id: expect.any(String), taskId: sent.id, url }]);
});

test('a refused message leaves no config', async () => {
  await agent.set({ paused: true });
  expect((await trySendWith(agent, caller, { url }, { taskId: task.id })).status).toBe(503);
  expect(await listed()).toEqual([]);
});

test('another caller can neither read nor set a config', async () => {
  const mine = await resultOf(configs.create({ id: 'a', url: `${url}mine` }));
  for (const other of [await server.member('owner'), await server.guest(), agent]) {
    expect(await refusalsOf(configsOf(agent, other, task))).toEqual(Array(4).fill(NOT_FOUND));
    expect(refusal(await trySendWith(agent, other, { id: 'a', url }, { taskId: task.id }))).toEqual(NOT_FOUND);
    await sendWith(agent, other, { id: 'a', taskId: task.id, url });
  }
  expect(await refusalsOf(configsOf(await server.agent(), caller, task))).toEqual(Array(4).fill(NOT_FOUND));
  expect(await listed()).toEqual([mine]);
});

test('push is refused to the anonymous, and on their tasks', async () => {
  const open = await agent.send(undefined);
  expect(await refusalsOf(configsOf(agent, undefined, open))).toEqual(Array(4).fill(NOT_SUPPORTED));
  expect(refusal(await trySendWith(agent, undefined, { url }))).toEqual(NOT_SUPPORTED);
  expect(refusal(await configsOf(agent, caller, open).create({ url }))).toEqual(NOT_SUPPORTED);
  expect(refusal(await trySendWith(agent, caller, { url }, { taskId: open.id }))).toEqual(NOT_SUPPORTED);
});

test('push is refused when switched off, and to a caller who may no longer write', async () => {
  const guest = await server.guest();
  const guests = configsOf(agent, guest, await agent.send(guest));
  await agent.set({ whoCanWrite: 'team' });
  expect(await refusalsOf(guests)).toEqual(Array(4).fill([403, -32000, 'CALLER_NOT_ALLOWED']));
  await agent.set({ pushNotifications: false });
  expect(await refusalsOf(configs)).toEqual(Array(4).fill(NOT_SUPPORTED));
  expect(refusal(await trySendWith(agent, caller, { url }))).toEqual(NOT_SUPPORTED);
});

test.each([
  [{ url: undefined }, 'url is required'],
  [{ url: 'ftp://127.0.0.1/' }, 'url must be an http or https URL'],
  [{ url: 'http://me:secret@127.0.0.1/' }, 'url must be an http or https URL'],
  [{ url: 'http://127.0.0.1/\0' }, 'url must be an http or https URL'],
  [{ id: 'x'.repeat(257) }, 'id is over 256 characters'],
  [{ token: 'a\r\nX-Other: b' }, 'token must be printable ASCII'],
  [{ authentication: { credentials: 'secret' } }, 'authentication.scheme is required'],
  [{ authentication: { scheme: 'Bearer secret' } }, 'authentication.scheme must be one word'],
  [{ authentication: { scheme: 'Bearer', credentials: 'sécret' } }, 'authentication.credentials must be printable'],
])('%j is refused by name, and its message is not stored', async (fields, problem) => {
  for (const answer of [
    await configs.create({ url, ...fields }),
    await trySendWith(agent, caller, { url, ...fields }),
  ]) {
    expect(answer.body.error).toMatchObject({ code: -32602, message: expect.stringContaining(problem) });
    expect(answer.text).not.toMatch(/s.cret/);
  }
  expect(await agent.look()).toHaveLength(1);
});
