import { ok, refusal, times, until, useSharedServer } from '../support/index.js';
import { chunk, sendStreaming, subscribe } from './support.js';

const server = useSharedServer();
let agent, caller;
beforeAll(async () => (caller = await server.member()));
beforeEach(async () => (agent = await server.agent()));

const ANSWERED = ['artifact done', 'COMPLETED done'];

describe('a stream', () => {
  test('tells the task, each change in order, and closes', async () => {
    const stream = await sendStreaming(agent, caller);
    const item = await agent.next();
    await ok(agent.act('progress', item, { text: 'reading' }));
    await ok(agent.act('progress', item, chunk('one')));
    await ok(agent.act('progress', item, chunk('two', { append: true, lastChunk: true })));
    await agent.reply(item);

    expect(await stream.story()).toEqual([
      'task SUBMITTED',
      'WORKING reading',
      'artifact one',
      'artifact two',
      ...ANSWERED,
    ]);
    const about = { taskId: item.taskId, contextId: item.contextId };
    expect(stream.events[3]).toEqual({
      artifactUpdate: { ...about, ...chunk('two', { append: true, lastChunk: true }) },
    });
    const { status } = await agent.task(caller, { id: item.taskId });
    expect(stream.events.at(-1)).toEqual({ statusUpdate: { ...about, status } });
    expect(stream.text).toMatch(/^data: {"jsonrpc":"2.0","id":7,"result":/);
    expect(stream.headers).toMatchObject({ 'x-accel-buffering': 'no', 'cache-control': 'no-store, no-transform' });
  });

  test('carries any text exactly, and none of it can end an event', async () => {
    const text = 'nul \0 lone \ud800 \n\ndata: {}\r\n\r\n 😀'.repeat(5000);
    const stream = await sendStreaming(agent, caller);
    await agent.reply(await agent.next(), text);
    expect(await stream.story()).toEqual(['task SUBMITTED', `artifact ${text}`, `COMPLETED ${text}`]);
  });

  test('sends comment lines while nothing happens', async () => {
    const stream = await sendStreaming(agent, caller);
    await until(() => stream.text.endsWith('\n\n:\n\n:\n\n'));
    expect(stream.events).toHaveLength(1);
    stream.drop();
  });

  test('of a send closes at a question, while a subscription goes on', async () => {
    const sent = await sendStreaming(agent, caller);
    const { task } = await sent.event(1);
    const watching = await subscribe(agent, caller, task);
    await agent.reply(await agent.next(), 'which?', { state: 'input-required' });
    expect(await sent.story()).toEqual(['task SUBMITTED', 'INPUT_REQUIRED which?']);

    const followUp = await sendStreaming(agent, caller, 'this', { taskId: task.id }, { historyLength: 1 });
    await agent.reply(await agent.next());
    expect(await followUp.story()).toEqual(['task SUBMITTED', ...ANSWERED]);
    expect(followUp.events[0].task.history.map((entry) => entry.parts[0].text)).toEqual(['this']);
    expect(await watching.story()).toEqual(['task SUBMITTED', 'INPUT_REQUIRED which?', 'SUBMITTED', ...ANSWERED]);
  });

  test('that dropped is taken up again with the snapshot, the later updates and a close', async () => {
    const first = await sendStreaming(agent, caller);
    const { task } = await first.event(1);
    const item = await agent.next();
    first.drop();
    await ok(agent.act('progress', item, chunk('missed')));

    const second = await subscribe(agent, caller, task);
    await ok(agent.act('progress', item, chunk('later', { append: true })));
    await agent.reply(item);
    expect(await second.story()).toEqual(['task WORKING', 'artifact later', ...ANSWERED]);
    expect(second.events[0].task.artifacts).toEqual([chunk('missed').artifact]);
  });

  test('misses no reply that commits between its snapshot and its watch', async () => {
    const task = await agent.send(caller);
    const item = await agent.next();
    // The watch starts once the snapshot is sent, and this one is too large for a paused reader's buffers.
    await times(7, () => ok(agent.act('progress', item, chunk('x'.repeat(1_000_000), { append: true }))));
    const stream = await subscribe(agent, caller, task, { paused: true });
    await agent.reply(item);
    stream.read();
    expect(await stream.story()).toEqual(['task WORKING', ...ANSWERED]);
  });

  test('joined at any moment adds up to the same artifact', async () => {
    const task = await agent.send(caller);
    const item = await agent.next();
    const pieces = Array.from({ length: 60 }, (_, index) => String(index));
    const opening = [];
    for (const piece of pieces) {
      opening.push(subscribe(agent, caller, task));
      await ok(agent.act('progress', item, chunk(piece, { append: true })));
    }
    const streams = await Promise.all(opening);
    await ok(agent.act('ack', item));
    for (const stream of streams) {
      await stream.story();
      const artifacts = stream.events.flatMap((event) => event.task?.artifacts ?? event.artifactUpdate?.artifact ?? []);
      expect(artifacts.flatMap(({ parts }) => parts.map((part) => part.text))).toEqual(pieces);
    }
  });

  test('that fell behind gets its whole backlog, and holds up no other reader', async () => {
    const task = await agent.send(caller);
    const item = await agent.next();
    const [slow, quick] = [
      await subscribe(agent, caller, task, { paused: true }),
      await subscribe(agent, caller, task),
    ];
    await times(6, () => ok(agent.act('progress', item, chunk('x'.repeat(1_000_000), { append: true }))));
    await times(250, (index) => ok(agent.act('progress', item, chunk(String(index), { append: true }))));
    await agent.reply(item);
    const story = await quick.story();
    expect(story).toHaveLength(2 + 256 + 2);
    slow.read();
    expect(await slow.story()).toEqual(story);
  });

  test('tells a calling agent its answer once', async () => {
    const stream = await sendStreaming(agent, await server.agent());
    await agent.reply(await agent.next());
    expect(await stream.story()).toEqual(['task SUBMITTED', 'artifact done', 'WORKING', 'COMPLETED done']);
  });

  test('of a repeated message shows the first task, and closes if that is finished', async () => {
    const task = await agent.send(caller, 'hi', { messageId: 'once' });
    await agent.reply(await agent.next());
    const stream = await sendStreaming(agent, caller, 'hi', { messageId: 'once' });
    expect(await stream.story()).toEqual(['task COMPLETED']);
    expect(stream.events[0].task.id).toBe(task.id);
  });

  test('lasts through a pause, and ends at a cancel', async () => {
    const stream = await sendStreaming(agent, caller);
    await agent.set({ paused: true });
    await ok(agent.rpc(caller, 'CancelTask', { id: (await stream.event(1)).task.id }));
    expect(await stream.story()).toEqual(['task SUBMITTED', 'CANCELED']);
  });

  test('tells that its agent was deleted', async () => {
    const stream = await sendStreaming(agent, caller);
    await ok(server.admin('DELETE', `/agents/${agent.handle}`));
    expect(await stream.story()).toEqual(['task SUBMITTED', 'FAILED The agent was deleted.']);
  });
});

describe('who may stream', () => {
  test('nobody else subscribes to a task, not at another agent either', async () => {
    await agent.set({ whoCanWrite: 'anyone' });
    const task = await agent.send(caller);
    for (const other of [await server.member('owner'), await server.guest(), agent, undefined]) {
      expect(refusal(await subscribe(agent, other, task))).toEqual([200, -32001, 'TASK_NOT_FOUND']);
    }
    expect(refusal(await subscribe(await server.agent(), caller, task))).toEqual([200, -32001, 'TASK_NOT_FOUND']);
  });

  test('an anonymous task streams to whoever knows its ID', async () => {
    await agent.set({ whoCanWrite: 'anyone' });
    const { id } = await agent.send(undefined);
    const stream = await subscribe(agent, undefined, { id: id.toUpperCase() });
    await agent.reply(await agent.next());
    expect(await stream.story()).toEqual(['task SUBMITTED', ...ANSWERED]);
  });

  test('a finished task takes no subscription', async () => {
    const task = await agent.send(caller);
    await agent.reply(await agent.next());
    expect(refusal(await subscribe(agent, caller, task))).toEqual([200, -32004, 'UNSUPPORTED_OPERATION']);
  });

  test('switched off, streams end, new ones are refused and leave no message', async () => {
    const stream = await sendStreaming(agent, caller);
    const { task } = await stream.event(1);
    await agent.set({ streaming: false });
    expect(await stream.story()).toEqual(['task SUBMITTED', 'error UNSUPPORTED_OPERATION']);
    expect(refusal(await sendStreaming(agent, caller))).toEqual([200, -32004, 'UNSUPPORTED_OPERATION']);
    expect(refusal(await subscribe(agent, caller, task))).toEqual([200, -32004, 'UNSUPPORTED_OPERATION']);
    expect(await agent.look()).toHaveLength(1);
  });

  test('a revoked token loses its stream, and hears nothing after', async () => {
    const member = await server.member();
    const stream = await sendStreaming(agent, member);
    const item = await agent.next();
    await ok(server.admin('DELETE', `/tokens/${member.tokenId}`));
    await agent.reply(item, 'secret');
    expect(await stream.story()).toEqual(['task SUBMITTED', 'error INVALID_TOKEN']);
  });

  test('a guest taken off the list loses its stream, and still reads its task', async () => {
    const guest = await server.guest();
    await agent.set({ whoCanWrite: 'listed', allowedHandles: [guest.handle] });
    const stream = await sendStreaming(agent, guest);
    const { task } = await stream.event(1);
    await agent.set({ allowedHandles: [] });
    expect(await stream.story()).toEqual(['task SUBMITTED', 'error CALLER_NOT_ALLOWED']);
    expect(refusal(await subscribe(agent, guest, task))).toEqual([403, -32000, 'CALLER_NOT_ALLOWED']);
    expect(refusal(await sendStreaming(agent, guest))).toEqual([403, -32000, 'CALLER_NOT_ALLOWED']);
    expect(await agent.task(guest, task)).toEqual(task);
  });
});
