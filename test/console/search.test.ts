import pg from 'pg';
import { describeOnPostgres, ok, until, useServer, useSharedServer } from '../support/index.js';

/** What a test needs of one server. The newest 500 tasks are looked at in order, so only older ones show the index. */
function searching(server) {
  const list = (agent, query) => ok(server.admin('GET', `/agents/${agent.handle}/tasks?${new URLSearchParams(query)}`));
  const count = async (table, { id }) =>
    (await server.sql(`SELECT count(*)::int FROM ${table} WHERE agent_id = $1`, [id]))[0].count;
  return {
    list,
    count,
    /** The IDs that a single call finds, which must also be the last. */
    async found(agent, query) {
      const { items, nextCursor } = await list(agent, typeof query === 'string' ? { q: query } : query);
      expect(nextCursor).toBeNull();
      return items.map(({ id }) => id);
    },
    /** Completed tasks that say `${text} N`, the first being the newest. */
    async add(agent, amount, { text = 'filler', made = 'now()', changed = "now() - interval '1 minute'" } = {}, sql?) {
      const statement = `
        WITH made AS (
          INSERT INTO tasks (id, agent_id, sender, trust, context_id, state, bytes, halted_before, created_at, status_at)
          SELECT gen_random_uuid(), $1, '{"kind":"anonymous"}', 'outside', n, 'TASK_STATE_COMPLETED', 100, '0',
            ${made} + interval '1 minute' - n / 3 * interval '1 ms', ${changed}
          FROM generate_series(1, $2) n RETURNING id, context_id)
        INSERT INTO task_events (task_id, seq, author, message, in_history, created_at)
        SELECT id, 1, 'caller', json_build_object('parts', json_build_array(json_build_object('text', $3 || ' ' || context_id))),
          true, now()
        FROM made RETURNING task_id`;
      const rows = await (sql ?? server.sql.bind(server))(statement, [agent.id, amount, text]);
      return rows.map((row) => row.task_id);
    },
    indexed: ({ id }) =>
      until(async () => (await server.sql(`SELECT FROM unindexed_tasks($1, 'infinity', 1)`, [id])).length === 0),
  };
}

