import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { ok, refusal, until } from '../support/index.js';
import { said, useRemotes } from './support.js';

const remotes = useRemotes();
const { server } = remotes;

/** Stands in front of the server, and drops the response to each send while `loses` is set. */
async function lossyProxy() {
  const front = createServer(async (request, response) => {
    const body = request.method === 'POST' ? await buffer(request) : undefined;
    const { authorization, 'a2a-version': version } = request.headers;
    const headers = { authorization, 'a2a-version': version };
    const answer = await fetch(server.url + request.url, { method: request.method, headers, body });
    const text = await answer.text();
    if (proxy.loses && body?.includes('SendMessage')) return void request.socket.destroy();
    response.writeHead(answer.status, { 'content-type': 'application/json' }).end(text);
  });
  await once(front.listen(0, '127.0.0.1'), 'listening');
  remotes.afterTest(() => (front.closeAllConnections(), front.close()));
  const proxy = { url: `http://127.0.0.1:${front.address().port}`, loses: false };
  return proxy;
}

test('an answer lands once in the sender’s inbox as outside, and so does what is passed on from it', async () => {
  const { far, near, guest } = await remotes.pair({}, { trustedRelay: true });
  const [sender, next] = [await server.agent(), await server.agent()];
  const task = await near.send(sender, { parts: [{ text: 'Hi' }, { data: { order: 7 } }] });
  const item = await far.next();
  expect(item).toMatchObject({ trust: 'outside', from: { kind: 'guest', handle: guest.handle } });
  expect(item.message.parts).toEqual([{ text: 'Hi' }, { data: { order: 7 } }]);
  await ok(far.act('progress', item, { text: 'Looking.' }));
  await until(async () => said(await near.task(sender, task)) === 'Looking.');
  await far.reply(item, 'Found it.');

  expect(await sender.next()).toMatchObject({ kind: 'answer', trust: 'outside', text: 'Found it.', taskId: task.id });
  await next.send(sender, 'They found it.', { referenceTaskIds: [task.id] });
  expect((await next.next()).trust).toBe('outside');
  expect(await sender.lease()).toEqual([]);
});

test('a message and a follow-up whose acceptance was lost each arrive once', async () => {
  const { far, guest } = await remotes.pair();
  const proxy = await lossyProxy();
  const near = await remotes.agentAt(
    { url: `${proxy.url}/a/${far.handle}`, token: guest.token },
    { whoCanWrite: 'anyone' },
  );
  const lost = async (text, fields?) => {
    proxy.loses = true;
    const task = await near.send(undefined, text, fields);
    await remotes.failing(near, 'CONNECTION_LOST');
    proxy.loses = false;
    return task;
  };
  // Through the proxy it is framed, with a boundary that is drawn anew for each message.
  const task = await lost('First');
  await far.reply(await far.next(), 'Which?', { state: 'input-required' });
  await remotes.retry(near);
  await near.taskIn(undefined, task, 'INPUT_REQUIRED');

  await lost('Second', { taskId: task.id });
  await far.reply(await far.next(), 'Done.');
  await remotes.retry(near);
  expect(said(await near.taskIn(undefined, task, 'COMPLETED'))).toBe('Done.');
  expect(await server.sql('SELECT FROM inbox_items WHERE agent_id = $1', [far.id])).toHaveLength(2);
});

test.each([
  ['paused', { paused: true }, { paused: false }, 'AGENT_PAUSED', 20_000],
  ['limited', { hourlyLimit: 0 }, { hourlyLimit: null }, 'HTTP_429', 60_000],
  ['closed to us', { whoCanWrite: 'team' }, { whoCanWrite: 'listed' }, 'NO_AGENT_CARD', 0],
])('while the partner is %s, mail waits at no cost', async (_name, broken, mended, reason, restMs) => {
  const { far, near } = await remotes.pair({}, { maxAttempts: 1 });
  await far.set(broken);
  const task = await near.send(remotes.member);
  const failing = await until(async () => (await remotes.status(near)).failing);
  expect(failing).toMatchObject({ fault: 'answerer', reason: expect.stringMatching(reason) });
  expect(Date.parse(failing.nextTryAt) - Date.parse(failing.since)).toBeGreaterThanOrEqual(restMs);
  await far.set(mended);
  await remotes.retry(near);
  const item = await far.next();
  await until(async () => (await remotes.status(near)).failing === null);
  expect((await near.task(remotes.member, task)).status).toEqual({
    state: 'TASK_STATE_WORKING',
    timestamp: expect.any(String),
  });
  await far.reply(item);
  await near.taskIn(remotes.member, task, 'COMPLETED');
});

