import { Database, migrate } from '#database';
import { readRoutines } from '../../dist/apps/api/src/routines.js';
import { describeOnPostgres, newStorage, TestServer, times, useServer } from '../support/index.js';

const answer = (value) => `CREATE FUNCTION answer() RETURNS integer LANGUAGE sql AS $$ SELECT ${value} $$;`;

describe('installing routines', () => {
  // Its own, because its routines are replaced. In the role "api" it calls none while nobody calls it.
  const server = useServer({ role: 'api' });
  let database;
  const install = (version, sources) =>
    migrate(database, { version, sources: { ...readRoutines().sources, ...sources } });
  const answered = async () => (await database.query('SELECT answer()'))[0].answer;
  const count = async (name) => (await database.query('SELECT FROM pg_proc WHERE proname = $1', [name])).length;

  beforeAll(async () => (database = await Database.open(server.storage.connection, () => undefined)));
  beforeEach(() => database.query(`UPDATE installed_routines SET version = '0.0.0'`));
  afterAll(() => database.close());

  test('a changed file is installed, and an unchanged one is not', async () => {
    expect(await install('1.0.0', { 'answer.sql': answer(1) })).toBe(true);
    expect(await install('1.0.0', { 'answer.sql': answer(1) })).toBe(false);
    expect(await install('1.0.0', { 'answer.sql': answer(2) })).toBe(true);
    expect(await answered()).toBe(2);
  });

  test('a changed signature leaves no old function behind, and nor does a deleted file', async () => {
    await install('1.0.0', { 'answer.sql': answer(1) });
    await install('1.0.0', {
      'answer.sql': 'CREATE FUNCTION answer(n text) RETURNS text LANGUAGE sql AS $$ SELECT n $$;',
    });
    expect(await count('answer')).toBe(1);
    await install('1.0.0', {});
    expect(await count('answer')).toBe(0);
  });

  test("an earlier release leaves a later one's routines alone", async () => {
    await install('1.9.0', { 'answer.sql': answer(9) });
    await install('1.10.0', { 'answer.sql': answer(10) });
    await install('1.11.0', { 'answer.sql': answer(10) });
    for (const version of ['1.9.0', '1.10.0']) expect(await install(version, { 'answer.sql': answer(0) })).toBe(false);
    expect(await answered()).toBe(10);
  });

  test("a release replaces its prerelease's routines", async () => {
    await install('2.0.0-rc.1', { 'answer.sql': answer(1) });
    await install('2.0.0', { 'answer.sql': answer(2) });
    expect(await answered()).toBe(2);
  });

  test('a file that cannot be installed changes nothing', async () => {
    await install('1.0.0', { 'answer.sql': answer(3) });
    await expect(install('1.0.1', { 'answer.sql': answer(4).replace('integer', 'no_such_type') })).rejects.toThrow(
      'no_such_type',
    );
    await expect(install('1.0.1', { 'two.sql': `${answer(4)}\n${answer(5)}` })).rejects.toThrow('two.sql must create');
    expect(await answered()).toBe(3);
  });
});

describeOnPostgres('processes that start together', () => {
  test('install changed routines once', async () => {
    const storage = await newStorage();
    const database = await Database.open(storage.connection, () => undefined);
    const servers = await times(2, () => new TestServer().prepare({ storage, env: { RESTANTE_LOG_LEVEL: 'debug' } }));
    try {
      await migrate(database, { version: '0.0.1', sources: { 'answer.sql': answer(1) } });
      await Promise.all(servers.map((server) => server.start()));
      expect(servers.filter(({ output }) => output.includes('Brought the database up to date'))).toHaveLength(1);

      const agent = await servers[0].agent();
      await agent.via(servers[1]).send(await servers[0].member(), 'after the change');
      expect(await agent.next()).toMatchObject({ text: 'after the change' });
    } finally {
      await Promise.all([database.close(), ...servers.map((server) => server.close())]);
      await storage.remove();
    }
  });
});
