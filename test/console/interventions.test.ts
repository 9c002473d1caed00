import { failure, message, ok, tally, times, until, useSharedServer } from '../support/index.js';

const server = useSharedServer();
let operator, caller;
beforeAll(async () => {
  [operator, caller] = [await server.member('operator'), await server.member()];
});

const operate = (agent, method, path, body?) =>
  server.as(operator.token, method, `/agents/${agent.handle}${path}`, body);
const act = (agent, task, verb, body?) => operate(agent, 'POST', `/tasks/${task.id}/${verb}`, body);
const thread = (agent, task, query = '') => ok(operate(agent, 'GET', `/tasks/${task.id}${query}`));
const kinds = (items) => items.map((item) => item.kind);

test("a person's answer reaches the caller, ends the lease, and is attributed and audited", async () => {
  const agent = await server.agent({ whoCanWrite: 'anyone' });
  const task = await agent.send(undefined, 'Refund?');
  const item = await agent.next();
  await ok(act(agent, task, 'reply', { text: 'Yes.' }));

  const read = await agent.task(undefined, task);
  expect(read.status).toMatchObject({ state: 'TASK_STATE_COMPLETED', message: { parts: [{ text: 'Yes.' }] } });
  expect(JSON.stringify(read)).not.toContain(operator.email);
  expect(failure(await agent.act('reply', item, { text: 'No.' }))).toEqual([409, 'TASK_FINISHED']);
  expect(kinds(await agent.lease({ max: 5 }))).toEqual(['canceled']);
  expect(failure(await act(agent, task, 'reply', { text: 'Again.' }))).toEqual([409, 'TASK_FINISHED']);

  expect((await thread(agent, task, '?after=1')).events).toMatchObject([
    { author: 'agent', operator: operator.email, text: 'Yes.', state: 'completed' },
  ]);
  const [entry] = (await ok(server.admin('GET', '/workspaces/main/audit'))).items;
  expect(entry).toMatchObject({ action: 'task.reply', target: agent.handle, actor: { name: operator.email } });
  expect(JSON.stringify(entry)).not.toContain(task.id);
});

test('a person asks back and rejects, also while the agent is paused', async () => {
  const agent = await server.agent();
  const task = await agent.send(caller);
  const item = await agent.next();
  expect((await act(agent, task, 'reply', { text: ' ' })).status).toBe(400);
  await ok(act(agent, task, 'reply', { text: 'Which order?', state: 'input-required' }));
  expect(failure(await agent.act('reply', item, { text: 'late' }))).toEqual([409, 'LEASE_LOST']);
  expect((await agent.task(caller, task)).status.state).toBe('TASK_STATE_INPUT_REQUIRED');

  await agent.send(caller, 'A-17', { taskId: task.id });
  expect(kinds(await agent.look())).toEqual(['canceled', 'message']);
  await ok(act(agent, task, 'reply', { text: 'And the date?', state: 'input-required' }));
  expect(kinds(await agent.look())).toEqual(['canceled']);
  await agent.set({ paused: true });
  await ok(act(agent, task, 'reply', { text: 'Not ours.', state: 'rejected' }));
  expect((await agent.task(caller, task)).status.state).toBe('TASK_STATE_REJECTED');
});

test('a reply does not close a message that its writer has not seen', async () => {
  const agent = await server.agent();
  const task = await agent.send(caller, 'Cancel my order');
  const lastSeen = async () => (await thread(agent, task)).events.at(-1).seq;
  const seenSeq = await lastSeen();
  await agent.send(caller, 'No, keep it', { taskId: task.id });
  expect(failure(await act(agent, task, 'reply', { text: 'Canceled.', seenSeq }))).toEqual([409, 'UNSEEN_MESSAGE']);
  await ok(act(agent, task, 'reply', { text: 'Kept.', seenSeq: await lastSeen() }));
});

test("a person's answer lands in a calling agent's inbox", async () => {
  const [agent, asker] = [await server.agent(), await server.agent()];
  const task = await agent.send(asker);
  await ok(act(agent, task, 'reply', { text: '42' }));
  expect(await asker.next()).toMatchObject({ kind: 'answer', text: '42', state: 'completed' });
});

test('a person cannot send a token outside', async () => {
  const agent = await server.agent({ whoCanWrite: 'anyone' });
  const task = await agent.send(undefined);
  expect(failure(await act(agent, task, 'reply', { text: `Use ${agent.token}` }))).toEqual([422, 'OUTPUT_BLOCKED']);
  expect(JSON.stringify(await agent.task(undefined, task))).not.toContain(agent.token);
});