describe('behind 600 newer tasks', () => {
  const server = useSharedServer();
  const { list, found, add, indexed } = searching(server);
  const tasks = {};
  let agent, guest, member, other;

  beforeAll(async () => {
    [agent, other] = [await server.agent({ whoCanWrite: 'anyone' }), await server.agent({ whoCanWrite: 'anyone' })];
    [guest, member] = [await server.guest(), await server.member()];
    await add(agent, 600);
    const answered = async (caller, content, fields?) => {
      const task = await agent.send(caller, content, fields);
      await agent.reply(await agent.next(), 'Noted');
      return task;
    };
    tasks.refund = await answered(guest, 'Please refund my broken Crème brûlée torch, order A-17', {
      contextId: 'Ticket_4711',
    });
    tasks.chinese = await answered(member, '我想申请退款。ありがとう');
    tasks.odd = await answered(undefined, "odd \0 \ud800 it’s 100% a\\b 'x':* !(y|z)");
    tasks.data = await answered(member, { parts: [{ data: { address: 'Main Street\nSpringfield' } }] });
    await other.send(undefined, 'refund torch elsewhere');
    await indexed(agent);
  });

  test.each([
    ['torch refund', 'refund'],
    ['CREME brul', 'refund'],
    ['“a-17”', 'refund'],
    ['noted broken', 'refund'],
    ['ticket_4711', 'refund'],
    ['please refund my broken creme brulee torch order', 'refund'],
    ['please refund zz broken creme brulee torch order', undefined],
    ['退款', 'chinese'],
    ['退', 'chinese'],
    ['款 りがと', 'chinese'],
    ["it's odd", 'odd'],
    ["a\\b 'x':* !(y|z)", 'odd'],
    ['springfield', 'data'],
    ['refund !torch | 退款', undefined],
    ['elsewhere', undefined],
    ['请款', undefined],
  ])('%j finds %s', async (q, name) => {
    expect(await found(agent, q)).toEqual(name ? [tasks[name].id] : []);
  });

  test("finds a context ID, the start of a task's ID and part of a handle", async () => {
    const { chinese, refund } = tasks;
    expect(await found(agent, chinese.contextId.toUpperCase())).toEqual([chinese.id]);
    for (const length of [8, 9, 15]) expect(await found(agent, chinese.id.slice(0, length))).toEqual([chinese.id]);
    expect(await found(agent, guest.handle.slice(1, -1))).toEqual([refund.id]);
    expect(await found(agent, { sender: guest.handle.slice(1, -1) })).toEqual([refund.id]);
    expect(await found(other, chinese.id.slice(0, 8))).toEqual([]);
  });

  test('a whole handle is never taken for a part of another', async () => {
    const namesake = await ok(server.admin('POST', '/workspaces/main/guests', { handle: guest.handle.slice(1) }));
    expect(await found(agent, { sender: namesake.handle })).toEqual([]);
    await ok(server.admin('DELETE', `/guests/${namesake.handle}`));
    expect(await found(agent, { sender: namesake.handle })).toEqual([]);
  });

  test('words combine with the filters', async () => {
    const { chinese, data, odd, refund } = tasks;
    expect(await found(agent, { q: 'noted', state: 'completed,failed', trust: 'outside' })).toEqual([
      odd.id,
      refund.id,
    ]);
    expect(await found(agent, { q: 'noted', trust: 'team' })).toEqual([data.id, chinese.id]);
    expect(await found(agent, { q: 'noted', state: 'failed' })).toEqual([]);
    expect(await found(agent, { q: 'noted', sender: 'anonymous' })).toEqual([odd.id]);
  });

  test('pages lead from the newest tasks into the index, with none missed or repeated', async () => {
    const seen = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await list(agent, { q: 'filler 5', limit: 7, cursor });
      expect(page.items.length === 7 || page.nextCursor === null).toBe(true);
      seen.push(...page.items);
      cursor = page.nextCursor;
    }
    expect([seen.length, new Set(seen.map(({ id }) => id)).size]).toEqual([111, 111]);
    const times = seen.map(({ createdAt }) => createdAt);
    expect(times).toEqual(times.toSorted().toReversed());
  });

  test('a message, a question, a follow-up, streamed output and an answer are each found at once', async () => {
    const task = await agent.send(member, 'aardvark');
    expect(await found(agent, 'aardvark')).toEqual([task.id]);
    await agent.reply(await agent.next(), 'Which badger?', { state: 'input-required' });
    expect(await found(agent, 'badger')).toEqual([task.id]);
    await agent.send(member, 'cheetah', { taskId: task.id });
    expect(await found(agent, 'cheetah aardvark')).toEqual([task.id]);

    const item = await agent.next();
    const chunk = (text, append) =>
      ok(agent.act('progress', item, { artifact: { artifactId: 'a', parts: [{ text }] }, append }));
    await chunk('dol', false);
    await indexed(agent);
    await chunk('phin', true);
    expect(await found(agent, 'dolphin')).toEqual([task.id]);
    await agent.reply(item, 'elephant');
    expect(await found(agent, { q: 'elephant dolphin', state: 'completed' })).toEqual([task.id]);
    expect(await found(agent, { q: 'aardvark', state: 'working' })).toEqual([]);
  });

  test('a task with too many words for the index is found by its last', async () => {
    const numbers = Array.from({ length: 60_000 }, (_, n) => n + 1000).join(' ');
    const [long] = await add(agent, 1, {
      text: `${numbers} finale`,
      made: "now() - interval '1 hour'",
      changed: 'now()',
    });
    await indexed(agent);
    expect(await found(agent, 'finale')).toEqual([long]);
    expect(await found(agent, 'overture')).toEqual([]);
  });

  test('heldFor lists what waits for a person, and words narrow it', async () => {
    const [first, second] = [await agent.send(member, 'held apple'), await agent.send(guest, 'held pear')];
    await agent.send(member, 'waiting apple');
    for (const { id } of [first, second])
      await ok(server.admin('POST', `/agents/${agent.handle}/tasks/${id}/take-over`));
    expect(await found(agent, { heldFor: 'taken-over,question' })).toEqual([second.id, first.id]);
    expect(await found(agent, { heldFor: 'question' })).toEqual([]);
    expect(await found(agent, { heldFor: 'taken-over', q: 'apple' })).toEqual([first.id]);
    expect(await found(agent, { heldFor: 'taken-over', sender: guest.handle })).toEqual([second.id]);
    expect(await found(agent, { heldFor: 'taken-over', trust: 'team' })).toEqual([first.id]);
  });

  test("a held answer, an agent's question and an operator's note are found", async () => {
    const careful = await server.agent({ approveAnswers: 'all' });
    await add(careful, 600);
    const task = await careful.send(member);
    const item = await careful.next();
    await indexed(careful);
    await ok(careful.act('ask-person', item, { text: 'May I, falcon?' }));
    expect(await found(careful, 'falcon')).toEqual([task.id]);
    await ok(server.admin('POST', `/agents/${careful.handle}/tasks/${task.id}/hand-back`, { note: 'Yes, gazelle' }));
    expect(await found(careful, 'gazelle')).toEqual([task.id]);
    await careful.reply(await careful.next(), 'heron');
    expect(await found(careful, { q: 'heron', heldFor: 'approve-answer' })).toEqual([task.id]);
    expect(await found(careful, 'heron falcon')).toEqual([task.id]);
  });

  test("a task's entry goes with the task", async () => {
    const entries = () => server.sql('SELECT FROM search_entries WHERE task_id = $1', [tasks.data.id]);
    expect(await entries()).toHaveLength(1);
    await server.sql('DELETE FROM tasks WHERE id = $1', [tasks.data.id]);
    expect(await entries()).toEqual([]);
  });
});

