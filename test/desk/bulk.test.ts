import { randomUUID } from 'node:crypto';
import { answerText, Restante } from '#client';
import { failure, ok, until, useSharedServer } from '../support/index.js';
import { copyTask, deskOf, sendDoomed, stateOf } from './support.js';

const server = useSharedServer();

async function setUp(fields = {}) {
  const agent = await server.agent({ whoCanWrite: 'anyone', hourlyLimit: null, ...fields });
  return { agent, desk: deskOf(agent), guest: await server.guest(), member: await server.member() };
}

const textsWaiting = async (agent) =>
  (await agent.look()).filter(({ kind, status }) => kind === 'message' && status === 'ready').map(({ text }) => text);

describe('rejecting', () => {
  test("one sender's flood goes in one call and one entry of the log, and a repeat does nothing", async () => {
    const { agent, desk, guest, member } = await setUp();
    const flooded = await agent.send(guest);
    await copyTask(server, flooded, 209);
    await agent.send(member, 'Real work');
    const request = { action: 'reject', filter: { sender: ` @${guest.handle.toUpperCase()}` }, text: 'No, thanks.' };

    expect(await desk.bulk({ ...request, dryRun: true })).toMatchObject({ count: 210, more: false });
    expect(await desk.bulk(request)).toMatchObject({ count: 210, skipped: 0, more: false });
    expect(await desk.bulk(request)).toMatchObject({ count: 0, skipped: 0 });

    expect(await textsWaiting(agent)).toEqual(['Real work']);
    const seen = await agent.task(guest, flooded);
    expect([seen.status.state, answerText(seen)]).toEqual(['TASK_STATE_REJECTED', 'No, thanks.']);
    expect((await desk.thread(flooded)).events.at(-1).operator).toBe('administrator');
    expect(await desk.entries('task.')).toMatchObject([
      { action: 'task.bulk-reject', changes: { '210 tasks': { from: 'open', to: 'rejected' } } },
    ]);
  });

  test("of IDs it skips the finished, the unknown and another agent's, and says so", async () => {
    const { agent, desk, member } = await setUp();
    const other = await server.agent();
    const [finished, foreign] = [await agent.send(member), await other.send(member)];
    await agent.reply(await agent.next());
    const [open, unknown] = [await agent.send(member), randomUUID()];

    const result = await desk.bulk({ action: 'reject', ids: [open.id, open.id, finished.id, foreign.id, unknown] });

    expect(result).toMatchObject({ count: 1, skipped: 3 });
    expect(result.problems.map(({ taskId }) => taskId)).toEqual([finished.id, foreign.id, unknown]);
    expect(await stateOf(other, member, foreign)).toBe('SUBMITTED');
  });

  test('it leaves a task whose caller has written since the operator looked, and corrects the log', async () => {
    const { agent, desk, member } = await setUp();
    const [, rewritten] = [await agent.send(member), await agent.send(member)];
    const request = { action: 'reject', filter: { state: 'submitted' } };
    const { asOf } = await desk.bulk({ ...request, dryRun: true });
    await agent.send(member, 'Wait, this matters', { taskId: rewritten.id });
    await agent.send(member, 'New');

    expect(await desk.bulk({ ...request, asOf })).toMatchObject({
      count: 1,
      problems: [{ taskId: rewritten.id, code: 'UNSEEN_MESSAGE' }],
    });
    expect((await desk.entries('task.')).at(-1).changes).toEqual({ rejected: { from: '2 tasks', to: '1 task' } });
  });

  test('past its bound it says that more remain, and the client library goes on to the end', async () => {
    const { agent, desk, member } = await setUp();
    await copyTask(server, await agent.send(member), 1029);
    const request = { action: 'reject', filter: { trust: 'team' } };
    const { tasks } = new Restante({ url: server.url, token: server.adminToken }).manage;

    expect(await tasks.bulk(agent.handle, request)).toMatchObject({ count: 1030, skipped: 0, more: false });

    expect((await desk.entries('task.')).length).toBeGreaterThan(1);
    expect(await agent.look()).toEqual([]);
  });

  test('an empty or mistyped choice hits nothing', async () => {
    const { agent, desk, guest } = await setUp();
    const task = await agent.send(guest);
    for (const choice of [
      {},
      { filter: {} },
      { filter: null },
      { filter: { verbatim: true } },
      { filter: { from: guest.handle } },
      { filter: { state: [] } },
      { filter: { state: 'submited' } },
      { filter: { state: ['submitted'], sender: ' ' } },
      { filter: { q: '' } },
      { filter: { trust: 'outside' }, ids: [] },
      { ids: [task.id], text: ' ' },
      { ids: [task.id], action: 'approve', text: 'The same for all' },
    ]) {
      const refused = failure(await desk.tryBulk({ action: 'reject', ...choice }));
      expect([choice, ...refused]).toEqual([choice, 400, 'INVALID_REQUEST']);
    }
    for (const choice of [
      { ids: [] },
      { filter: { sender: guest.handle.slice(0, -1) } },
      { filter: { sender: '@' } },
      { filter: { q: '???' } },
      { filter: { state: 'completed' } },
    ]) {
      expect([choice, (await desk.bulk({ action: 'reject', ...choice })).count]).toEqual([choice, 0]);
    }
    expect(await stateOf(agent, guest, task)).toBe('SUBMITTED');
  });
});

