import { modelOf } from '../mcp/support.js';
import { configsOf, pushesOf, sendWith, useReceiver } from '../push/support.js';
import { useRemotes } from '../remote/support.js';
import { subscribe } from '../streaming/support.js';
import { call, ok, refusal, until } from '../support/index.js';
import { inSeconds, listedFor, tryGuest, useIssuers } from './support.js';

const remotes = useRemotes();
const { server } = remotes;
const newIssuer = useIssuers();
const receiver = useReceiver();

/** Two subjects of one guest. */
async function company(fields?) {
  const issuer = await newIssuer();
  const listed = await listedFor(server, issuer, { subject: '*' }, fields);
  return { ...listed, issuer, alice: await issuer.caller(), bob: await issuer.caller({ sub: 'bob' }) };
}

const tasksAt = async (agent, query = '') =>
  (await ok(server.admin('GET', `/agents/${agent.handle}/tasks${query}`))).items;
const statesAt = async (agent) =>
  Object.fromEntries((await tasksAt(agent)).map(({ from, state }) => [from.subject, state]));

test("a subject keeps its tasks from one JWT to the next, and neither another nor the guest's token reaches them", async () => {
  const { agent, guest, issuer, alice, bob } = await company();
  const task = await agent.send(alice, 'mine', { messageId: 'one' });
  const later = await issuer.caller({ iss: `${issuer.url}/` });
  expect((await agent.send(later, 'mine', { messageId: 'one' })).id).toBe(task.id);

  for (const other of [bob, await ok(server.admin('POST', `/guests/${guest.handle}/tokens`, { name: 'own' }))]) {
    const tries = [
      ...['GetTask', 'CancelTask', 'SubscribeToTask'].map((method) => agent.rpc(other, method, { id: task.id })),
      agent.trySend(other, 'follow-up', { taskId: task.id }),
      configsOf(agent, other, task).list(),
    ];
    for (const answer of await Promise.all(tries)) expect(answer.text).toContain('TASK_NOT_FOUND');
    expect((await ok(agent.rpc(other, 'ListTasks', {}))).result.tasks).toEqual([]);
    expect((await agent.send(other, 'mine', { messageId: 'one' })).id).not.toBe(task.id);
  }

  // It is the same caller under a guest of its own.
  await ok(tryGuest(server, { ...guest.identity, subject: 'alice' }));
  expect((await agent.task(later, task)).id).toBe(task.id);
});

test('conversations do not cross subjects', async () => {
  const { agent, alice, bob } = await company();
  const turn = async (caller, text) => {
    await agent.send(caller, text, { contextId: 'shared' });
    const item = await agent.next();
    await agent.reply(item);
    return item;
  };
  const [first, others, second] = [await turn(alice, 'first'), await turn(bob, 'other'), await turn(alice, 'second')];
  expect(others.conversation ?? []).toEqual([]);
  expect(second.conversation.map(({ text }) => text)).toEqual(['first', 'done']);
  expect([first, others].map((item) => item.conversationKey === second.conversationKey)).toEqual([true, false]);
});

test("an upload is its subject's alone", async () => {
  const { agent, alice, bob } = await company({ acceptedFileTypes: ['text/plain'] });
  const upload = { token: alice.token, body: 'hers', headers: { 'content-type': 'text/plain' } };
  const { part } = await ok(call('POST', `${agent.url}/files?filename=a.txt`, upload));
  await agent.trySend(bob, { parts: [part] });
  expect((await agent.look()).flatMap(({ files = [] }) => files)).toEqual([]);
  await agent.send(alice, { parts: [part] });
  expect((await agent.look()).at(-1).files).toHaveLength(1);
});

test("each subject has its own hourly limit, and all have the listed's share", async () => {
  const { agent, alice, bob } = await company({ whoCanWrite: 'anyone', hourlyLimit: 5 });
  for (let sent = 0; sent < 4; sent++) await agent.send(undefined);
  expect(refusal(await agent.trySend(undefined))[2]).toBe('HOURLY_LIMIT');
  await agent.send(alice);
  await agent.set({ hourlyLimit: null, senderHourlyLimit: 1 });
  expect(refusal(await agent.trySend(alice))[2]).toBe('SENDER_HOURLY_LIMIT');
  await agent.send(bob);
});

