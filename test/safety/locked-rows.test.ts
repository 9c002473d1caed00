import pg from 'pg';
import { MAY_CALL_LOOPBACK } from '../server/support.js';
import { describeOnPostgres, failure, ok, startReceiver, times, until, useServer } from '../support/index.js';

describeOnPostgres('while a write is held up in the database', () => {
  const server = useServer({ env: MAY_CALL_LOOPBACK });
  let stalls = 0;

  /** Stalls each such write of an inbox item, with its rows locked, until `release`. */
  async function stall(write, condition) {
    const holder = new pg.Client(server.storage.connection);
    await holder.connect();
    const lock = ++stalls;
    await holder.query(`SELECT pg_advisory_lock(${lock});
      CREATE FUNCTION stall_${lock}() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(${lock}); RETURN NULL; END';
      CREATE TRIGGER stall_${lock} AFTER ${write} ON inbox_items FOR EACH ROW WHEN (${condition}) EXECUTE FUNCTION stall_${lock}()`);
    const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`;
    return {
      reached: () => until(async () => (await holder.query(waiting)).rowCount),
      release: () => holder.end(),
    };
  }

  test('answers that pile up behind it keep no webhook waiting, and then land once each', async () => {
    const receiver = await startReceiver();
    const [agent, caller] = await times(2, () => server.agent());
    const tasks = await times(200, () => agent.send(caller));
    const items = [...(await agent.lease({ max: 100 })), ...(await agent.lease({ max: 100 }))];
    const landing = await stall('INSERT', `NEW.agent_id = '${caller.id}'`);
    for (const item of items) await agent.reply(item);
    await landing.reached();

    await (await server.agent({ webhookUrl: receiver.url })).send(await server.member());
    await receiver.request(1);
    const [{ unclaimed }] = await server.sql(
      `SELECT count(*)::integer AS unclaimed FROM deliveries WHERE agent_id = $1 AND enqueue_at <= now()`,
      [caller.id],
    );
    // The rest are not read into memory.
    expect(unclaimed).toBeGreaterThan(200 - 2 * 64);

    await landing.release();
    const answered = [];
    await until(async () => answered.push(...(await caller.lease({ max: 100, waitSeconds: 5 }))) >= 200);
    expect(answered.map((item) => item.taskId).sort()).toEqual(tasks.map((task) => task.id).sort());
    receiver.close();
  });

  test('a poll whose token is revoked gives back what was being leased for it, at no cost in attempts', async () => {
    const [agent, member] = [await server.agent(), await server.member()];
    const { token } = await ok(server.admin('POST', `/agents/${agent.handle}/tokens`, { name: 'second' }));
    const leasing = await stall('UPDATE', `NEW.agent_id = '${agent.id}' AND NEW.state = 'leased'`);
    const poll = server.as(agent.token, 'POST', '/inbox/lease', { waitSeconds: 50 });
    const team = async () => (await ok(server.as(member.token, 'GET', '/team'))).items;
    await until(async () => (await team()).some(({ handle, listening }) => handle === agent.handle && listening));
    const sending = agent.send(member);
    await leasing.reached();
    await ok(server.admin('DELETE', `/tokens/${agent.tokenId}`));
    await leasing.release();

    expect(failure(await poll)).toEqual([401, 'INVALID_TOKEN']);
    const { items } = await ok(server.as(token, 'POST', '/inbox/lease', {}));
    expect(items).toMatchObject([{ taskId: (await sending).id, attempt: 1 }]);
  });
});