test("a refusal of the message fails its task with the partner's reason", async () => {
  const { near, slug } = await remotes.pair();
  await ok(server.admin('PATCH', `/workspaces/${slug}`, { moderation: { blockedTerms: ['nightjar'] } }));
  expect(said(await remotes.ask(near, 'A nightjar', 'REJECTED'))).toBe('Moderation blocked this message.');
  expect((await remotes.status(near)).failing).toBeNull();
});

test('a cancel crosses, also one made while the partner turns us away', async () => {
  const { far, near, guest } = await remotes.pair();
  const task = await near.send(remotes.member);
  await far.next();
  await remotes.leftAtWork(task);
  await far.set({ whoCanWrite: 'team' });
  await ok(near.rpc(remotes.member, 'CancelTask', { id: task.id }));
  await until(async () => (await remotes.status(near)).failing);
  await far.set({ whoCanWrite: 'listed', allowedHandles: [guest.handle] });
  await remotes.retry(near);
  expect((await far.next()).kind).toBe('canceled');
});

test('a ring stops, and a claimed hop cannot shorten a chain', async () => {
  const [here, there] = [await server.workspace(), await server.workspace()];
  await ok(server.admin('PATCH', `/workspaces/${there}`, { maxHops: 5 }));
  const one = await server.agent({ whoCanWrite: 'anyone' }, here);
  const other = await remotes.agentAt(one.url, { whoCanWrite: 'anyone' }, there);
  await one.set({ remote: { url: other.url } });
  const task = await one.send(undefined, 'Round', { metadata: { restante: { hop: -50 } } });
  expect(said(await one.taskIn(undefined, task, 'REJECTED'))).toMatch(/limit of 5 hops/);
  const hops = await server.sql('SELECT hop FROM tasks WHERE agent_id = ANY ($1) ORDER BY hop', [[one.id, other.id]]);
  expect(hops.map(({ hop }) => hop)).toEqual([1, 2, 3, 4, 5]);
});

describe('moderation', () => {
  async function ruled(fields = {}) {
    const { far, guest } = await remotes.pair();
    const slug = await server.workspace();
    await ok(server.admin('PATCH', `/workspaces/${slug}`, { moderation: { blockedTerms: ['nightjar'] } }));
    const remote = { url: far.url, token: guest.token };
    const near = await remotes.agentAt(remote, fields, slug);
    const directions = async () =>
      (await ok(server.admin('GET', `/workspaces/${slug}/blocked-messages`))).items.map(({ direction }) => direction);
    return { far, near, remote, directions, member: await server.member('member', slug) };
  }

  test("a teammate's message leaves the workspace, and the answer enters it", async () => {
    const { far, near, member, directions } = await ruled();
    for (const text of ['A nightjar', `Use ${member.token}`])
      expect(refusal(await near.trySend(member, text))[2]).toBe('OUTPUT_BLOCKED');
    const task = await near.send(member, 'A bird?');
    await far.reply(await far.next(), 'A nightjar.');
    expect(JSON.stringify(await near.taskIn(member, task, 'FAILED'))).not.toContain('nightjar');
    expect((await directions()).sort()).toEqual(['input', 'output', 'output']);
  });

  test('so does mail from before the agent was remote, and an operator’s note', async () => {
    const { far, near, member, remote } = await ruled({ remote: null });
    const early = await near.send(member, 'A nightjar');
    await near.set({ remote });
    expect((await near.taskIn(member, early, 'FAILED')).status.message.metadata.reason).toBe('OUTPUT_BLOCKED');
    await near.set({ approveMessages: 'all' });
    const held = await near.send(member, 'A bird?');
    await ok(server.admin('POST', `/agents/${near.handle}/tasks/${held.id}/approve`, { note: 'The nightjar one' }));
    await near.taskIn(member, held, 'FAILED');
    expect(await far.look()).toEqual([]);
  });

  test("a card's words enter it, and never replace an operator's", async () => {
    const { far, near, remote } = await ruled({ name: 'Birds' });
    const describedAs = async (description) => (
      await far.set({ description }),
      (await near.set({ remote })).description
    );
    expect(await describedAs('Knows owls.')).toBe('Knows owls.');
    expect(await describedAs('Knows the nightjar.')).toBe('Knows owls.');
    await near.set({ description: 'Ours.' });
    expect(await describedAs('Knows wrens.')).toBe('Ours.');
  });
});
