import pg from 'pg';
import { describeOnPostgres, message, ok, startReceiver, times, until, useServer } from '../support/index.js';

const server = useServer({ env: { RESTANTE_OUTBOUND_ALLOW: '127.0.0.1/32' } });

test('SIGTERM finishes the writes under way, ends every wait cleanly, and leaves a hanging delivery for later', async () => {
  const receiver = await startReceiver(() => undefined);
  const member = await server.member();
  const [idle, busy] = await times(2, () => server.agent());
  const [slow, hooked] = [
    await server.agent({ answerWaitSeconds: 120 }),
    await server.agent({ webhookUrl: receiver.url }),
  ];

  const poll = idle.lease({ waitSeconds: 50 });
  const waitingSend = slow.send(member);
  const stream = await fetch(slow.url, {
    method: 'POST',
    headers: { authorization: `Bearer ${member.token}`, 'a2a-version': '1.0' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'SendStreamingMessage', params: { message: message() } }),
  });
  await hooked.send(member);
  await receiver.request(1);
  await until(async () => (await slow.look()).length === 2);
  await until(() => idle.hasWaited());

  const accepted = [];
  const writers = times(16, async () => {
    for (let sent; (sent = await busy.trySend(member).catch(() => undefined))?.body.result;)
      accepted.push(sent.body.result.task.id);
  });
  await until(() => accepted.length > 50);
  expect(await server.stop()).toBe(0);
  await writers;

  expect(await poll).toEqual([]);
  expect((await waitingSend).status.state).toBe('TASK_STATE_SUBMITTED');
  expect(await stream.text()).toContain('TASK_STATE_SUBMITTED');

  receiver.answer = (_request, response) => response.end();
  await server.start();
  // Equal, not only contained: no write was committed without its caller hearing of it.
  const stored = await server.sql('SELECT id FROM tasks WHERE agent_id = $1', [busy.id]);
  expect(stored.map(({ id }) => id).sort()).toEqual(accepted.sort());
  const [first, second] = [await receiver.request(1), await receiver.request(2)];
  expect(second.headers['webhook-id']).toBe(first.headers['webhook-id']);
  receiver.close();
});

describeOnPostgres('a poll that has leased an item when SIGTERM comes', () => {
  test('returns empty, although the task is canceled before the item can be given back', async () => {
    const [agent, idle] = await times(2, () => server.agent());
    const member = await server.member();
    const task = await agent.send(member);
    const holder = new pg.Client(server.storage.connection);
    await holder.connect();
    // Stalls the lease with the item locked, so that the cancel is next in line for it.
    await holder.query(`SELECT pg_advisory_lock(7);
      CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(7); RETURN NULL; END';
      CREATE TRIGGER stall AFTER UPDATE ON inbox_items FOR EACH ROW
        WHEN (NEW.state = 'leased' AND NEW.task_id = '${task.id}') EXECUTE FUNCTION stall()`);
    const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = $1`;
    const waitsFor = (lock) => until(async () => (await holder.query(waiting, [lock])).rowCount, lock);

    const poll = server.as(agent.token, 'POST', '/inbox/lease', {});
    await waitsFor('advisory');
    const cancel = agent.rpc(member, 'CancelTask', { id: task.id });
    await waitsFor('transactionid');
    const stopped = server.stop();
    // Empty or refused, it ends only once the server is stopping.
    await idle.lease({ waitSeconds: 50 }).catch(() => undefined);
    await holder.end();

    expect((await ok(cancel)).result.status.state).toBe('TASK_STATE_CANCELED');
    expect(await poll).toMatchObject({ status: 200, body: { items: [] } });
    expect(await stopped).toBe(0);
  });
});