test('operators see the subject, and find its tasks by its ID or the handle; a model is not shown it', async () => {
  const { agent, guest, alice, bob } = await company();
  await agent.send(alice);
  await agent.send(bob);
  const [ofBob, ofAlice] = await tasksAt(agent, `?sender=@${guest.handle}`);
  expect(ofAlice.from).toEqual({ kind: 'guest', handle: guest.handle, subject: 'alice', id: expect.any(String) });
  expect((await tasksAt(agent, `?sender=${ofBob.from.id}`)).map(({ id }) => id)).toEqual([ofBob.id]);
  expect((await (await modelOf(agent)).use('next_message')).from).toEqual({ kind: 'guest', handle: guest.handle });
});

test('a block stops one subject by its ID, and all of them by the handle', async () => {
  const { agent, guest, alice, bob } = await company();
  const block = (sender) => ok(server.admin('POST', `/agents/${agent.handle}/block`, { sender }));
  await agent.send(bob);
  await agent.send(alice);
  const [{ from }] = await tasksAt(agent);
  expect(await block(from.id)).toMatchObject({ count: 1, sender: { name: `${guest.handle} (alice)` } });
  expect(await statesAt(agent)).toEqual({ alice: 'rejected', bob: 'submitted' });
  expect([(await agent.trySend(alice)).status, (await agent.trySend(bob)).status]).toEqual([403, 200]);
  expect((await block(guest.handle)).count).toBe(2);
  expect(await statesAt(agent)).toEqual({ alice: 'rejected', bob: 'rejected' });
  expect((await agent.trySend(bob)).status).toBe(403);
});

test("deleting the guest rejects its subjects' tasks, listed or not, and spares those of its successor", async () => {
  const { agent, guest, alice, bob } = await company();
  await agent.send(alice);
  await agent.set({ allowedHandles: [] });
  expect((await agent.trySend(bob)).status).toBe(403);
  expect((await ok(server.admin('GET', `/guests/${guest.handle}/waiting`))).count).toBe(1);
  await ok(server.admin('DELETE', `/guests/${guest.handle}`));
  expect([await statesAt(agent), (await agent.trySend(alice)).status]).toEqual([{ alice: 'rejected' }, 401]);

  await ok(server.admin('POST', '/workspaces/main/guests', { handle: guest.handle, identity: guest.identity }));
  await agent.set({ allowedHandles: [guest.handle] });
  const task = await agent.send(alice);
  await server.sql(`UPDATE clearings SET created_at = now() - interval '1 hour' WHERE agent_id = $1`, [agent.id]);
  await until(async () => (await server.sql('SELECT FROM clearings WHERE agent_id = $1', [agent.id])).length === 0);
  expect((await agent.task(alice, task)).status.state).toBe('TASK_STATE_SUBMITTED');
});

test('a push config and a stream outlast the JWT that began them', async () => {
  const { agent, issuer, alice } = await company();
  await agent.send(alice, 'so that the keys are there');
  await agent.reply(await agent.next());
  const brief = await issuer.caller({ exp: inSeconds(3) });
  const task = await sendWith(agent, brief, { url: receiver.url() });
  const stream = await subscribe(agent, brief, task);
  await until(async () => (await agent.rpc(brief, 'GetTask', { id: task.id })).status === 401);
  await agent.reply(await agent.next());
  expect((await stream.story()).at(-1)).toBe('COMPLETED done');
  await until(() => receiver.story().includes('COMPLETED done'));
});

test('both end when the guest gets another identity', async () => {
  const { agent, guest, alice } = await company();
  const task = await sendWith(agent, alice, { url: receiver.url() });
  const stream = await subscribe(agent, alice, task);
  await pushesOf(server, task).settled();
  const identity = { ...guest.identity, subject: 'bob' };
  expect((await ok(server.admin('PATCH', `/guests/${guest.handle}`, { identity }))).identity).toEqual(identity);
  expect((await stream.story()).at(-1)).toBe('error INVALID_TOKEN');
  await agent.reply(await agent.next());
  await pushesOf(server, task).settled();
  expect(receiver.story()).not.toContain('COMPLETED done');
});

test('a remote agent is told the guest, and not the subject', async () => {
  const far = await remotes.sdkServer();
  const { agent, guest, issuer } = await company({ remote: { url: far.url } });
  const person = await issuer.caller({ sub: 'alice@example.com' });
  await agent.taskIn(person, await agent.send(person), 'COMPLETED');
  expect(far.received.map(({ metadata }) => metadata.restante.from)).toEqual([{ kind: 'guest', handle: guest.handle }]);
  expect(JSON.stringify(far.received)).not.toContain('alice');
});