test('taking over keeps the task and its follow-ups from the agent until it is handed back', async () => {
  const agent = await server.agent({ maxAttempts: 1 });
  const task = await agent.send(caller, 'first');
  const item = await agent.next();
  expect(failure(await act(agent, task, 'hand-back'))).toEqual([409, 'NOT_TAKEN_OVER']);
  await times(2, () => ok(act(agent, task, 'take-over')));
  expect(failure(await agent.act('progress', item))).toEqual([409, 'LEASE_LOST']);
  expect((await agent.task(caller, task)).status.state).toBe('TASK_STATE_WORKING');

  await agent.send(caller, 'second', { taskId: task.id });
  expect(kinds(await agent.lease({ max: 5 }))).toEqual(['canceled']);
  expect((await thread(agent, task)).item.state).toBe('held');

  await ok(act(agent, task, 'hand-back'));
  expect(kinds(await agent.look())).toEqual(['message', 'message']);
  expect(await agent.next()).toMatchObject({ text: 'first', attempt: 1 });
});

test('a caller can still cancel a task that was taken over', async () => {
  const agent = await server.agent();
  const task = await agent.send(caller);
  await ok(act(agent, task, 'take-over'));
  await ok(agent.rpc(caller, 'CancelTask', { id: task.id }));
  expect(await thread(agent, task)).toMatchObject({ state: 'canceled', open: false, item: null });
});

describe('an item that ran out of attempts', () => {
  const deadItems = async (agent) => (await ok(operate(agent, 'GET', '/dead-items'))).items;
  const exhaust = async (agent) => {
    await ok(agent.act('release', await agent.next()));
    return (await deadItems(agent))[0];
  };

  test('is sent again once, as a new task that is still marked as from outside', async () => {
    const agent = await server.agent({ whoCanWrite: 'anyone', maxAttempts: 1, hourlyLimit: 1 });
    const guest = await server.guest();
    const failed = await agent.send(guest, 'odd \0 text');
    const dead = await exhaust(agent);
    expect(dead).toMatchObject({
      kind: 'message',
      taskId: failed.id,
      preview: 'odd \0 text',
      from: { handle: guest.handle },
    });
    const resend = () => operate(agent, 'POST', `/dead-items/${dead.id}/resend`);

    await agent.set({ paused: true });
    expect(failure(await resend())).toEqual([503, 'AGENT_PAUSED']);
    await agent.set({ paused: false });
    const resent = await times(3, resend);
    expect(tally(resent.map(({ status }) => status))).toEqual({ 201: 1, 404: 2 });

    const { taskId } = resent.find(({ status }) => status === 201).body;
    expect(await agent.lease({ max: 5 })).toMatchObject([
      { taskId, text: 'odd \0 text', trust: 'outside', from: { handle: guest.handle }, attempt: 1 },
    ]);
    expect((await agent.task(guest, failed)).status.state).toBe('TASK_STATE_FAILED');
    expect((await agent.task(guest, { id: taskId })).contextId).toBe(failed.contextId);
    expect(await deadItems(agent)).toEqual([]);
  });

  test("is offered again if it is another agent's answer, and can be dismissed", async () => {
    const [agent, asker] = [await server.agent(), await server.agent({ maxAttempts: 1 })];
    await agent.send(asker);
    await agent.reply(await agent.next(), '42');
    const dead = await exhaust(asker);
    expect(dead).toMatchObject({ kind: 'answer', preview: '42', from: { handle: agent.handle } });
    expect((await operate(agent, 'POST', `/dead-items/${dead.id}/resend`)).status).toBe(404);

    await ok(operate(asker, 'POST', `/dead-items/${dead.id}/resend`));
    expect(await exhaust(asker)).toMatchObject({ id: dead.id, attempt: 1 });
    await ok(operate(asker, 'DELETE', `/dead-items/${dead.id}`));
    expect(await deadItems(asker)).toEqual([]);
  });
});

test("a member's call answers as the address does, and reaches only the member's own tasks", async () => {
  const agent = await server.agent();
  const rpc = (who, method, params) =>
    server.as(who.token, 'POST', `/agents/${agent.handle}/call`, { jsonrpc: '2.0', id: '1', method, params });
  const { task } = (await ok(rpc(caller, 'SendMessage', { message: message('ping') }))).result;
  await agent.reply(await agent.next(), 'pong');
  expect((await rpc(caller, 'GetTask', { id: task.id })).body.result).toEqual(await agent.task(caller, task));
  expect((await rpc(operator, 'GetTask', { id: task.id })).body.error.code).toBe(-32001);

  await agent.set({ paused: true });
  const [through, direct] = [await rpc(caller, 'SendMessage', { message: message() }), await agent.trySend(caller)];
  expect([through.status, through.body.error]).toEqual([503, direct.body.error]);
});

