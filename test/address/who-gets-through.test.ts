import { call, describeEachWay, ok, refusal, useSharedServer } from '../support/index.js';

const server = useSharedServer();
const callers = {};
const cardOf = (agent, caller) => call('GET', `${agent.url}/.well-known/agent-card.json`, { token: caller?.token });

beforeAll(async () => {
  const other = await server.workspace();
  Object.assign(callers, {
    member: await server.member(),
    teammate: await server.agent(),
    listedGuest: await server.guest(),
    guest: await server.guest(),
    listedAgent: await server.agent({}, other),
    outsideAgent: await server.agent({}, other),
    outsideOwner: await server.member('owner', other),
    anonymous: undefined,
  });
});

const TEAM = ['member', 'teammate'];
const LISTED = [...TEAM, 'listedGuest', 'listedAgent'];

describeEachWay(server, () => {
  test.each([
    ['team', TEAM],
    ['listed', LISTED],
    ['anyone', [...LISTED, 'guest', 'outsideAgent', 'outsideOwner', 'anonymous']],
  ])('with whoCanWrite %s, exactly %j write and see the card', async (whoCanWrite, allowed) => {
    const agent = await server.agent({
      whoCanWrite,
      allowedHandles: [callers.listedGuest.handle, callers.listedAgent.handle],
    });

    for (const [name, caller] of Object.entries(callers)) {
      const [sent, card] = [await agent.trySend(caller, name), await cardOf(agent, caller)];
      if (allowed.includes(name)) {
        expect([name, sent.body.result.task.status.state, card.status]).toEqual([name, 'TASK_STATE_SUBMITTED', 200]);
      } else {
        expect([name, ...refusal(sent)]).toEqual([name, 403, -32000, 'CALLER_NOT_ALLOWED']);
        const unknown = await cardOf({ url: `${server.url}/a/nobody-here` }, caller);
        expect([card.status, card.text]).toEqual([unknown.status, unknown.text]);
      }
    }
    expect((await agent.look()).map((item) => item.text).sort()).toEqual([...allowed].sort());
  });

  test('the server alone says who wrote and how far to trust them', async () => {
    const agent = await server.agent({ whoCanWrite: 'anyone' });
    const claims = { metadata: { trust: 'team', from: { kind: 'member' } }, trust: 'team', from: { kind: 'member' } };
    for (const [name, caller] of Object.entries(callers)) await agent.send(caller, name, claims);
    const marks = Object.fromEntries((await agent.look()).map((item) => [item.text, [item.trust, item.from]]));
    const { teammate, guest, outsideAgent } = callers;
    expect(marks).toMatchObject({
      member: ['team', { kind: 'member', workspace: 'main' }],
      teammate: ['team', { kind: 'agent', handle: teammate.handle, workspace: 'main' }],
      guest: ['outside', { kind: 'guest', handle: guest.handle }],
      outsideAgent: ['outside', { kind: 'agent', handle: outsideAgent.handle, workspace: outsideAgent.workspace }],
      outsideOwner: ['outside', { kind: 'member', workspace: outsideAgent.workspace }],
      anonymous: ['outside', { kind: 'anonymous' }],
    });
  });

  test('an invalid token is never anonymous, and the administrator is no caller', async () => {
    const agent = await server.agent({ whoCanWrite: 'anyone' });
    const revoked = await server.guest();
    await agent.send(revoked);
    await ok(server.admin('DELETE', `/tokens/${revoked.tokenId}`));
    const headers = [
      'Bearer nonsense',
      `Bearer ${revoked.token}`,
      `Bearer ${server.adminToken}`,
      'Basic YTpi',
      'Bearer',
      '',
    ];
    for (const authorization of headers) {
      const answer = await agent.rpc(undefined, 'ListTasks', {}, { authorization });
      expect(refusal(answer)).toEqual([401, -32000, 'INVALID_TOKEN']);
      expect(answer.headers.get('www-authenticate')).toMatch(/^Bearer/);
    }
  });

  test('a caller who may no longer write still reads and cancels its tasks, with any of its tokens', async () => {
    const guest = await server.guest();
    const agent = await server.agent({ whoCanWrite: 'listed', allowedHandles: [guest.handle] });
    const task = await agent.send(guest);
    await agent.set({ allowedHandles: [] });
    const renewed = await ok(server.admin('POST', `/guests/${guest.handle}/tokens`, { name: 'second' }));

    expect(refusal(await agent.trySend(renewed, 'more', { taskId: task.id }))[0]).toBe(403);
    expect(refusal(await agent.rpc(renewed, 'GetExtendedAgentCard'))[0]).toBe(403);
    expect((await agent.task(renewed, task)).id).toBe(task.id);
    expect((await agent.rpc(renewed, 'ListTasks')).body.result.totalSize).toBe(1);
    expect((await agent.rpc(renewed, 'CancelTask', { id: task.id })).body.result.status.state).toBe(
      'TASK_STATE_CANCELED',
    );
  });

  test("another caller's task is exactly as unknown as one that never was", async () => {
    const agent = await server.agent({ whoCanWrite: 'anyone' });
    const task = await agent.send(callers.member, 'private');
    const attempts = async (at, caller, id) => [
      await at.rpc(caller, 'GetTask', { id }),
      await at.rpc(caller, 'CancelTask', { id }),
      await at.trySend(caller, 'more', { taskId: id }),
    ];
    const unknown = await attempts(agent, callers.member, '3f0c8a52-7c1e-4a53-9b52-0d5c5e1a7b11');
    for (const answer of unknown) expect(refusal(answer)).toEqual([200, -32001, 'TASK_NOT_FOUND']);
    const texts = (answers) => answers.map((answer) => answer.text);

    for (const intruder of [await server.member('owner'), callers.teammate, callers.guest, agent, undefined]) {
      expect(texts(await attempts(agent, intruder, task.id))).toEqual(texts(unknown));
      expect((await agent.rpc(intruder, 'ListTasks', { contextId: task.contextId })).body.result.tasks).toEqual([]);
    }
    expect(texts(await attempts(callers.teammate, callers.member, task.id))).toEqual(texts(unknown));
    expect(texts(await attempts(agent, callers.member, 'not-an-id'))).toEqual(texts(unknown));
    expect(await agent.task(callers.member, task)).toEqual(task);
  });

  test('an anonymous task belongs to whoever knows its ID, stays outside, and is never listed or logged', async () => {
    const agent = await server.agent({ whoCanWrite: 'anyone' });
    const task = await agent.send(undefined, 'first');
    await agent.send(callers.member, 'second', { taskId: task.id });
    expect((await agent.task(undefined, task)).history).toHaveLength(2);
    expect((await agent.look()).map((item) => item.trust)).toEqual(['outside', 'outside']);
    expect((await agent.rpc(undefined, 'ListTasks')).body.result).toEqual({
      tasks: [],
      nextPageToken: '',
      pageSize: 50,
      totalSize: 0,
    });
    await ok(agent.rpc(undefined, 'CancelTask', { id: task.id }));
    expect(server.output).not.toContain(task.id);
  });

  test("a context is a label within one caller, and brings up nobody else's messages", async () => {
    const agent = await server.agent({ whoCanWrite: 'anyone' });
    for (const caller of [callers.member, callers.member, callers.guest, undefined, undefined]) {
      expect((await agent.send(caller, 'hi', { contextId: 'shared' })).contextId).toBe('shared');
    }
    const items = await agent.look();
    expect(items.flatMap((item) => item.history)).toEqual([]);
    const keys = items.map((item) => item.conversationKey);
    expect([keys[0] === keys[1], new Set(keys).size]).toEqual([true, 4]);
  });

  test("a list holds IDs, so a handle's next holder does not inherit its place", async () => {
    const guest = await server.guest();
    const agent = await server.agent({ whoCanWrite: 'listed', allowedHandles: [` @${guest.handle.toUpperCase()}`] });
    expect(agent.allowedHandles).toEqual([guest.handle]);
    await ok(server.admin('DELETE', `/guests/${guest.handle}`));
    await ok(server.admin('POST', '/workspaces/main/guests', { handle: guest.handle }));
    const successor = await ok(server.admin('POST', `/guests/${guest.handle}/tokens`, {}));
    expect(refusal(await agent.trySend(successor))[0]).toBe(403);
  });
});
