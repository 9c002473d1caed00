import { execFile, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, chownSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { until } from '../../test/support/until.js';

export const run = promisify(execFile);

const DEBIAN_POSTGRES = '/usr/lib/postgresql';
const NOBODY = 65534;

/** A free port below the range that the system hands out, so that it stays free while its owner is down. */
export async function steadyPort() {
  for (;;) {
    const port = randomInt(20_000, 30_000);
    const probe = createServer().listen(port, '127.0.0.1');
    const free = await once(probe, 'listening').catch(() => false);
    await new Promise((closed) => probe.close(closed));
    if (free) return port;
  }
}

export function postgresProgram(name) {
  const [newest] = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES).sort((a, b) => b - a) : [];
  return newest ? join(DEBIAN_POSTGRES, newest, 'bin', name) : name;
}

export async function startPostgres(scratch) {
  const directory = join(scratch, 'postgres');
  mkdirSync(directory);
  // PostgreSQL refuses to run as root.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) {
    chmodSync(scratch, 0o711);
    chownSync(directory, NOBODY, NOBODY);
  }
  const tool = (name, ...args) => run(postgresProgram(name), ['-D', directory, ...args], { cwd: directory, ...user });
  const port = await steadyPort();
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=`;
  const postgres = {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    log: join(directory, 'server.log'),
    start: () => tool('pg_ctl', 'start', '--wait', '-l', postgres.log, '-o', settings),
    /** The IDs of the postmaster and of its children. */
    async processes() {
      const [postmaster] = readFileSync(join(directory, 'postmaster.pid'), 'utf8').split('\n');
      const { stdout } = await run('ps', ['-o', 'pid=', '--ppid', postmaster]);
      return [postmaster, ...stdout.trim().split(/\s+/)].map(Number);
    },
    /** `immediate` is a crash: the next start recovers from the log. */
    stop: (mode = 'immediate') => tool('pg_ctl', 'stop', '--wait', '-m', mode),
  };
  await tool('initdb', '-U', 'postgres', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync');
  await postgres.start();
  return postgres;
}

export async function startRedis(scratch, more = []) {
  const port = String(await steadyPort());
  let child;
  const redis = {
    url: `redis://127.0.0.1:${port}`,
    pid: () => child.pid,
    command: (...words) => run('redis-cli', ['-p', port, ...words]),
    async start() {
      const settings = ['--bind', '127.0.0.1', '--port', port, '--dir', scratch, '--save', ''];
      child = spawn('redis-server', [...settings, ...more], { stdio: 'ignore' });
      await once(child, 'spawn');
      await until(() => redis.command('ping').catch(() => false), 'Redis to start');
    },
    async stop() {
      if (child.kill('SIGKILL')) await once(child, 'exit');
    },
  };
  await redis.start();
  return redis;
}

/** A self-signed certificate for `localhost`, which is also the authority that a client has to trust. */
export async function makeCertificate(scratch) {
  const [cert, key] = ['cert.pem', 'key.pem'].map((name) => join(scratch, name));
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=localhost'.split(' ');
  await run('openssl', [...request, '-addext', 'subjectAltName=DNS:localhost', '-out', cert, '-keyout', key]);
  chmodSync(key, 0o644);
  return { cert, key };
}

/** PgBouncer in front of one database, which it offers in two modes under their names: `session` and `transaction`. */
export async function startPgBouncer(program, scratch, databaseUrl, { cert, key }) {
  const { hostname, port: postgresPort, pathname, username, password } = new URL(databaseUrl);
  const login = `user=${username} ${password && `password=${password}`}`;
  const target = `host=${hostname} port=${postgresPort || 5432} dbname=${pathname.slice(1)} ${login}`;
  const port = await steadyPort();
  const file = join(scratch, 'pgbouncer.ini');
  const lines = [
    '[databases]',
    ...['session', 'transaction'].map((mode) => `${mode} = ${target} pool_mode=${mode}`),
    '[pgbouncer]',
    ...['listen_addr = 127.0.0.1', `listen_port = ${port}`, 'unix_socket_dir =', 'auth_type = any'],
    ...['client_tls_sslmode = allow', `client_tls_cert_file = ${cert}`, `client_tls_key_file = ${key}`],
  ];
  writeFileSync(file, `${lines.join('\n')}\n`);
  chmodSync(scratch, 0o711);
  // It too refuses to run as root.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  const child = spawn(program, [file], { stdio: 'ignore', env: {}, ...user });
  await once(child, 'spawn');
  await until(() => {
    const socket = connect(port, '127.0.0.1');
    return once(socket, 'connect').then(
      () => socket.destroy(),
      () => false,
    );
  }, 'PgBouncer to start');
  return {
    url: (mode) => `postgres://${username}@localhost:${port}/${mode}`,
    async stop() {
      if (child.kill('SIGKILL')) await once(child, 'exit');
    },
  };
}
