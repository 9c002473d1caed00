import { openStream } from '../streaming/support.js';
import { message, ok, startServer, to03, until, useSharedServer } from '../support/index.js';

const server = useSharedServer();
let member;
beforeAll(async () => (member = await server.member()));

const AS_03 = { headers: { 'a2a-version': '' } };
const stream = (agent, given = message(), caller = member, configuration?) =>
  openStream(agent, caller, 'message/stream', { message: to03(given), configuration }, AS_03);

function brief({ kind, status, artifact, final, error }) {
  if (error) return `error ${error.data[0].reason}`;
  if (artifact) return `artifact ${artifact.parts.map((part) => part.text).join('|')}`;
  return [kind === 'task' && kind, final && 'final', status.state, status.message?.parts[0].text]
    .filter(Boolean)
    .join(' ');
}

async function storyOf(opened) {
  expect(await opened.ended()).toBe(true);
  return opened.events.map(brief);
}

async function answerInChunks(agent, item) {
  const chunk = (artifactId, text, append) =>
    ok(agent.act('progress', item, { artifact: { artifactId, parts: [{ text }] }, append }));
  await ok(agent.act('progress', item, { text: 'Thinking' }));
  for (const [index, text] of ['a ', 'b'].entries()) await chunk('notes', text, index > 0);
  await chunk('answer', 'It is ');
  await agent.reply(item, 'It is 42.');
}

test.concurrent('an answer comes once and whole, without progress, and so does a repeat', async () => {
  const [agent, copy] = [await server.agent(), message()];
  const opened = await stream(agent, copy);
  await answerInChunks(agent, await agent.next());
  const story = ['working', 'artifact a b', 'artifact It is 42.', 'final completed'];
  expect(await storyOf(opened)).toEqual(story);
  expect(await storyOf(await stream(agent, copy))).toEqual(story);
});

test.concurrent('a stream with a configuration names its task at once, and tells a question once', async () => {
  const agent = await server.agent();
  const opened = await stream(agent, message(), member, { blocking: true });
  const { taskId } = await opened.event(1);
  const item = await agent.next();
  expect(item.taskId).toBe(taskId);
  await agent.reply(item, 'Which one?', { state: 'input-required' });
  expect(await storyOf(opened)).toEqual(['submitted', 'final input-required Which one?']);
});

test.concurrent.each(['input-required', 'failed'])(
  'a stream without one has only comments until the outcome, and tells %s by a task too',
  async (state) => {
    const [agent, copy] = [await server.agent(), message()];
    const opened = await stream(agent, copy);
    const item = await agent.next();
    await ok(agent.act('progress', item, { text: 'Thinking' }));
    await until(() => opened.text.startsWith(':\n\n'.repeat(4)));
    await agent.reply(item, 'Why', { state });
    const story = [`task ${state} Why`, `final ${state} Why`];
    expect(await storyOf(opened)).toEqual(story);
    expect(await storyOf(await stream(agent, copy))).toEqual(story);
  },
);

test.concurrent('a subscription starts with the task, and gives the artifacts with its outcome', async () => {
  const agent = await server.agent();
  const { id } = await agent.send(member);
  const opened = await openStream(agent, member, 'tasks/resubscribe', { id }, AS_03);
  await opened.event(1);
  const item = await agent.next();
  await ok(agent.act('progress', item, { text: 'Thinking' }));
  await opened.event(2);
  await answerInChunks(agent, item);
  expect(await storyOf(opened)).toEqual([
    'task submitted',
    'working',
    'artifact a b',
    'artifact It is 42.',
    'final completed',
  ]);
});

test.concurrent('a refusal is plain JSON, and a revoked token ends a stream with an error', async () => {
  const [agent, caller] = [await server.agent(), await server.member()];
  expect((await stream(agent, message(), await server.guest())).status).toBe(403);
  const opened = await stream(agent, message(), caller);
  await until(async () => (await agent.look()).length === 1);
  await ok(server.admin('DELETE', `/tokens/${caller.tokenId}`));
  expect((await storyOf(opened)).at(-1)).toBe('error INVALID_TOKEN');
});

test.concurrent('a server that stops says that the message is kept, by a task too if none was named yet', async () => {
  const stopping = await startServer();
  try {
    const agent = await stopping.agent({ whoCanWrite: 'anyone' });
    const [held, named] = [await stream(agent, message(), null), await stream(agent, message(), null, {})];
    await named.event(1);
    await stopping.stop();
    const kept = (event) => expect.stringMatching(`^${event} submitted .* Your message is kept`);
    expect(await storyOf(held)).toEqual([kept('task'), kept('final')]);
    expect(await storyOf(named)).toEqual(['submitted', kept('final')]);
  } finally {
    await stopping.close();
  }
});
