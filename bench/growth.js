import { startServer } from '../test/support/server.js';
import { addressOf, connectTo } from './connection.js';
import { median, milliseconds, printTable, untilIndexed } from './measure.js';

const SAMPLES = 600;
const READER_TASKS = 1000;
/** Where `totalSize` stops. */
const COUNTED_TASKS = 10_000;
const DATABASES = [
  { name: 'PostgreSQL', sizes: [100_000, 1_000_000], embedded: false },
  { name: 'the embedded database', sizes: [20_000, 200_000], embedded: true },
];

/** Writes rows as the server does. Sending a million messages would take longer than all the rest. */
function seed(server, agent, caller, count, answered) {
  return server.sql(
    `WITH made AS (
       INSERT INTO tasks (id, agent_id, caller_id, sender, trust, context_id, state, last_seq, status_seq, message_count,
         bytes, halted_before, created_at, status_at)
       SELECT gen_random_uuid(), $1, $2, '{"kind":"member","workspace":"main"}', 'team', gen_random_uuid(),
         CASE WHEN $4 THEN 'TASK_STATE_COMPLETED' ELSE 'TASK_STATE_SUBMITTED' END, seq, seq, seq, 200, '0', at, at
       FROM generate_series(1, $3::integer) n,
         LATERAL (SELECT 1 + $4::boolean::integer AS seq, now() - ($3 - n) * interval '10 ms' AS at) facts
       RETURNING *),
     logged AS (
       INSERT INTO task_events (task_id, seq, author, state, message, in_history, repeat_key, created_at)
       SELECT id, seq, (ARRAY['caller', 'agent'])[seq], (ARRAY['TASK_STATE_SUBMITTED', state])[seq],
         json_build_object('messageId', gen_random_uuid(), 'role', (ARRAY['ROLE_USER', 'ROLE_AGENT'])[seq],
           'parts', '[{"text":"ping"}]'::json),
         true, CASE seq WHEN 1 THEN gen_random_uuid() END, created_at
       FROM made, generate_series(1, last_seq) seq)
     INSERT INTO inbox_items (id, agent_id, task_id, event_seq, kind, trust, state, created_at)
     SELECT gen_random_uuid(), agent_id, id, 1, 'message', trust, CASE WHEN $4 THEN 'done' ELSE 'ready' END, created_at
     FROM made`,
    [agent.id, caller.id, count, answered],
  );
}

/** A server with `tasks` stored at one agent, a tenth of them waiting. Returns it with the calls to time. */
async function filled(tasks, embedded, cleanUp) {
  const server = await startServer({ embedded });
  cleanUp(() => server.close());
  const [agent, writer, reader] = [await server.agent(), await server.member(), await server.member()];
  await seed(server, agent, writer, tasks * 0.9 - READER_TASKS, true);
  await seed(server, agent, reader, READER_TASKS, true);
  await seed(server, agent, writer, tasks * 0.1, false);
  await untilIndexed(server);
  await server.sql('ANALYZE');
  const ids = await server.sql('SELECT id FROM tasks WHERE caller_id = $1 ORDER BY id LIMIT $2', [writer.id, SAMPLES]);

  const [writing, reading] = [addressOf(agent.url, writer.token), addressOf(agent.url, reader.token)];
  const post = connectTo(server.url);
  const expecting = (what, holds) => {
    if (!holds) throw new Error(`${what} gave a wrong answer.`);
  };
  const listing = (caller, filter, total) => async () =>
    expecting('ListTasks', (await caller.call('ListTasks', filter)).totalSize === total);
  const calls = {
    SendMessage: writing.send,
    Lease: async () => expecting('A lease', (await post('/api/v1/inbox/lease', agent.token, {})).items.length === 1),
    GetTask: (n) => writing.call('GetTask', ids[n]),
    'ListTasks, a caller with 1,000 tasks': listing(reading, {}, READER_TASKS),
    'ListTasks, the caller with the rest': listing(writing, {}, COUNTED_TASKS),
    'The same, by a common status': listing(writing, { status: 'TASK_STATE_COMPLETED' }, COUNTED_TASKS),
    'The same, by a rare status': listing(writing, { status: 'TASK_STATE_FAILED' }, 0),
  };
  return { server, calls };
}

async function compareSizes({ name, sizes, embedded }, cleanUp) {
  const servers = [await filled(sizes[0], embedded, cleanUp), await filled(sizes[1], embedded, cleanUp)];
  const heading = (tasks) => `${tasks.toLocaleString('en')} tasks, ${(tasks / 10).toLocaleString('en')} waiting`;
  const rows = [['Call', ...sizes.map(heading), 'Ratio']];
  for (const call of Object.keys(servers[0].calls)) {
    const samples = [[], []];
    for (let n = 0; n < SAMPLES; n++) {
      for (const [index, { calls }] of servers.entries()) samples[index].push(await milliseconds(() => calls[call](n)));
    }
    const [small, large] = samples.map(median);
    rows.push([call, small, large, large / small]);
  }
  printTable(`Growth on ${name}: the median of ${SAMPLES} single calls, in ms`, rows);
  // Their sweeps would weigh on the next database's times.
  for (const { server } of servers) await server.stop();
}

export async function growth(_options, cleanUp) {
  for (const database of DATABASES) await compareSizes(database, cleanUp);
}
