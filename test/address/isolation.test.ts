import { moderated } from '../moderation/support.js';
import { useReceiver } from '../push/support.js';
import { call, describeEachWay, failure, ok, useSharedServer } from '../support/index.js';

const server = useSharedServer();
const receiver = useReceiver();

describeEachWay(server, () => {
  test('a blocked answer reaches the caller by no part of its task', async () => {
    const { agent, slug } = await moderated(server, { blockedTerms: ['nightjar'] });
    const guest = await server.guest(slug);
    const task = await agent.send(guest);
    const answer = await agent.act('reply', await agent.next(), { text: 'It is Nightjar.' });
    expect(failure(answer)).toEqual([422, 'OUTPUT_BLOCKED']);
    expect(JSON.stringify(await agent.taskIn(guest, task, 'FAILED'))).not.toMatch(/nightjar/i);
  });
});

describe.each([
  ['A2A 0.3', async (agent, guest) => ({ url: agent.url, token: guest.token })],
  [
    '0.3 and a link',
    (agent, guest) => ok(server.admin('POST', `/agents/${agent.handle}/links`, { guest: guest.handle })),
  ],
])('over %s', (_way, entryOf) => {
  test.each([
    ['tasks/resubscribe', (id) => ({ id })],
    ['tasks/pushNotificationConfig/set', (taskId) => ({ taskId, pushNotificationConfig: { url: receiver.url() } })],
    ['tasks/pushNotificationConfig/get', (id) => ({ id })],
    ['tasks/pushNotificationConfig/list', (id) => ({ id })],
    ['tasks/pushNotificationConfig/delete', (id) => ({ id, pushNotificationConfigId: id })],
  ])("%s finds no other caller's task", async (method, paramsFor) => {
    const agent = await server.agent({ whoCanWrite: 'anyone' });
    const [sender, other] = [await server.guest(), await server.guest()];
    const { id } = await agent.send(sender);
    await ok(agent.rpc(sender, 'CreateTaskPushNotificationConfig', { taskId: id, id, url: receiver.url() }));

    const { url, token } = await entryOf(agent, other);
    const { text } = await call('POST', url, { token, body: { jsonrpc: '2.0', id: 1, method, params: paramsFor(id) } });
    expect(text).toContain('"code":-32001');
    const { result } = await ok(agent.rpc(sender, 'ListTaskPushNotificationConfigs', { taskId: id }));
    expect(result.configs).toMatchObject([{ id }]);
  });
});
