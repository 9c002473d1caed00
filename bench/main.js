import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { countFrom } from '../scripts/support/arguments.js';
import { startPostgres } from '../scripts/support/services.js';

const PARTS = ['compare', 'profile', 'growth', 'idle', 'remote', 'flood', 'files', 'soak'];

const count = countFrom(1);

const program = new Command('npm run bench --')
  .description('Measures Restante on loopback, on a PostgreSQL of its own or in new databases beside DATABASE_URL.')
  .addArgument(new Argument('[parts...]').choices(PARTS).default(['compare']))
  .option('--rounds <count>', 'rounds of each comparison', count, 3)
  .option('--seconds <count>', 'the length of a round', count, 6)
  .option('--minutes <count>', 'the length of the soak', count, 10)
  .parse();
if (spawnSync('wrk', ['--version']).error)
  program.error('The benchmark needs wrk: apt-get install wrk, or brew install wrk.');

const cleanUps = [];
async function unwindTo(depth) {
  while (cleanUps.length > depth) await cleanUps.pop()();
}
process.once('SIGINT', () => unwindTo(0).finally(() => process.exit(130)));

try {
  const scratch = mkdtempSync(join(tmpdir(), 'restante-bench-'));
  cleanUps.push(() => rmSync(scratch, { recursive: true, force: true }));
  const postgres = process.env.DATABASE_URL ? undefined : await startPostgres(scratch);
  if (postgres) cleanUps.push(() => postgres.stop());
  // The harness reads this when it is first imported.
  process.env.TEST_DATABASE_URL = postgres?.url ?? process.env.DATABASE_URL;
  const { runSql } = await import('../test/support/storage.js');
  const [facts] = await runSql(
    process.env.TEST_DATABASE_URL,
    `SELECT current_setting('server_version') AS version, current_setting('fsync') AS fsync`,
  );
  const machine = `${availableParallelism()} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  console.log(`${machine}, Node ${process.version}, PostgreSQL ${facts.version}, fsync ${facts.fsync}`);

  const depth = cleanUps.length;
  for (const part of program.processedArgs[0]) {
    const { [part]: measure } = await import(`./${part}.js`);
    await measure({ ...program.opts(), scratch }, (cleanUp) => cleanUps.push(cleanUp));
    await unwindTo(depth);
  }
} finally {
  await unwindTo(0);
}
