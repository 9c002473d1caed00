import { readdir, readlink } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { run } from '../scripts/support/services.js';
import { until } from '../test/support/until.js';

const cut = (stage, which) =>
  stage.sql(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE pid <> pg_backend_pid() AND application_name = 'restante' AND ${which}`);

/** Keeps an answerer broken until a message has run into it. */
async function breakAnswerer(answerer, dice, send) {
  answerer.break(dice);
  await send();
  await until(answerer.wasTried, 'a message to meet the broken answerer', 180_000);
  await delay(dice.between(0, 2000));
  answerer.mend();
}

/** For longer than a lease, and than the 5 s that a connection to the database may take. */
async function freeze(pids, dice) {
  const signal = (name) => {
    for (const pid of pids) {
      try {
        process.kill(pid, name);
      } catch {
        // It has ended meanwhile.
      }
    }
  };
  signal('SIGSTOP');
  await delay(dice.between(5500, 7000));
  signal('SIGCONT');
}

async function freezeRunning(supervised, dice) {
  await supervised.ready();
  await freeze([supervised.subject.child.pid], dice);
}

/** Beside its three standard streams, which are sockets too. */
async function openSockets(pid) {
  const files = `/proc/${pid}/fd`;
  const names = (await readdir(files).catch(() => [])).filter((name) => name > 2);
  const targets = await Promise.all(names.map((name) => readlink(`${files}/${name}`).catch(() => '')));
  return targets.filter((target) => target.startsWith('socket:')).length;
}

/** Restarts a server, and freezes it as it opens one of its first connections, or else as it begins to listen. */
async function freezeStarting(stage, dice) {
  // Only those that run jobs, which have the most to open.
  const server = dice.pick(stage.servers.filter(({ subject }) => subject.role !== 'api'));
  const [{ subject }, sockets] = [server, dice.pick([1, 2, 3, 4, 6, 8, 12, Infinity])];
  await server.ready();
  const previous = subject.child;
  await server.end('SIGKILL');
  await until(() => subject.child !== previous, 'the next start');
  const { child } = subject;
  while (child.exitCode === null && !server.up && (await openSockets(child.pid)) < sockets) await delay(2);
  await freeze([child.pid], dice);
  await server.ready();
  if (subject.child !== child) {
    stage.note({ event: 'broke', what: `${server.name} did not outlive a freeze at its start: ${server.lastFailure}` });
  }
}

/** Calls go to the processes in turn, so each gets one that waits for longer than the kill does. */
async function killUnderWaitingCall(stage, dice) {
  const api = dice.pick(stage.apis);
  await api.ready();
  await Promise.all(stage.apis.map(() => stage.start({ agent: 'hooked', plan: 'forget', waits: true })));
  await delay(dice.between(50, 300));
  await api.end('SIGKILL');
}

export const KILL_OF_AN_API = 'kill -9 of an API process';

const EVERYWHERE = {
  'a frozen server': (stage, dice) => freezeRunning(dice.pick(stage.servers), dice),
  'a server frozen as it starts': freezeStarting,
  'a frozen agent': (stage, dice) => freezeRunning(dice.pick(stage.agents), dice),
  'a broken command': (stage, dice) => breakAnswerer(stage.command, dice, () => stage.start({ agent: 'command' })),
  'a failing model': (stage, dice) => breakAnswerer(stage.model, dice, () => stage.start({ agent: 'hosted' })),
  [KILL_OF_AN_API]: killUnderWaitingCall,
  'a frozen library agent': (stage, dice) => freezeRunning(dice.pick(stage.libraryAgents), dice),
  'kill -9 of a library agent': (stage, dice) => dice.pick(stage.libraryAgents).end('SIGKILL'),
  'kill -9 of an agent': (stage, dice) => dice.pick(stage.agents).end('SIGKILL'),
  async 'SIGTERM of a server'(stage, dice) {
    const server = dice.pick(stage.servers);
    await server.ready();
    const started = Date.now();
    const code = await server.end('SIGTERM');
    const seconds = (Date.now() - started) / 1000;
    if (code !== 0 || seconds > 10) stage.note({ event: 'broke', what: `SIGTERM: exit ${code} after ${seconds} s` });
  },
  'a receiver that hangs'(stage, dice) {
    stage.receiver.hangsUntil = Date.now() + dice.between(1000, 4000);
  },
};

const ON_POSTGRES = {
  'kill -9 of the worker': (stage) => stage.servers.at(-1).end('SIGKILL'),
  async 'a restart or crash of PostgreSQL'({ postgres }, dice) {
    await postgres.stop(dice.pick(['immediate', 'immediate', 'fast']));
    await delay(dice.between(0, 1000));
    await postgres.start();
  },
  'all database connections cut': (stage) => cut(stage, 'true'),
  // A listener's last statement is its LISTEN or its ping.
  'the listening connections cut': (stage) => cut(stage, `query ~* '^\\s*(LISTEN|SELECT 1$)'`),
  'a frozen PostgreSQL': async ({ postgres }, dice) => freeze(await postgres.processes(), dice),
};

const ON_REDIS = {
  'a frozen Redis': ({ redis }, dice) => freeze([redis.pid()], dice),
  'Redis emptied': ({ redis }) => redis.command('flushall'),
  async 'kill -9 of Redis'({ redis }) {
    await redis.stop();
    await redis.start();
  },
};

const ON_EMBEDDED = {
  /** With a file size limit of zero, the kernel refuses each of the process's writes to a file. */
  async 'a failing write'({ servers: [server] }) {
    await server.ready();
    const { child, exited } = server.subject;
    server.struck = true;
    await run('prlimit', [`--pid=${child.pid}`, '--fsize=0:']);
    const survived = await Promise.race([exited.then(() => false), delay(5000, true)]);
    if (survived) await run('prlimit', [`--pid=${child.pid}`, '--fsize=unlimited:']).catch(() => exited);
  },
};

/** The faults that can strike each set-up. */
export const FAULTS = {
  redis: { ...EVERYWHERE, ...ON_POSTGRES, ...ON_REDIS },
  postgres: { ...EVERYWHERE, ...ON_POSTGRES },
  embedded: { ...EVERYWHERE, ...ON_EMBEDDED },
};
