import { randomBytes } from 'node:crypto';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';

/** Set, the tests run on that PostgreSQL, each server in a database of its own. Unset, on the embedded database. */
export const POSTGRES_URL = process.env.TEST_DATABASE_URL;

export async function runSql(connection, text, values?) {
  const client = new pg.Client(connection);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** A new place for a server's data, with the settings that name it. It is empty, or has the database of `template`. */
export async function newStorage({ embedded = !POSTGRES_URL, template } = {}) {
  const dataDir = await mkdtemp(join(tmpdir(), 'restante-'));
  const removeDirectory = () => rm(dataDir, { recursive: true, force: true });
  if (embedded) {
    if (template) await cp(join(template.dataDir, 'database'), join(dataDir, 'database'), { recursive: true });
    const connection = { host: dataDir, port: 5432, user: 'postgres', database: 'postgres' };
    return { dataDir, env: { RESTANTE_DATA_DIR: dataDir }, connection, remove: removeDirectory };
  }
  const name = `restante_test_${randomBytes(8).toString('hex')}`;
  await runSql(POSTGRES_URL, `CREATE DATABASE ${name} TEMPLATE ${template?.name ?? 'DEFAULT'}`);
  const url = Object.assign(new URL(POSTGRES_URL), { pathname: name }).href;
  return {
    name,
    dataDir,
    env: {
      RESTANTE_DATA_DIR: dataDir,
      DATABASE_URL: url,
      RESTANTE_ADMIN_TOKEN: randomBytes(24).toString('hex'),
      RESTANTE_SECRET_KEY: randomBytes(24).toString('hex'),
    },
    connection: { connectionString: url },
    async remove() {
      await runSql(POSTGRES_URL, `DROP DATABASE ${name} WITH (FORCE)`);
      await removeDirectory();
    },
  };
}