describe('approving', () => {
  test('it lets go what the operator saw, and neither a later message nor, on a repeat, the answer', async () => {
    const { agent, desk, guest } = await setUp({ approveMessages: 'outside', approveAnswers: 'outside' });
    const [first] = [await agent.send(guest, 'One'), await agent.send(guest, 'Two')];
    const request = { action: 'approve', filter: { sender: guest.handle } };
    const { asOf, count } = await desk.bulk({ ...request, dryRun: true });
    expect([count, await textsWaiting(agent)]).toEqual([2, []]);
    await agent.send(guest, 'Slipped in');

    expect(await desk.bulk({ ...request, asOf })).toMatchObject({ count: 2, skipped: 0 });
    expect(await textsWaiting(agent)).toEqual(['One', 'Two']);
    await agent.reply(await agent.next(), 'Refunded');
    expect((await desk.bulk({ ...request, asOf })).count).toBe(0);
    expect((await desk.bulk({ action: 'approve', ids: [first.id], asOf })).count).toBe(0);

    expect((await desk.bulk({ action: 'approve', filter: { heldFor: 'approve-answer' } })).count).toBe(1);
    expect(answerText(await agent.task(guest, first))).toBe('Refunded');
    expect(await textsWaiting(agent)).toEqual(['Two']);
    expect((await desk.entries('task.')).map(({ action }) => action)).toEqual(Array(2).fill('task.bulk-approve'));
  });

  test("an agent's question is not an approval", async () => {
    const { agent, desk, member } = await setUp();
    await agent.send(member);
    await ok(agent.act('ask-person', await agent.next(), { text: 'Refund 5000?' }));
    expect((await desk.bulk({ action: 'approve', filter: { trust: 'team' } })).count).toBe(0);
  });
});

describe('failed tasks', () => {
  test('each is sent again once and in order, even by two operators at a time', async () => {
    const { agent, desk, member } = await setUp({ maxAttempts: 1 });
    for (const text of ['One', 'Two', 'Three']) await sendDoomed(agent, member, text);
    const request = { action: 'resend', filter: { state: ['failed'] } };
    await agent.set({ paused: true });
    expect(failure(await desk.tryBulk(request))).toEqual([503, 'AGENT_PAUSED']);
    expect(await desk.entries('task.')).toEqual([]);
    await agent.set({ paused: false });

    const [one, other] = await Promise.all([desk.bulk(request), desk.bulk(request)]);

    expect(one.count + other.count).toBe(3);
    expect(await textsWaiting(agent)).toEqual(['One', 'Two', 'Three']);
    expect(await desk.entries('item.')).toEqual([]);
  });

  test('a time limit says what it would fail, and what it fails can be sent again', async () => {
    const { agent, desk, member } = await setUp();
    const old = [await agent.send(member, 'One'), await agent.send(member, 'Two'), await agent.send(member, 'Three')];
    const ids = old.map(({ id }) => id);
    await server.sql(`UPDATE tasks SET created_at = created_at - interval '2 hours' WHERE id = ANY ($1)`, [ids]);
    await agent.send(member, 'Fresh');
    const expiring = async (seconds) => (await ok(desk.call('GET', `/expiring?taskTtlSeconds=${seconds}`))).count;
    expect([await expiring(3600), await expiring(10_000)]).toEqual([3, 0]);

    await agent.set({ taskTtlSeconds: 3600 });
    await until(async () => (await desk.items('/dead-items')).length === 3);
    const [last] = await desk.items('/dead-items');
    expect(last).toMatchObject({ preview: 'Three', problem: expect.stringContaining('time limit') });
    expect((await ok(desk.call('GET', '/status'))).failing).toBeNull();

    await ok(desk.call('POST', `/dead-items/${last.id}/resend`));
    expect(await desk.bulk({ action: 'resend', ids })).toMatchObject({ count: 2, skipped: 1 });
    expect(await textsWaiting(agent)).toEqual(['Fresh', 'Three', 'One', 'Two']);
    expect(await expiring(3600)).toBe(0);
  });

  test('a dismissal can be undone, but a resend cannot', async () => {
    const { agent, desk, member } = await setUp({ maxAttempts: 1 });
    const { id, itemId } = await sendDoomed(agent, member);
    const restore = (which) => desk.call('POST', `/dead-items/${which}/restore`);
    const before = await desk.items('/dead-items');

    await ok(desk.call('DELETE', `/dead-items/${itemId}`));
    for (let time = 0; time < 2; time++) await ok(restore(itemId));
    expect(await desk.items('/dead-items')).toEqual(before);
    expect((await desk.bulk({ action: 'dismiss', ids: [id] })).count).toBe(1);
    expect(await desk.items('/dead-items')).toEqual([]);
    await ok(restore(id));
    await ok(desk.call('POST', `/dead-items/${itemId}/resend`));

    expect(failure(await restore(itemId))).toEqual([404, 'NOT_FOUND']);
    expect(await desk.entries('item.restore')).toHaveLength(2);
  });
});
