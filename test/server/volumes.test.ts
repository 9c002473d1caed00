import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chmodSync, chownSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { useScratch } from '../operations/support.js';
import { POSTGRES_URL, refusal, startServer, TestServer, times, until } from '../support/index.js';
import { diagnosis, expectJobsToRun, MAY_CALL_LOOPBACK, readiness } from './support.js';

const NOBODY = 65534;
const mayMount = !POSTGRES_URL && spawnSync('unshare', ['--mount', 'true']).status === 0;
const mayLimitFiles = !POSTGRES_URL && spawnSync('prlimit', ['--version']).status === 0;

// It takes root to mount a small disk, and to give it away.
(mayMount ? describe : describe.skip)('the embedded database on a volume that another user owns', () => {
  const scratch = useScratch();
  const volume = scratch.path('volume');
  const server = new TestServer();

  beforeAll(async () => {
    await server.prepare({ embedded: true });
    scratch.afterwards(() => execFileSync('umount', ['--lazy', volume]));
    scratch.afterwards(() => server.close());
    mkdirSync(volume);
    execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=128m', 'tmpfs', volume]);
    execFileSync('cp', ['-r', join(server.storage.dataDir, 'database'), volume]);
    writeFileSync(join(volume, 'secret-key'), randomBytes(24).toString('hex'));
    // As Kubernetes leaves it for an fsGroup.
    execFileSync('chmod', ['-R', 'g+rwX', volume]);
    chownSync(volume, NOBODY, process.getgid());
    chmodSync(volume, 0o2775);

    server.storage = { ...server.storage, dataDir: volume };
    // Without its privileges, root is a user like any other, and can still read this checkout.
    server.spawn = () =>
      spawn('setpriv', ['--bounding-set=-all', ...server.command('all')], {
        env: { PATH: process.env.PATH, ...server.env },
      });
    await server.start({ env: { ...MAY_CALL_LOOPBACK, RESTANTE_DATA_DIR: volume } });
  }, 240_000);

  test('works, and keeps all that is in it from the group', async () => {
    await expectJobsToRun(server);
    const open = readdirSync(volume).filter((name) => (statSync(join(volume, name)).mode & 0o077) !== 0);
    expect([statSync(volume).mode & 0o777, open]).toEqual([0o775, []]);
  });

  test('is not ready while another program has filled the disk, says why, and recovers', async () => {
    const [agent, member] = [await server.agent(), await server.member()];
    const filler = join(volume, 'filler');
    expect(() => writeFileSync(filler, Buffer.alloc(128 * 1024 * 1024))).toThrow('ENOSPC');

    await until(async () => (await readiness(server)) === '503 DATABASE_NOT_WRITABLE');
    const send = () => agent.trySend(member, randomBytes(15_000).toString('hex'));
    expect(refusal(await send())).toEqual([503, -32000, 'DATABASE_UNAVAILABLE']);
    await until(() => server.output.includes('The database takes no writes'));
    expect(server.takeLoggedErrors()).toEqual([expect.stringContaining('No space left on device')]);
    expect(await diagnosis(server.env)).toContainEqual(expect.stringMatching(/takes no writes.*Make room/));

    rmSync(filler);
    await until(async () => (await readiness(server)) === '200 ok');
    expect((await send()).status).toBe(200);
  });
});

// PostgreSQL calls this an internal error, as it does a quota.
(mayLimitFiles ? test : test.skip)('a table that may not grow refuses as a full disk does, and recovers', async () => {
  const server = await startServer({ embedded: true });
  const limitFiles = (bytes) => execFileSync('prlimit', [`--pid=${server.child.pid}`, `--fsize=${bytes}:`]);
  try {
    const [agent, member] = [await server.agent(), await server.member()];
    const send = () => agent.trySend(member, randomBytes(15_000).toString('hex'));
    // The size of one file of the log, which must stay writable.
    limitFiles(16 * 1024 * 1024);
    const refused = await until(async () => (await times(64, send)).find(({ body }) => body.error));
    expect(refusal(refused)).toEqual([503, -32000, 'DATABASE_UNAVAILABLE']);
    await until(() => server.output.includes('The database takes no writes'));

    limitFiles('unlimited');
    await until(async () => (await readiness(server)) === '200 ok');
    expect((await send()).body.result.task).toBeDefined();
    const logged = server.takeLoggedErrors().map((line) => JSON.parse(line));
    expect(new Set(logged.map(({ msg }) => msg))).toEqual(new Set(['The database takes no writes']));
    expect(logged[0].err.message).toContain('File too large');
  } finally {
    await server.close();
  }
});