describeOnPostgres('with workers that come and go', () => {
  const server = useServer({ role: 'api' });
  const { list, found, add, indexed, count } = searching(server);
  const longAgo = "now() - interval '1 hour'";
  let agent, workers;

  test('a backlog is searched in order until two workers, one of which dies, have indexed it', async () => {
    agent = await server.agent();
    await add(agent, 10_001);
    const needle = await add(agent, 1, { text: 'needle', made: longAgo });
    const pages = [];
    for (let cursor = ''; cursor !== null; cursor = pages.at(-1).nextCursor)
      pages.push(await list(agent, { q: 'needle', cursor }));
    expect(pages.flatMap(({ items }) => items.map(({ id }) => id))).toEqual(needle);
    expect(await count('search_entries', agent)).toBe(0);

    await server.sql('DELETE FROM tasks WHERE agent_id = $1 AND context_id::int > 2500', [agent.id]);
    workers = await Promise.all([server.sibling({ role: 'worker' }), server.sibling({ role: 'worker' })]);
    await until(async () => (await count('search_entries', agent)) > 500);
    await workers[0].stop('SIGKILL');
    await indexed(agent);
    expect(await count('search_entries', agent)).toBe(2501);
    expect(await found(agent, 'needle')).toEqual(needle);
    expect(workers.flatMap((worker) => worker.takeLoggedErrors())).toEqual([]);
  });

  test('a task that commits long after a later one is not passed over', async () => {
    const slow = new pg.Client(server.storage.connection);
    await slow.connect();
    await slow.query('BEGIN');
    const inSlow = async (text, values) => (await slow.query(text, values)).rows;
    const late = await add(agent, 1, { text: 'tortoise', made: longAgo, changed: 'now()' }, inSlow);
    const [early] = await add(agent, 1, { text: 'hare', changed: 'now()' });

    // Once the indexer has been round twice with the later task old enough, it would have taken it.
    await until(
      async () =>
        (await server.sql(`SELECT FROM tasks WHERE id = $1 AND status_at < now() - interval '1 s'`, [early])).length,
    );
    for (const witness of [await server.agent(), await server.agent()]) {
      await add(witness, 1);
      await indexed(witness);
    }
    await slow.query('COMMIT');
    await slow.end();
    await indexed(agent);
    expect(await found(agent, 'tortoise')).toEqual(late);
  });

  test('a task that is dated back, as by a clock that was wrong, is found after a check', async () => {
    await workers[1].stop('SIGKILL');
    await server.sql(`DELETE FROM tasks WHERE agent_id = $1 AND context_id::int > 1`, [agent.id]);
    const datedBack = await add(agent, 1, { text: 'sundial', made: longAgo, changed: longAgo });
    await workers[1].start();
    await until(async () => (await server.sql('SELECT FROM search_entries WHERE task_id = $1', datedBack)).length);
    await add(agent, 600, { changed: 'now()' });
    expect(await found(agent, 'sundial')).toEqual(datedBack);
  });
});
