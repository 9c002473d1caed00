// Times the console's reads and searches of an inbox with 100 tasks and of a large one, through the HTTP API.
// Usage: node scripts/console-speed.js [--tasks 100000] [--rounds 31] [--postgres URL]
// With a URL it makes a database of its own on that server, and drops it. Otherwise it uses a new embedded one.
import { randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import pg from 'pg';
import { serve } from '#api';

const { values: flags } = parseArgs({
  options: {
    tasks: { type: 'string', default: '100000' },
    rounds: { type: 'string', default: '31' },
    postgres: { type: 'string' },
  },
});
const [TASKS, ROUNDS] = [Number(flags.tasks), Number(flags.rounds)];
if (!(Number.isInteger(TASKS) && TASKS > 100 && Number.isInteger(ROUNDS) && ROUNDS > 0)) {
  throw new Error('--tasks must be a whole number over 100, and --rounds one over 0.');
}
const PAGE = 30;

/** Of 50,000 made-up words, the Nth is about N times rarer than the first, as in a real language. */
const someWords = (count) => `(
  SELECT string_agg(chr(103 + (rank % 20)::int) || to_hex(rank * 2654435761 % 16777213), ' ')
  FROM (SELECT floor(exp(random() * ln(50000::float8)))::bigint AS rank FROM generate_series(n, n + ${count - 1})) ranks)`;
const message = (text) => `json_build_object('parts', json_build_array(json_build_object('text', ${text})))`;

// Task 1 is the newest. One in ten is waiting, one in a hundred has failed, and the others are answered. A third are
// anonymous, and the rest are from 200 senders. Only waiting tasks get an inbox item.
const FILL = `
  WITH planned AS (
    SELECT n, gen_random_uuid() AS id, now() - (n + 100) * interval '50 ms' AS at,
      CASE WHEN n = $2 THEN 'acme-billing' WHEN n % 3 > 0 THEN 'customer-' || n % 200 END AS handle,
      CASE WHEN n % 10 = 5 THEN 'SUBMITTED' WHEN n % 100 = 2 THEN 'FAILED' ELSE 'COMPLETED' END AS state
    FROM generate_series($2::int, 1, -1) n),
  made AS (
    INSERT INTO tasks (id, agent_id, caller_id, sender, trust, context_id, state, last_seq, bytes, halted_before,
      created_at, status_at)
    SELECT id, $1, md5(handle)::uuid,
      json_strip_nulls(json_build_object('kind', CASE WHEN handle IS NULL THEN 'anonymous' ELSE 'agent' END, 'handle', handle)),
      CASE WHEN handle IS NULL THEN 'outside' ELSE 'team' END, gen_random_uuid(), 'TASK_STATE_' || state,
      CASE WHEN state = 'SUBMITTED' THEN 1 ELSE 2 END, 400, '0', at, at
    FROM planned),
  asked AS (
    INSERT INTO task_events (task_id, seq, author, message, in_history, created_at)
    SELECT id, 1, 'caller', ${message(`concat_ws(' ', 'Hello,', CASE WHEN n % 2 = 0 THEN 'invoice' ELSE 'refund' END,
      CASE WHEN n = $2 THEN 'zeppelin 请退款' END, ${someWords(15)}, CASE WHEN n % 50 = 0 THEN 'parcel' END,
      CASE WHEN n > $2 / 2 THEN 'legacy' END, CASE WHEN n = $2 THEN 'marmalade' END, 'order', 1000000 + n)`)}, true, at
    FROM planned
    UNION ALL
    SELECT id, 2, 'agent', ${message(someWords(10))}, true, at FROM planned WHERE state <> 'SUBMITTED')
  INSERT INTO inbox_items (id, agent_id, task_id, event_seq, kind, trust, state, created_at)
  SELECT gen_random_uuid(), $1, id, 1, 'message', CASE WHEN handle IS NULL THEN 'outside' ELSE 'team' END, 'ready', at
  FROM planned WHERE state = 'SUBMITTED'`;

/** Each call's name, path and the number of tasks that it must find in the large inbox. */
const callsOf = (oldest, cursor) => [
  ['The list', 'tasks?', PAGE],
  ['Its next page', `tasks?cursor=${cursor}`, PAGE],
  ['By state and trust', 'tasks?state=completed&trust=outside', PAGE],
  ['By sender', 'tasks?sender=anonymous', PAGE],
  ['A thread', `tasks/${oldest.id}?`],
  ['Its row of the overview', 'status?'],
  ['A word in every task', 'tasks?q=hello', PAGE],
  ['A word in 1 task of 50', 'tasks?q=parcel', Math.min(PAGE, Math.floor(TASKS / 50))],
  ['A word in the older half', 'tasks?q=legacy', PAGE],
  ['A word in none', 'tasks?q=missing', 0],
  ['Two rare words, apart', 'tasks?q=marmalade+zeppelin', 1],
  ['The start of a rare word', 'tasks?q=zepp', 1],
  ['A rare word in Chinese', 'tasks?q=退款', 1],
  ['A common word and a rare one', 'tasks?q=hello+zeppelin', 1],
  ['Two common words that never meet', 'tasks?q=invoice+refund', 0],
  ['A common word and a state that it never has', 'tasks?q=refund&state=failed', 0],
  ['A rare word, state and trust', 'tasks?q=zeppelin&state=submitted,completed,failed&trust=team', 1],
  ['A common word and a sender', 'tasks?q=invoice&sender=anonymous', PAGE],
  ['A context ID', `tasks?q=${oldest.context_id}`, 1],
  ["The start of a task's ID", `tasks?q=${oldest.id.slice(0, 8)}`, 1],
  ['Part of a handle', 'tasks?q=illing', 1],
];

async function connect(config) {
  const client = new pg.Client(config);
  await client.connect();
  return client;
}

const dataDir = mkdtempSync(join(tmpdir(), 'restante-'));
const host = flags.postgres && (await connect({ connectionString: flags.postgres }));
const ownDatabase = `restante_speed_${process.pid}`;
const url = host && Object.assign(new URL(flags.postgres), { pathname: ownDatabase }).href;
await host?.query(`CREATE DATABASE ${ownDatabase}`);
const token = randomBytes(32).toString('hex');
process.env = {
  PORT: '0',
  RESTANTE_ADMIN_TOKEN: token,
  RESTANTE_SECRET_KEY: randomBytes(32).toString('hex'),
  RESTANTE_DATA_DIR: dataDir,
  RESTANTE_LOG_LEVEL: 'error',
  ...(url && { DATABASE_URL: url }),
};
let server, database;

async function call(path, body) {
  const headers = { authorization: `Bearer ${token}` };
  const init = body ? { method: 'POST', body: JSON.stringify(body) } : {};
  const response = await fetch(`${server.url}/api/v1${path}`, { headers, ...init });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.json();
}

const backendsMs = new Map();
/** Of this process, and of its PostgreSQL backends if Linux shows them. Other work on the machine hardly changes it. */
async function cpuMs() {
  const backends = await host?.query('SELECT pid FROM pg_stat_activity WHERE datname = $1', [ownDatabase]);
  for (const { pid } of backends?.rows ?? []) {
    try {
      backendsMs.set(pid, parseInt(readFileSync(`/proc/${pid}/schedstat`, 'utf8')) / 1e6);
    } catch {
      // It has ended, or is on another machine.
    }
  }
  const { user, system } = process.cpuUsage();
  return [...backendsMs.values()].reduce((sum, ms) => sum + ms, (user + system) / 1000);
}

async function timed(work) {
  const [cpu, start] = [await cpuMs(), performance.now()];
  const result = await work();
  return { result, ms: performance.now() - start, cpuMs: (await cpuMs()) - cpu };
}

const median = (values) => Math.round(values.toSorted((a, b) => a - b)[values.length >> 1]);
const inSeconds = ({ ms, cpuMs }) => `${Math.round(ms / 1000)} s (${Math.round(cpuMs / 1000)} s of CPU)`;

/** Returns the times of the list calls that it made meanwhile. */
async function indexed({ id, handle }) {
  const times = [];
  while ((await database.query(`SELECT FROM unindexed_tasks($1, 'infinity', 1)`, [id])).rowCount > 0) {
    times.push((await timed(() => call(`/agents/${handle}/tasks?limit=${PAGE}`))).ms);
    await sleep(1000);
  }
  return times;
}

async function fill(size) {
  const agent = await call('/workspaces/main/agents', { handle: `inbox-${size}` });
  console.log(`${size} tasks: filled in ${inSeconds(await timed(() => database.query(FILL, [agent.id, size])))}`);
  const indexing = await timed(() => indexed(agent));
  console.log(`  indexed in ${inSeconds(indexing)}, while the list took ${median(indexing.result)} ms`);
  const oldest = await database.query(
    `SELECT id, context_id FROM tasks WHERE agent_id = $1 AND caller_id = md5('acme-billing')::uuid`,
    [agent.id],
  );
  const { nextCursor } = await call(`/agents/${agent.handle}/tasks?limit=${PAGE}`);
  return callsOf(oldest.rows[0], nextCursor).map(([name, path, finds]) => {
    return { name, size, path: `/agents/${agent.handle}/${path}`, finds, runs: [] };
  });
}

try {
  server = await serve({ role: 'all' });
  database = await connect(url ? { connectionString: url } : { host: dataDir, user: 'postgres', database: 'postgres' });
  const reads = [...(await fill(100)), ...(await fill(TASKS))];
  const { rows } = await database.query(`SELECT pg_size_pretty(pg_total_relation_size('search_entries')) AS index,
    pg_size_pretty(pg_total_relation_size('tasks') + pg_total_relation_size('task_events')) AS tasks`);
  console.log(`The tasks take ${rows[0].tasks}, and their search index ${rows[0].index}.`);

  // In rounds, so that whatever else the machine does weighs on both sizes alike.
  for (let round = 0; round < ROUNDS; round++) {
    for (const { name, size, path, finds, runs } of reads) {
      const { result, ...run } = await timed(() => call(finds === undefined ? path : `${path}&limit=${PAGE}`));
      const isWhole = result.items?.length === finds && (finds === PAGE || !result.nextCursor);
      if (size === TASKS && !isWhole) throw new Error(`${name}: one call found ${result.items.length}, not ${finds}.`);
      runs.push(run);
    }
  }
  const medians = {};
  for (const { name, size, runs } of reads) {
    (medians[name] ??= {})[`${size} tasks, ms`] = median(runs.map((run) => run.ms));
    medians[name][`${size} tasks, CPU ms`] = median(runs.map((run) => run.cpuMs));
  }
  console.table(medians);
} finally {
  await database?.end();
  await server?.stop();
  await host?.query(`DROP DATABASE ${ownDatabase} WITH (FORCE)`);
  await host?.end();
  rmSync(dataDir, { recursive: true });
}
