import pg from 'pg';
import { describeOnPostgres, until, useServer } from '../support/index.js';

describeOnPostgres('a workspace and one of its guests', () => {
  const server = useServer();

  test('can be deleted at the same moment', async () => {
    const workspace = await server.workspace();
    const guest = await server.guest(workspace);
    const holder = new pg.Client(server.storage.connection);
    await holder.connect();
    await holder.query('BEGIN');
    await holder.query('SELECT FROM tokens WHERE id = $1 FOR UPDATE', [guest.tokenId]);
    const WAITING = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;

    const deletions = [];
    for (const path of [`/guests/${guest.handle}`, `/workspaces/${workspace}`]) {
      deletions.push(server.admin('DELETE', path));
      await until(async () => (await server.sql(WAITING)).length >= deletions.length);
    }
    await holder.end();
    expect((await Promise.all(deletions)).map(({ status }) => status)).toEqual([204, 204]);
  });
});
