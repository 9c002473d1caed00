// Stores what a version writes, for test/operations/upgrade.test.ts: a PostgreSQL dump, an export and an embedded data
// directory, each with the facts that the test needs. Their credentials were never valid anywhere else.
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { Command } from 'commander';
import { call } from '../test/support/http.js';
import { fill } from './sample/fill.js';
import { postgresProgram, run, startPostgres } from './support/services.js';

const HERE = fileURLToPath(new URL('..', import.meta.url));
const SETTINGS = {
  RESTANTE_PUBLIC_URL: 'http://restante.test',
  RESTANTE_OUTBOUND_ALLOW: '127.0.0.1/32',
  RESTANTE_PUSH_ALLOW: '127.0.0.1/32',
};
/** An embedded server makes its own, and keeps them in its directory. */
const SECRETS = {
  RESTANTE_ADMIN_TOKEN: 'the-administrator-of-the-stored-sample',
  RESTANTE_SECRET_KEY: 'the secret key of the stored sample',
};

const program = new Command('npm run sample --')
  .argument('[checkout]', 'a built checkout of the version to store', HERE)
  .parse();
const checkout = resolve(program.processedArgs[0]);
// That checkout's harness starts that checkout's server.
const { startServer } = await import(pathToFileURL(join(checkout, 'test/support/server.ts')));
const { version } = JSON.parse(await readFile(join(checkout, 'package.json'), 'utf8'));
const stored = (name) => join(HERE, 'test/operations/stored', version, name);
if (existsSync(stored('embedded.json'))) {
  program.error(`${version} has a sample. Delete it first, unless that version is released.`);
}

/** Fills a new server and stops it. Returns the facts, and its export. */
async function filled(storage, env) {
  const server = await startServer({ storage, env });
  try {
    const facts = { env, ...(await fill(server)), storedAt: new Date().toISOString() };
    const { status, text } = await call('GET', `${server.url}/api/v1/export`, { token: server.adminToken });
    if (status !== 200) throw new Error(`The export failed: ${text}`);
    if ((await server.stop()) !== 0 || server.takeLoggedErrors().length > 0) throw new Error(server.output);
    return { facts: `${JSON.stringify(facts, null, 2)}\n`, exported: text };
  } finally {
    await server.close();
  }
}

async function storePostgres(scratch) {
  const postgres = await startPostgres(scratch);
  try {
    const { facts, exported } = await filled({ env: { DATABASE_URL: postgres.url } }, { ...SETTINGS, ...SECRETS });
    const flags = ['--inserts', '--no-owner', '--no-privileges'];
    const { stdout } = await run(postgresProgram('pg_dump'), [...flags, postgres.url], { maxBuffer: Infinity });
    // Without COPY and these commands of psql's, any client can load it.
    await writeFile(stored('postgres.sql.gz'), gzipSync(stdout.replace(/^\\(un)?restrict .*\n/gm, ''), { level: 9 }));
    await writeFile(stored('postgres.export.jsonl'), exported);
    await writeFile(stored('postgres.json'), facts);
  } finally {
    await postgres.stop();
  }
}

async function storeEmbedded(scratch) {
  const dataDir = join(scratch, 'data');
  const { facts } = await filled({ dataDir, env: { RESTANTE_DATA_DIR: dataDir } }, SETTINGS);
  const flags = ['--owner=0', '--group=0', '--numeric-owner', '--sort=name', '--use-compress-program=xz -9e'];
  const kept = ['admin-token', 'secret-key', 'database'];
  await run('tar', ['-cf', stored('embedded.tar.xz'), ...flags, '-C', dataDir, ...kept]);
  await writeFile(stored('embedded.json'), facts);
}

const scratch = await mkdtemp(join(tmpdir(), 'restante-sample-'));
try {
  await mkdir(stored(''), { recursive: true });
  await storePostgres(scratch);
  await storeEmbedded(scratch);
} finally {
  await rm(scratch, { recursive: true });
}
