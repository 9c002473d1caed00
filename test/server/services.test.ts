import { setTimeout as delay } from 'node:timers/promises';
import { makeCertificate, startPgBouncer, startRedis, steadyPort } from '../../scripts/support/services.js';
import { useScratch } from '../operations/support.js';
import { startDatabaseLink } from '../safety/database-link.js';
import { describeOnPostgres, runSql, TestServer, times, until } from '../support/index.js';
import { diagnosis, expectAnswersToLand, expectJobsToRun, MAY_CALL_LOOPBACK, readiness } from './support.js';

const { TEST_PGBOUNCER, TEST_REDIS_URL } = process.env;
const scratch = useScratch();

async function prepared(options?) {
  const server = await new TestServer().prepare({ ...options, env: { ...MAY_CALL_LOOPBACK, ...options?.env } });
  scratch.afterwards(() => server.close());
  return server;
}

describeOnPostgres('on PostgreSQL', () => {
  test('a server frozen as it connects, and again as it listens, carries on', async () => {
    const server = await prepared();
    const link = await startDatabaseLink(server.env.DATABASE_URL);
    scratch.afterwards(() => link.close());
    async function freezePastConnectTimeout() {
      server.child.kill('SIGSTOP');
      await delay(5200);
      server.child.kill('SIGCONT');
    }
    link.onConnection = () => {
      link.onConnection = undefined;
      void freezePastConnectTimeout();
    };
    await server.start({ env: { DATABASE_URL: link.url } });
    await freezePastConnectTimeout();
    await expectJobsToRun(server);
    expect([await readiness(server), await server.stop()]).toEqual(['200 ok', 0]);
  });

  test('a schema of its own and odd defaults change nothing', async () => {
    const server = await prepared({ empty: true });
    const defaults = [
      `DateStyle = 'SQL, DMY'`,
      `IntervalStyle = 'sql_standard'`,
      `TimeZone = 'Pacific/Chatham'`,
      `bytea_output = 'escape'`,
      `standard_conforming_strings = off`,
      `transform_null_equals = on`,
      `default_transaction_isolation = 'serializable'`,
      `idle_session_timeout = '5s'`,
    ];
    await server.sql('CREATE SCHEMA app');
    await server.sql(defaults.map((setting) => `ALTER DATABASE ${server.storage.name} SET ${setting};`).join(''));
    await server.start({ env: { DATABASE_URL: `${server.env.DATABASE_URL}?options=-c search_path=app` } });
    await expectJobsToRun(server);

    const [agent, member] = [await server.agent(), await server.member()];
    const before = Date.now();
    const tasks = await times(20, () => agent.send(member));
    expect(Math.abs(Date.parse(tasks[0].status.timestamp) - before)).toBeLessThan(600_000);
    const leased = await times(4, () => agent.lease({ max: 20 }));
    expect(
      leased
        .flat()
        .map((item) => item.taskId)
        .sort(),
    ).toEqual(tasks.map((task) => task.id).sort());
    expect(await server.sql(`SELECT FROM pg_tables WHERE schemaname = 'public'`)).toEqual([]);
    expect(server.takeLoggedErrors()).toEqual([]);
  });
});

(TEST_PGBOUNCER ? describeOnPostgres : describe.skip)('behind PgBouncer', () => {
  let server, bouncer, certificate;
  beforeAll(async () => {
    server = await prepared();
    certificate = await makeCertificate(scratch.directory);
    bouncer = await startPgBouncer(TEST_PGBOUNCER, scratch.directory, server.env.DATABASE_URL, certificate);
    scratch.afterwards(() => bouncer.stop());
  }, 240_000);

  test('transaction mode is refused', async () => {
    const env = { DATABASE_URL: bouncer.url('transaction') };
    await expect(server.start({ env })).rejects.toThrow(/exited with 1: .*transaction mode.*pooler in session mode/);
  });

  test('doctor asks for the certificate of a private authority', async () => {
    const problems = await diagnosis({ ...server.env, DATABASE_URL: `${bouncer.url('session')}?sslmode=verify-full` });
    expect(problems).toEqual([expect.stringContaining('add sslrootcert=')]);
    expect(problems[0]).not.toContain('password');
  });

  test('session mode runs jobs, over TLS with that certificate', async () => {
    const tls = `sslmode=verify-full&sslrootcert=${certificate.cert}`;
    await server.start({ env: { DATABASE_URL: `${bouncer.url('session')}?${tls}` } });
    await expectJobsToRun(server);
    expect([await readiness(server), await diagnosis(server.env), await server.stop()]).toEqual(['200 ok', [], 0]);
    expect(await runSql(server.storage.connection, `SELECT FROM bullmq.meta WHERE queue ~ 'trial'`)).toEqual([]);
  });
});

(TEST_REDIS_URL ? describeOnPostgres : describe.skip)('with a Redis', () => {
  async function redisWith(settings) {
    const redis = await startRedis(scratch.directory, settings);
    scratch.afterwards(() => redis.stop());
    return redis;
  }

  test('in cluster mode, the start is refused', async () => {
    const redis = await redisWith(['--cluster-enabled', 'yes', '--cluster-port', String(await steadyPort())]);
    await redis.command('cluster', 'addslotsrange', '0', '16383');
    const server = await prepared({ env: { REDIS_URL: redis.url } });
    await expect(server.start()).rejects.toThrow(/exited with 1: .*REDIS_URL .*cannot be kept in a Redis Cluster/);
    expect(await diagnosis(server.env)).toEqual([expect.stringContaining('cannot be kept in a Redis Cluster')]);
  });

  test('that is away, has no INFO, or refuses scripts, /readyz tells the truth and jobs run when they can', async () => {
    const redis = await redisWith('--user jobs on >secret ~bull:* +@all -@dangerous'.split(' '));
    await redis.stop();
    const server = await prepared({ env: { REDIS_URL: redis.url.replace('//', '//jobs:secret@') } });
    await server.start();
    expect(await readiness(server)).toBe('503 JOBS_NOT_RUNNING');
    await expectAnswersToLand(server);

    await redis.start();
    await expectJobsToRun(server);
    const worker = await server.sibling({ role: 'worker' });
    const bothSay = (...states) =>
      until(async () => `${await readiness(server)},${await readiness(worker)}` === `${states}`);
    await bothSay('200 ok', '200 ok');
    expect((await redis.command('keys', '*trial*')).stdout.trim()).toBe('');

    await redis.command('acl', 'setuser', 'jobs', '-@scripting');
    await bothSay('200 degraded', '503 JOBS_NOT_RUNNING');
    await redis.command('acl', 'setuser', 'jobs', '+@scripting');
    await bothSay('200 ok', '200 ok');
    await expectJobsToRun(server);
    expect([await server.stop(), await worker.stop()]).toEqual([0, 0]);
  });
});