test('a stopped chain is shown hop by hop, and nothing of a hop in another workspace', async () => {
  const [home, away] = [await server.workspace(), await server.workspace()];
  await ok(server.admin('PATCH', `/workspaces/${home}`, { maxHops: 3 }));
  const [ours, theirs] = [
    await server.agent({ whoCanWrite: 'anyone' }, home),
    await server.agent({ whoCanWrite: 'anyone' }, away),
  ];
  const first = await ours.send(undefined, 'start');
  const second = await theirs.send(ours, 'their secret', { referenceTaskIds: [first.id] });
  const third = await ours.send(theirs, 'back to you', { referenceTaskIds: [second.id] });
  expect((await theirs.trySend(ours, 'again', { referenceTaskIds: [third.id] })).status).toBe(429);

  const { hops } = await ok(server.admin('GET', `/agents/${ours.handle}/tasks/${third.id}/chain`));
  expect(hops).toMatchObject([
    { hop: 1, task: { id: first.id } },
    {},
    { hop: 3, task: { id: third.id, preview: 'back to you' } },
  ]);
  expect(hops[1]).toEqual({ hop: 2, task: null });

  const refusals = `/agents/${theirs.handle}/refusals`;
  const stopped = await until(async () => (await ok(server.admin('GET', refusals))).items[0]);
  expect(stopped).toMatchObject({ reason: 'LOOP_LIMIT', from: { handle: ours.handle } });
  expect(JSON.stringify(stopped)).not.toContain(third.id);
  expect((await ok(server.admin('GET', `${refusals}/${stopped.id}/chain`))).hops).toEqual([
    { hop: 1, task: null },
    { hop: 2, task: expect.objectContaining({ id: second.id }) },
    { hop: 3, task: null },
  ]);
});

describe('an act whose audit entry cannot be written', () => {
  /** Stands in for a crash just before the entry. The server takes this error for a database that is shutting down. */
  async function withoutAudit(agent, acting) {
    await server.sql(`CREATE FUNCTION no_audit() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN RAISE EXCEPTION USING ERRCODE = 'admin_shutdown'; END $$;
      CREATE TRIGGER no_audit BEFORE INSERT ON audit_entries FOR EACH ROW
        WHEN (NEW.target = '${agent.handle}') EXECUTE FUNCTION no_audit()`);
    return acting().finally(() => server.sql('DROP FUNCTION no_audit CASCADE'));
  }
  const rowsOf = (agent) =>
    server.sql(
      `SELECT (SELECT json_agg(t ORDER BY id) FROM tasks t WHERE agent_id = $1) AS tasks,
         (SELECT json_agg(i ORDER BY id) FROM inbox_items i WHERE agent_id = $1) AS items,
         (SELECT retried_at::text FROM agent_health WHERE agent_id = $1) AS retried`,
      [agent.id],
    );
  const leaseAnd = async (agent, verb, body?) => ok(agent.act(verb, await agent.next(), body));

  test.each([
    ['a reply', 'task.reply', 204, (agent, task) => () => act(agent, task, 'reply', { text: 'Yes.' })],
    [
      'a reply that moderation blocks',
      'task.reply',
      422,
      (agent, task) => () => act(agent, task, 'reply', { text: agent.token }),
    ],
    ['a takeover', 'task.take-over', 204, (agent, task) => () => act(agent, task, 'take-over')],
    [
      'a hand-back',
      'task.hand-back',
      204,
      async (agent, task) => {
        await ok(act(agent, task, 'take-over'));
        return () => act(agent, task, 'hand-back');
      },
    ],
    [
      'the approval of a message',
      'task.approve',
      204,
      async (agent, task) => {
        await agent.set({ approveMessages: 'all' });
        return () => act(agent, task, 'approve');
      },
    ],
    [
      'the approval of an answer',
      'task.approve',
      204,
      async (agent, task) => {
        await agent.set({ approveAnswers: 'all' });
        await leaseAnd(agent, 'reply', { text: 'Yes.' });
        return () => act(agent, task, 'approve', { text: 'No.' });
      },
    ],
    [
      'a retry',
      'agent.retry',
      204,
      async (agent) => {
        await leaseAnd(agent, 'fail', { fault: 'silent', reason: 'SILENT', detail: 'It said nothing.' });
        return () => operate(agent, 'POST', '/retry');
      },
    ],
    [
      'sending a notice again',
      'item.resend',
      201,
      async (agent, task) => {
        await agent.next();
        await ok(agent.rpc(undefined, 'CancelTask', { id: task.id }));
        await leaseAnd(agent, 'release');
        const [{ id }] = (await ok(operate(agent, 'GET', '/dead-items'))).items;
        return () => operate(agent, 'POST', `/dead-items/${id}/resend`);
      },
    ],
  ])('does not happen: %s', async (_name, action, status, prepare) => {
    const agent = await server.agent({ whoCanWrite: 'anyone', maxAttempts: 1 });
    const acting = await prepare(agent, await agent.send(undefined));
    const before = await rowsOf(agent);
    expect((await withoutAudit(agent, acting)).status).toBe(503);
    expect(await rowsOf(agent)).toEqual(before);

    expect((await acting()).status).toBe(status);
    expect(await rowsOf(agent)).not.toEqual(before);
    const [entry] = (await ok(server.admin('GET', '/workspaces/main/audit'))).items;
    expect(entry).toMatchObject({ action, target: agent.handle, actor: { name: operator.email } });
  });
});
