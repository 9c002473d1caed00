import pg from 'pg';
import { describeOnPostgres, until, useSharedServer } from '../support/index.js';

describeOnPostgres('an item that another transaction holds for a moment', () => {
  const server = useSharedServer();

  test('is not missed by a lease that does not wait, as after a webhook', async () => {
    const agent = await server.agent();
    const task = await agent.send(await server.member());
    const holder = new pg.Client(server.storage.connection);
    await holder.connect();
    await holder.query('BEGIN');
    await holder.query('SELECT lock_tasks($1, $2)', [[task.id], []]);

    let items;
    const leasing = agent.lease().then((leased) => (items = leased));
    const blocked = 'SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid))';
    await until(async () => items ?? (await holder.query(blocked)).rowCount);
    await holder.end();
    expect((await leasing).map((item) => item.taskId)).toEqual([task.id]);
  });
});
