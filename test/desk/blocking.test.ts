import { invocable, overRest } from '../invoke/support.js';
import { call, failure, message, ok, refusal, until, useSharedServer } from '../support/index.js';
import { deskOf, sendDoomed, sendMany, stateOf } from './support.js';

const server = useSharedServer();

const reasonOf = async (agent, caller) => refusal(await agent.trySend(caller))[2];
const messagesOf = async (agent) => (await agent.look()).filter(({ kind }) => kind === 'message');

test.each([
  ['a guest', () => server.guest(), 'handle'],
  ["another workspace's agent", async () => server.agent({}, await server.workspace()), 'handle'],
  ["another workspace's member", async () => server.member('member', await server.workspace()), 'id'],
  ['a teammate', () => server.agent(), 'handle'],
  ['a member', () => server.member(), 'email'],
])('%s is stopped at that agent alone, its tasks are rejected, and it can be let back', async (_kind, make, field) => {
  const [agent, other] = [await server.agent({ whoCanWrite: 'anyone' }), await server.agent({ whoCanWrite: 'anyone' })];
  const [desk, sender, bystander] = [deskOf(agent), await make(), await server.guest()];
  const [left, elsewhere] = [await agent.send(sender), await other.send(sender)];
  await agent.send(bystander, 'Innocent');

  expect(await desk.block(sender[field], { dryRun: true })).toMatchObject({ count: 1, sender: { id: sender.id } });
  expect(await desk.items('/blocked')).toEqual([]);
  expect(await desk.block(sender[field])).toMatchObject({ count: 1, warning: expect.stringContaining('anonymous') });

  expect(await reasonOf(agent, sender)).toBe('CALLER_NOT_ALLOWED');
  expect([await stateOf(agent, sender, left), await stateOf(other, sender, elsewhere)]).toEqual([
    'REJECTED',
    'SUBMITTED',
  ]);
  expect(await messagesOf(agent)).toMatchObject([{ text: 'Innocent' }]);
  await other.send(sender);
  await agent.send(bystander);
  expect((await desk.block(sender.id)).count).toBe(0);
  expect(await desk.items('/blocked')).toMatchObject([{ id: sender.id, by: 'administrator' }]);

  await ok(desk.call('DELETE', `/blocked/${sender[field]}`));
  await agent.send(sender);
  expect((await desk.entries('agent.%block')).map(({ action }) => action)).toEqual(['agent.block', 'agent.unblock']);
  expect(await server.sql('SELECT FROM clearings WHERE agent_id = $1', [agent.id])).toEqual([]);
});

test("it beats the list and a guest's link, stops work in hand, and lifting it opens nothing", async () => {
  const guest = await server.guest();
  const agent = await server.agent({ whoCanWrite: 'listed', allowedHandles: [guest.handle], maxAttempts: 1 });
  const desk = deskOf(agent);
  const { url } = await ok(desk.call('POST', '/links', { guest: guest.handle }));
  await sendDoomed(agent, guest);
  await sendMany(agent, guest, 3);
  const inHand = await agent.next();

  expect(await desk.block(guest.handle)).toMatchObject({ count: 3, failed: 1, more: false, warning: null });

  expect(await agent.look()).toMatchObject([{ kind: 'canceled', taskId: inHand.taskId }]);
  expect(await desk.items('/dead-items')).toEqual([]);
  const body = { jsonrpc: '2.0', id: 1, method: 'SendMessage', params: { message: message() } };
  expect((await call('POST', url, { body, headers: { 'a2a-version': '1.0' } })).status).toBe(403);
  await agent.set({ whoCanWrite: 'team' });
  await ok(desk.call('DELETE', `/blocked/${guest.id}`));
  expect(await reasonOf(agent, guest)).toBe('CALLER_NOT_ALLOWED');
});

test('"anonymous" stops all who have no token, and the card says that one is needed', async () => {
  const [agent, guest] = [await server.agent({ whoCanWrite: 'anyone' }), await server.guest()];
  await agent.send(undefined);
  await agent.send(guest, 'With a token');

  expect(await deskOf(agent).block(' Anonymous ')).toMatchObject({ count: 1, warning: expect.stringContaining('all') });

  expect((await agent.trySend(undefined)).status).toBe(403);
  expect(await messagesOf(agent)).toMatchObject([{ text: 'With a token' }]);
  expect((await call('GET', `${agent.url}/`)).status).toBe(401);
  const card = await call('GET', `${agent.url}/`, { token: guest.token });
  expect([card.body.securityRequirements.length, card.headers.get('cache-control')]).toEqual([
    1,
    expect.stringContaining('private'),
  ]);
  expect((await deskOf(agent).block(guest.handle)).warning).toBeNull();
});

test('an API key is stopped, and its waiting call ends', async () => {
  const { agent, key: makeKey } = await invocable(server);
  const key = await makeKey();
  const calling = overRest(server, key, agent);
  const item = await agent.next();

  expect(await deskOf(agent).block(key.id)).toMatchObject({ count: 1, sender: { kind: 'key', name: 'test' } });

  expect((await calling).reason).toBe('AGENT_NOT_ALLOWED');
  expect(failure(await agent.act('reply', item, { text: 'Late' }))).toEqual([409, 'TASK_FINISHED']);
  expect((await overRest(server, key, agent)).reason).toBe('AGENT_NOT_ALLOWED');
});

test("an unknown sender is refused, and so are another workspace's members and keys that never wrote", async () => {
  const desk = deskOf(await server.agent());
  const { slug, key } = await invocable(server);
  const stranger = await server.member('member', slug);
  for (const sender of ['nobody-has-this', '203.0.113.7', ' ', stranger.email, stranger.id, (await key()).id]) {
    expect(failure(await desk.call('POST', '/block', { sender }))).toEqual([400, 'INVALID_REQUEST']);
  }
  for (const sender of ['anonymous', '%00']) {
    expect(failure(await desk.call('DELETE', `/blocked/${sender}`))).toEqual([404, 'NOT_FOUND']);
  }
});

test('what a crash left, or what was stored just after the block, is cleared in the background', async () => {
  const [agent, guest] = [await server.agent({ whoCanWrite: 'anyone' }), await server.guest()];
  const task = await agent.send(guest);
  await server.sql(
    `INSERT INTO clearings (agent_id, sender_id, cause, created_at) VALUES ($1, $2, 'blocked', now() - interval '1 hour')`,
    [agent.id, guest.id],
  );
  await agent.taskIn(guest, task, 'REJECTED');
  await until(async () => (await server.sql('SELECT FROM clearings WHERE agent_id = $1', [agent.id])).length === 0);
});

test("deleting a guest rejects what it left with its workspace's agents, held messages too, and says how much first", async () => {
  const guest = await server.guest();
  const open = { whoCanWrite: 'anyone' };
  const agents = [await server.agent(open), await server.agent({ ...open, approveMessages: 'all' })];
  const foreign = await server.agent(open, await server.workspace());
  for (const agent of [...agents, foreign]) await sendMany(agent, guest, 2);
  await agents[0].set({ whoCanWrite: 'team' });

  expect(await ok(server.admin('GET', `/guests/${guest.handle}/waiting`))).toEqual({ count: 4, failed: 0 });
  await ok(server.admin('DELETE', `/guests/${guest.handle}`));

  for (const agent of agents) {
    expect((await deskOf(agent).items('/tasks')).map(({ state }) => state)).toEqual(['rejected', 'rejected']);
  }
  expect(await foreign.look()).toHaveLength(2);
});
