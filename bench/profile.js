import { runSql } from '../test/support/storage.js';
import { startContenders } from './contenders.js';
import { cpuTimeOf, printTable, untilIndexed } from './measure.js';
import { load, TRIP, WARM_UP_SECONDS } from './wrk.js';

/** Shorter than the 10 s after which a pool closes an unused connection, whose time would go uncounted. */
const SECONDS = 8;
const BACKENDS = `SELECT pid FROM pg_stat_activity
  WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()`;

/** The CPU seconds so far of the server, its agent and its database connections. */
async function cpuTimes({ processes, connection }) {
  const backends = connection ? await runSql(connection, BACKENDS) : [];
  const groups = [[processes.server], processes.agent ? [processes.agent] : [], backends.map(({ pid }) => pid)];
  return groups.map((pids) => new Map(pids.map((pid) => [pid, cpuTimeOf(pid)])));
}

const spent = (before, after) => [...after].reduce((sum, [pid, time]) => sum + time - (before.get(pid) ?? 0), 0);

/** Where the CPU time of a whole trip goes. */
export async function profile({ scratch }, cleanUp) {
  const [ours, , stored, inMemory] = await startContenders(scratch, cleanUp);
  const rows = [['Trips', 'A second', 'The server', 'The agent', 'PostgreSQL', 'Together', 'Cores busy']];
  for (const [name, contender, target] of [
    [ours.name, ours, ours.answerer],
    [`${ours.name}, asked by an agent`, ours, ours.fromAgent],
    [stored.name, stored, stored.answerer],
    [inMemory.name, inMemory, inMemory.answerer],
  ]) {
    await load(target, TRIP, { seconds: WARM_UP_SECONDS });
    const before = await cpuTimes(contender);
    const { right, perSecond } = await load(target, TRIP, { seconds: SECONDS });
    const each = (await cpuTimes(contender)).map((after, index) => (spent(before[index], after) / right) * 1e6);
    const together = each.reduce((sum, part) => sum + part);
    rows.push([name, perSecond, ...each, together, (together * perSecond) / 1e6]);
    if (contender.server) await untilIndexed(contender.server);
  }
  printTable('CPU time of a whole trip, in µs', rows);
}
