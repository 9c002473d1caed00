import { ListTasksRequest, StreamResponse, TaskPushNotificationConfig, TaskState } from '@a2a-js/sdk';
import { JsonRpcTransportFactory, RestTransportFactory } from '@a2a-js/sdk/client';
import { CREDENTIALS, useReceiver } from '../push/support.js';
import { brief, chunk } from '../streaming/support.js';
import { AT_ONCE, officialClient, ok, sendRequest, useSharedServer } from '../support/index.js';

const server = useSharedServer();
const receiver = useReceiver();

async function rest(stream) {
  const events = [];
  for await (const event of stream) events.push(brief(StreamResponse.toJSON(event)));
  return events;
}

const failsWith = (calling, name) => expect(calling).rejects.toMatchObject({ name: expect.stringContaining(name) });

describe.each([
  ['JSONRPC', JsonRpcTransportFactory],
  ['HTTP+JSON', RestTransportFactory],
])('the official client over %s', (binding, transport) => {
  let agent, caller, client;
  const clientOf = (who) => officialClient(agent.url, who.token, { transport });
  beforeEach(async () => {
    [agent, caller] = [await server.agent(), await server.member()];
    client = await clientOf(caller);
    expect(client.transport.protocolName).toBe(binding);
  });

  test('sends, and reads the answer later', async () => {
    const { id, status } = await client.sendMessage(sendRequest('héllo 😀'));
    expect(status.state).toBe(TaskState.TASK_STATE_SUBMITTED);
    const item = await agent.next();
    await agent.reply(item, item.text.toUpperCase());
    const task = await client.getTask({ id, historyLength: 1 });
    expect(task.status.state).toBe(TaskState.TASK_STATE_COMPLETED);
    expect([...task.history, ...task.artifacts].map(({ parts }) => parts[0].content.value)).toEqual([
      'HÉLLO 😀',
      'HÉLLO 😀',
    ]);
  });

  test('waits for a question, and then for the answer', async () => {
    await agent.set({ answerWaitSeconds: 50 });
    const asking = client.sendMessage(sendRequest());
    await agent.reply(await agent.next(), 'which?', { state: 'input-required' });
    const { id, status } = await asking;
    expect(status.state).toBe(TaskState.TASK_STATE_INPUT_REQUIRED);
    const answering = client.sendMessage(sendRequest('this', { taskId: id }));
    await agent.reply(await agent.next());
    expect((await answering).history).toHaveLength(4);
  });

  test('lists with filters and pages', async () => {
    const list = (request) => client.listTasks(ListTasksRequest.fromJSON(request));
    const done = await client.sendMessage(sendRequest('a', { contextId: 'a & b' }));
    await agent.reply(await agent.next());
    await client.sendMessage(sendRequest('b', { contextId: 'a & b' }, AT_ONCE));
    await client.sendMessage(sendRequest('c', {}, AT_ONCE));

    const first = await list({ contextId: 'a & b', pageSize: 1, includeArtifacts: false });
    const second = await list({ contextId: 'a & b', pageSize: 1, pageToken: first.nextPageToken });
    expect([first.totalSize, second.nextPageToken, second.tasks[0].id]).toEqual([2, '', done.id]);
    const { tasks } = await list({ status: 'TASK_STATE_COMPLETED', includeArtifacts: true, historyLength: 0 });
    expect(tasks).toMatchObject([{ id: done.id, history: [], artifacts: [{ artifactId: 'answer' }] }]);
    expect((await list({ statusTimestampAfter: '2999-01-01T00:00:00Z' })).tasks).toEqual([]);
  });

  test('streams, drops, and subscribes again', async () => {
    const sent = client.sendMessageStream(sendRequest());
    const { id } = (await sent.next()).value.payload.value;
    const item = await agent.next();
    await ok(agent.act('progress', item, { text: 'reading' }));
    expect(brief(StreamResponse.toJSON((await sent.next()).value))).toBe('WORKING reading');
    await sent.return();

    const again = client.resubscribeTask({ id });
    expect(brief(StreamResponse.toJSON((await again.next()).value))).toBe('task WORKING');
    await ok(agent.act('progress', item, chunk('one')));
    await agent.reply(item);
    expect(await rest(again)).toEqual(['artifact one', 'artifact done', 'COMPLETED done']);
  });

  test('learns why a stream was ended', async () => {
    const stream = client.sendMessageStream(sendRequest());
    await stream.next();
    await ok(server.admin('DELETE', `/tokens/${caller.tokenId}`));
    await expect(rest(stream)).rejects.toThrow('revoked');
  });

  test('manages push configs, and is pushed a cancel', async () => {
    const attached = { id: 'a/b c', url: receiver.url('/dropped') };
    const { id: taskId } = await client.sendMessage(sendRequest('hi', {}, { taskPushNotificationConfig: attached }));
    const config = TaskPushNotificationConfig.fromJSON({ taskId, url: receiver.url(), ...CREDENTIALS });
    const created = await client.createTaskPushNotificationConfig(config);
    expect(await client.getTaskPushNotificationConfig({ taskId, id: attached.id })).toMatchObject(attached);
    await client.deleteTaskPushNotificationConfig({ taskId, id: attached.id });
    const { configs } = await client.listTaskPushNotificationConfig({ taskId, pageSize: 0, pageToken: '' });
    expect(configs).toEqual([created]);

    expect((await client.cancelTask({ id: taskId })).status.state).toBe(TaskState.TASK_STATE_CANCELED);
    expect((await receiver.request(1)).headers.authorization).toBe('Bearer hook-secret');
    expect(receiver.story()).toEqual(['CANCELED']);
  });

  test("gets each of the protocol's errors as its own class", async () => {
    const { id } = await client.sendMessage(sendRequest());
    const other = await clientOf(await server.member());
    await failsWith(other.getTask({ id }), 'TaskNotFoundError');
    await failsWith(rest(other.resubscribeTask({ id })), 'TaskNotFoundError');
    await failsWith(other.getTaskPushNotificationConfig({ taskId: id, id: 'a' }), 'TaskNotFoundError');
    await client.cancelTask({ id });
    await failsWith(client.cancelTask({ id }), 'TaskNotCancelableError');
    await failsWith(rest(client.resubscribeTask({ id })), 'UnsupportedOperationError');
    await failsWith(client.sendMessage(sendRequest('more', { taskId: id })), 'UnsupportedOperationError');
    await failsWith(client.sendMessage(sendRequest({ parts: [{ raw: 'AA==' }] })), 'ContentTypeNotSupportedError');
    await agent.set({ pushNotifications: false });
    await failsWith(client.getTaskPushNotificationConfig({ taskId: id, id: 'a' }), 'PushNotificationNotSupportedError');
  });

  test('is told by the card what is switched off, and sends without a stream', async () => {
    await agent.set({ streaming: false, pushNotifications: false });
    client = await clientOf(caller);
    expect((await client.getAgentCard()).capabilities).toMatchObject({ streaming: false, pushNotifications: false });
    expect(await rest(client.sendMessageStream(sendRequest()))).toEqual(['task SUBMITTED']);
  });
});
