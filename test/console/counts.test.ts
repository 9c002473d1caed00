import { exchange, invocable, overRest } from '../invoke/support.js';
import { ok, until, useSharedServer } from '../support/index.js';

const server = useSharedServer();
const read = (path) => ok(server.admin('GET', path));

test('only messages count as waiting, not answers or stop notices', async () => {
  const [asker, helper] = [await server.agent(), await server.agent()];
  await helper.send(asker);
  await helper.reply(await helper.next());
  const canceled = await asker.send(helper);
  await asker.next({ kinds: ['message'] });
  await ok(asker.rpc(helper, 'CancelTask', { id: canceled.id }));
  await until(async () => (await asker.look()).length === 2);
  expect((await asker.look()).map(({ kind }) => kind).sort()).toEqual(['answer', 'canceled']);
  expect(await read(`/agents/${asker.handle}/status`)).toMatchObject({ waiting: 0, oldestWaitingAt: null });

  const task = await asker.send(helper);
  await asker.send(helper, 'and another thing', { taskId: task.id });
  expect((await read(`/agents/${asker.handle}/status`)).waiting).toBe(2);
});

test('counts what a deletion would take with it', async () => {
  const { slug, agent, key: makeKey } = await invocable(server);
  const [other, member, guest] = [
    await server.agent({}, slug),
    await server.member('member', slug),
    await server.guest(slug),
  ];
  const [key, idleKey] = [await makeKey({ agents: [agent.handle], continuity: 'key' }), await makeKey()];
  await ok(server.admin('POST', `/agents/${agent.handle}/links`, { guest: guest.handle, name: 'link' }));
  await exchange(agent, overRest(server, key, agent));
  for (const recipient of [agent, agent, other]) await recipient.send(member);

  expect(await read(`/agents/${agent.handle}/contents`)).toEqual({ openTasks: 2, tasks: 3, tokens: 2, keys: 1 });
  expect(await read(`/workspaces/${slug}/contents`)).toEqual({
    openTasks: 3,
    tasks: 4,
    tokens: 5,
    keys: 2,
    agents: 2,
    members: 1,
    guests: 1,
  });
  expect([await read(`${key.path}/contents`), await read(`${idleKey.path}/contents`)]).toEqual([
    { rememberedCalls: 1 },
    { rememberedCalls: 0 },
  ]);
});
