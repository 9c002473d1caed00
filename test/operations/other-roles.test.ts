import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { Database, migrate, shutOutOtherRoles } from '#database';
import { readRoutines } from '../../dist/apps/api/src/routines.js';
import { describeOnPostgres, POSTGRES_URL, runSql } from '../support/index.js';
import { Sample } from './stored-samples.js';
import { restante, rewritten, useScratch } from './support.js';

const scratch = useScratch();

const REACHED = `
  SELECT name FROM (
    SELECT relname AS name, relnamespace AS schema FROM pg_class WHERE CASE
      WHEN relkind = 'S' THEN has_sequence_privilege($1, oid, 'USAGE, SELECT, UPDATE')
      WHEN relkind IN ('r', 'v') THEN has_table_privilege($1, oid, 'SELECT, INSERT, UPDATE, DELETE, TRUNCATE, TRIGGER') END
    UNION ALL SELECT proname, pronamespace FROM pg_proc WHERE has_function_privilege($1, oid, 'EXECUTE')
    UNION ALL SELECT nspname, oid FROM pg_namespace WHERE nspname <> 'public' AND has_schema_privilege($1, oid, 'USAGE, CREATE')
  ) objects JOIN pg_namespace n ON n.oid = schema 
  WHERE nspname !~ '^pg_|^information_schema$' AND has_schema_privilege($1, n.oid, 'USAGE, CREATE') ORDER BY 1`;

describeOnPostgres('where all that is made is granted to another role', () => {
  const role = `other_${randomBytes(6).toString('hex')}`;
  const sample = () => new Sample('0.1.0', 'postgres', 'http://127.0.0.1:9');
  const reached = async ({ connection }) => (await runSql(connection, REACHED, [role])).map(({ name }) => name);

  beforeAll(async () => {
    await runSql(POSTGRES_URL, `CREATE ROLE ${role}`);
    scratch.afterwards(() => runSql(POSTGRES_URL, `DROP ROLE ${role}`));
  });

  async function generousStorage() {
    const storage = await scratch.storage();
    for (const kind of ['TABLES', 'SEQUENCES', 'FUNCTIONS', 'SCHEMAS']) {
      await runSql(storage.connection, `ALTER DEFAULT PRIVILEGES GRANT ALL ON ${kind} TO ${role} WITH GRANT OPTION`);
    }
    return storage;
  }

  test("a first start leaves it nothing of Restante's, and all of another program's", async () => {
    const storage = await generousStorage();
    await runSql(
      storage.connection,
      `CREATE TABLE their_table (id serial); CREATE FUNCTION their_function() RETURNS integer RETURN 1`,
    );
    const server = await scratch.server({ storage });
    expect(await reached(storage)).toEqual(['their_function', 'their_table', 'their_table_id_seq']);
    for (const table of ['tokens', 'bullmq.job']) {
      await expect(runSql(storage.connection, `SET ROLE ${role}; TABLE ${table}`)).rejects.toThrow('permission denied');
    }

    const [agent, caller] = [await server.agent(), await server.agent()];
    await agent.send(caller);
    await agent.reply(await agent.next(), 'by way of a job');
    expect(await caller.next()).toMatchObject({ text: 'by way of a job' });
  });

  test('so does the upgrade of a database of 0.1.0, and a start after a restore or a grant', async () => {
    const storage = await generousStorage();
    await sample().restoreDump(storage);
    expect(await reached(storage)).toContain('tokens');
    const database = await Database.open(storage.connection, () => undefined);
    scratch.afterwards(() => database.close());
    await migrate(database, readRoutines());
    expect(await reached(storage)).toEqual([]);

    await database.query(`GRANT SELECT ON ALL TABLES IN SCHEMA public TO PUBLIC`);
    await migrate(database, readRoutines());
    expect(await reached(storage)).toEqual([]);

    await database.query(`GRANT SELECT (hash) ON tokens TO ${role}`);
    await migrate(database, readRoutines());
    await expect(runSql(storage.connection, `SET ROLE ${role}; SELECT hash FROM tokens`)).rejects.toThrow('denied');
  });

  test("another program keeps what it was given in BullMQ's schema, and a role that owns nothing revokes nothing", async () => {
    const storage = await scratch.storage();
    await runSql(
      storage.connection,
      `CREATE SCHEMA bullmq; CREATE TABLE bullmq.theirs ();
       GRANT USAGE ON SCHEMA bullmq TO ${role}; GRANT ALL ON bullmq.theirs TO ${role}`,
    );
    const database = await Database.open(storage.connection, () => undefined);
    scratch.afterwards(() => database.close());
    await migrate(database, readRoutines());
    expect(await reached(storage)).toEqual(['bullmq', 'theirs']);

    await database.query(`GRANT ALL ON ALL TABLES IN SCHEMA public TO ${role}`);
    const granted = await reached(storage);
    await database.transaction(async (transaction) => {
      await transaction.query(`SET LOCAL ROLE ${role}`);
      await shutOutOtherRoles(transaction);
    });
    expect([await reached(storage), granted.includes('tokens')]).toEqual([granted, true]);
  });

  test('so does an import, before any server has started', async () => {
    const storage = await generousStorage();
    await sample().importExport(storage);
    expect(await reached(storage)).toEqual([]);
  });

  test('an import beside another program leaves it alone, even if the file, as one of 0.1.0, holds its data', async () => {
    const storage = await generousStorage();
    await runSql(
      storage.connection,
      `CREATE TABLE theirs (id serial PRIMARY KEY, parent integer); INSERT INTO theirs (parent) VALUES (99);
       ALTER TABLE theirs ADD FOREIGN KEY (parent) REFERENCES theirs NOT VALID`,
    );
    const state = () =>
      runSql(
        storage.connection,
        `SELECT theirs.*, last_value, (SELECT array_agg(oid ORDER BY oid) FROM pg_constraint WHERE conrelid = 'theirs'::regclass)
         FROM theirs, theirs_id_seq`,
      );
    const before = await state();
    const { path, facts } = sample();
    const file = scratch.path();
    const withTheirs = rewritten(readFileSync(path('export.jsonl'), 'utf8'), ([first, ...lines]) => {
      const header = JSON.parse(first);
      header.sequences.theirs_id_seq = '500';
      return [JSON.stringify(header), ...lines, '{"table":"theirs","columns":["id"]}', '["500"]'];
    });
    writeFileSync(file, withTheirs);
    const result = await restante(['import', file], { ...storage.env, ...facts.env });
    expect(result).toMatchObject({ code: 0, stderr: expect.stringContaining("not Restante's tables: theirs") });
    expect([await state(), await reached(storage)]).toEqual([before, ['theirs', 'theirs_id_seq']]);
  });
});
