import { setTimeout as delay } from 'node:timers/promises';
import { startServer } from '../test/support/server.js';
import { times, until } from '../test/support/until.js';
import { addressOf } from './connection.js';
import { cpuTimeOf, printTable, startScript } from './measure.js';

const TASKS = 10_000;
const SENDERS = 20;
const SECONDS = 60;
const TARGET_PERCENT = 5;

/** The share of a core that the server and its database connections use over that time, each in percent. */
async function cpuShares(server, seconds) {
  const sql = `SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'restante'`;
  const [first, last] = [new Map(), new Map()];
  const started = performance.now();
  // Often, since the pool closes connections and opens others.
  for (let sample = 0; sample <= seconds / 5; sample++) {
    if (sample > 0) await delay(5000);
    for (const pid of [server.child.pid, ...(await server.sql(sql)).map((row) => row.pid)]) {
      try {
        last.set(pid, cpuTimeOf(pid));
        if (sample === 0) first.set(pid, last.get(pid));
      } catch (error) {
        if (error.code !== 'ENOENT') throw error;
      }
    }
  }
  if (last.size < 2) throw new Error('This part reads the CPU time of PostgreSQL, which must run on this machine.');
  const elapsed = (performance.now() - started) / 1000;
  const share = (pid) => ((last.get(pid) - (first.get(pid) ?? 0)) / elapsed) * 100;
  const [own, ...connections] = [...last.keys()].map(share);
  return [own, connections.reduce((sum, each) => sum + each, 0)];
}

export async function remote(_options, cleanUp) {
  const partner = await startScript('slow-partner.js', []);
  cleanUp(partner.stop);
  const server = await startServer({ env: { RESTANTE_OUTBOUND_ALLOW: '127.0.0.1/32' } });
  cleanUp(() => server.close());
  const agent = await server.agent({ remote: { url: partner.said } });
  const count = async (from) => (await server.sql(`SELECT count(*)::integer FROM ${from}`))[0].count;
  const polls = async () => (await fetch(`${partner.said}/polls`)).json();
  const row = async (seconds) => {
    const before = await polls();
    const [own, database] = await cpuShares(server, seconds);
    const open = await count(`tasks WHERE state = 'TASK_STATE_WORKING'`);
    return [open, own, database, own + database, ((await polls()) - before) / seconds];
  };
  await delay(10_000);
  const empty = await row(SECONDS / 2);

  const { send } = addressOf(agent.url, (await server.member()).token);
  await times(SENDERS, async () => {
    for (let sent = 0; sent < TASKS / SENDERS; sent++) await send();
  });
  // A task's first minute has quick polls, for a quick answer. It is the waiting after that which is measured.
  const areQuiet = async () => (
    await delay(2000),
    (await count('remote_tasks WHERE look_at IS NOT NULL AND band > 0')) === TASKS
  );
  await until(areQuiet, 'every task to be a minute old', 1_200_000);
  const waiting = await row(SECONDS);

  printTable('Open remote tasks, in percent of one core', [
    ['Open tasks', 'The server', 'PostgreSQL', 'Together', 'Polls a second'],
    empty,
    waiting,
  ]);
  const met = waiting[0] === TASKS && waiting[3] < TARGET_PERCENT;
  console.log(`\nThe target of ${TARGET_PERCENT}% is ${met ? 'met' : 'MISSED'}.`);
}
