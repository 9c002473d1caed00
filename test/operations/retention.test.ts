import { exchange, invocable, overRest } from '../invoke/support.js';
import { failure, refusal, startReceiver, times, until, useServer } from '../support/index.js';
import { logLines } from './support.js';

const server = useServer({ env: { RESTANTE_OUTBOUND_ALLOW: '127.0.0.1/32', RESTANTE_LOG_LEVEL: 'debug' } });
let member;
beforeAll(async () => (member = await server.member()));

async function age(agent, interval, { finishedToo = true } = {}) {
  const back = [agent.id, interval];
  const ended = finishedToo ? ', status_at = status_at - $2::interval' : '';
  await server.sql(`UPDATE tasks SET created_at = created_at - $2::interval ${ended} WHERE agent_id = $1`, back);
  await server.sql('UPDATE inbox_items SET created_at = created_at - $2::interval WHERE agent_id = $1', back);
}

async function answered(agent, caller = member, fields?) {
  const task = await agent.send(caller, 'hello', fields);
  await agent.reply(await agent.next());
  return task;
}

async function rowsOf(agent) {
  const [counts] = await server.sql(
    `SELECT (SELECT count(*)::integer FROM tasks WHERE agent_id = $1) AS tasks,
       (SELECT count(*)::integer FROM inbox_items WHERE agent_id = $1) AS items`,
    [agent.id],
  );
  return counts;
}

/** A pass runs at each start. */
async function afterAPass() {
  const passes = () => logLines(server).filter((line) => line.msg === 'Deleted old tasks').length;
  await server.stop();
  const before = passes();
  await server.start({ env: { RESTANTE_RETENTION_DAYS: '1' } });
  await until(() => passes() > before, 'a pass of the retention');
}

describe('a retention of one day', () => {
  let old, oldTask, recent, recentTask, lateEnd, unfinished, asker, asked, askedTask, hooked, bereft, receiver, key;

  beforeAll(async () => {
    [old, recent, lateEnd, unfinished, asker, asked, bereft] = await times(7, () => server.agent());
    // More than a batch of tasks that must stay, ahead of more than a batch that must go.
    await times(210, () => old.send(member));
    oldTask = await old.send(member);
    await times(209, () => old.send(member));
    for (let items; (items = await old.lease({ max: 100 })).length > 0;) {
      await Promise.all(items.map((item) => old.reply(item)));
    }
    await age(old, '25 hours');
    await server.sql('UPDATE tasks SET status_at = now() WHERE agent_id = $1 AND id = ANY ($2)', [
      old.id,
      (
        await server.sql('SELECT task_id FROM inbox_items WHERE agent_id = $1 ORDER BY position LIMIT 210', [old.id])
      ).map((row) => row.task_id),
    ]);

    recentTask = await answered(recent, member, { messageId: 'again' });
    await age(recent, '23 hours');
    await answered(lateEnd);
    await age(lateEnd, '90 days', { finishedToo: false });

    await times(3, () => unfinished.send(member));
    await unfinished.reply(await unfinished.next(), 'which?', { state: 'input-required' });
    await unfinished.act('progress', await unfinished.next(), { text: 'busy' });
    await age(unfinished, '90 days');

    askedTask = await answered(asked, asker);
    await asked.taskIn(asker, askedTask, 'COMPLETED');
    await age(asked, '90 days');
    await age(asker, '90 days');

    receiver = await startReceiver((_request, response) => response.writeHead(500, { 'retry-after': '3600' }).end());
    hooked = await server.agent({ webhookUrl: receiver.url });
    await hooked.send(member);
    await until(async () => (await server.sql('SELECT FROM delivery_attempts WHERE http_status = 500')).length > 0);
    await hooked.reply(await hooked.next());
    await age(hooked, '90 days');

    const deleted = await server.agent();
    await times(2, () => deleted.send(bereft));
    await server.admin('DELETE', `/agents/${deleted.handle}`);
    await bereft.act('ack', await bereft.next());
    await until(async () => (await rowsOf(deleted)).tasks === 0 && (await rowsOf(bereft)).items === 2);
    await age(bereft, '90 days');

    const invoked = await invocable(server);
    key = await invoked.key({ continuity: 'key' });
    for (const text of ['old', 'recent']) await exchange(invoked.agent, overRest(server, key, invoked.agent, text));
    await server.sql(`UPDATE invoke_memory SET created_at = now() - interval '25 hours' WHERE input::text = '"old"'`);

    expect(await rowsOf(old)).toEqual({ tasks: 420, items: 420 });
    await afterAPass();
  }, 300_000);
  afterAll(() => receiver.close());

  test('deletes tasks that finished before then, with their events and items', async () => {
    expect(await rowsOf(old)).toEqual({ tasks: 210, items: 210 });
    expect(refusal(await old.rpc(member, 'GetTask', { id: oldTask.id }))).toEqual([200, -32001, 'TASK_NOT_FOUND']);
    expect(await server.sql('SELECT FROM task_events WHERE task_id NOT IN (SELECT id FROM tasks)')).toEqual([]);
  });

  test("deletes the old turns of a key's memory", async () => {
    await until(async () => (await key.memory()).length < 2);
    expect(await key.memory()).toMatchObject([{ input: 'recent' }]);
  });

  test('keeps what a repeat could still match, and counts from the end of a task', async () => {
    expect((await recent.send(member, 'hello', { messageId: 'again' })).id).toBe(recentTask.id);
    expect(await rowsOf(lateEnd)).toEqual({ tasks: 1, items: 1 });
  });

  test('keeps unfinished tasks, and a task with a delivery pending', async () => {
    expect(await rowsOf(unfinished)).toEqual({ tasks: 3, items: 3 });
    expect(await rowsOf(hooked)).toEqual({ tasks: 1, items: 1 });
  });

  test("deletes a deleted agent's notice that was read, and keeps one that waits", async () => {
    expect(await rowsOf(bereft)).toEqual({ tasks: 0, items: 1 });
    expect(await bereft.next()).toMatchObject({ kind: 'answer', state: 'failed' });
  });

  test('keeps a task until its answer has been taken', async () => {
    const item = await asker.next();
    expect(item).toMatchObject({ kind: 'answer', taskId: askedTask.id, history: [{ parts: [{ text: 'hello' }] }] });
    await asker.act('ack', item);
    await afterAPass();
    expect([await rowsOf(asked), await rowsOf(asker)]).toEqual([
      { tasks: 0, items: 0 },
      { tasks: 0, items: 0 },
    ]);
    expect(failure(await asker.act('ack', item))[0]).toBe(404);
  });
});
