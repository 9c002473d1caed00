import { failure, ok, refusal, until, useSharedServer } from '../support/index.js';

const server = useSharedServer();

describe.each(['agent', 'workspace'])("the %s's kill switch", (level) => {
  async function setUp(fields = {}) {
    const workspace = await server.workspace();
    const agent = await server.agent(fields, workspace);
    const path = level === 'agent' ? `/agents/${agent.handle}` : `/workspaces/${workspace}`;
    const setPaused = (paused) => ok(server.admin('PATCH', path, { paused }));
    return { agent, member: await server.member('member', workspace), setPaused };
  }

  test('stops all that the agent takes and says, while callers still read and cancel', async () => {
    const { agent, member, setPaused } = await setUp();
    const outside = await server.agent({ whoCanWrite: 'anyone' });
    const [held, waiting, unwanted] = [await agent.send(member), await agent.send(member), await agent.send(member)];
    const item = await agent.next();
    await setPaused(true);

    const refused = await agent.trySend(member);
    expect([...refusal(refused), refused.headers.has('retry-after')]).toEqual([503, -32000, 'AGENT_PAUSED', true]);
    expect(refusal(await outside.trySend(agent))).toEqual([503, -32000, 'AGENT_PAUSED']);
    expect(await agent.lease()).toEqual([]);
    for (const verb of ['reply', 'progress'])
      expect(failure(await agent.act(verb, item, { text: 'a' }))).toEqual([503, 'AGENT_PAUSED']);
    expect(failure(await agent.act('ack', item))).toEqual([503, 'AGENT_PAUSED']);
    expect(await agent.task(member, held)).toEqual(held);
    await ok(agent.rpc(member, 'CancelTask', { id: unwanted.id }));

    const polling = agent.next();
    await setPaused(false);
    expect((await polling).taskId).toBe(waiting.id);
    expect(await agent.reply(item)).toMatchObject({ state: 'TASK_STATE_COMPLETED' });
  });

  test('stops the lease and expiry clocks, which run on afterwards', async () => {
    const { agent, member, setPaused } = await setUp({ taskTtlSeconds: 600, leaseSeconds: 300 });
    const task = await agent.send(member);
    await agent.next();
    await setPaused(true);
    const passTime = (interval) =>
      server.sql(
        `WITH a AS (UPDATE agents SET halted_at = halted_at - $2::interval WHERE id = $1),
         t AS (UPDATE tasks SET created_at = created_at - $2::interval WHERE agent_id = $1)
         UPDATE inbox_items SET due_at = due_at - $2::interval WHERE agent_id = $1`,
        [agent.id, interval],
      );
    await passTime('1 hour');
    await setPaused(false);

    // Both sweeps have run once another agent's lease has lapsed and its task has expired.
    const witness = await server.agent({ leaseSeconds: 1 }, agent.workspace);
    const witnessTask = await witness.send(member);
    await witness.next();
    await witness.next();
    await witness.set({ taskTtlSeconds: 1 });
    await witness.taskIn(member, witnessTask, 'FAILED');
    expect([(await agent.look())[0].status, (await agent.task(member, task)).status.state]).toEqual([
      'leased',
      'TASK_STATE_SUBMITTED',
    ]);

    await passTime('301 seconds');
    await until(async () => (await agent.look())[0].status === 'ready');
    await passTime('300 seconds');
    await agent.taskIn(member, task, 'FAILED');
  });
});

test('an agent stays paused while either switch is on, and one made in a paused workspace starts paused', async () => {
  const workspace = await server.workspace();
  const setWorkspace = (paused) => ok(server.admin('PATCH', `/workspaces/${workspace}`, { paused }));
  await setWorkspace(true);
  const agent = await server.agent({ whoCanWrite: 'anyone' }, workspace);
  const status = async () => (await agent.trySend(undefined)).status;
  expect(await status()).toBe(503);
  await agent.set({ paused: true });
  await setWorkspace(false);
  expect(await status()).toBe(503);
  await agent.set({ paused: false });
  expect(await status()).toBe(200);
});
