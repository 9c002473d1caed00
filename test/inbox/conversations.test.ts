import { promptWithHistory } from '#client';
import { modelOf } from '../mcp/support.js';
import { moderated } from '../moderation/support.js';
import { ok, times, useSharedServer } from '../support/index.js';
import { useServices } from '../support/model.js';

const server = useSharedServer();
const services = useServices();
const IN_CHAT = { contextId: 'chat' };
let member, guest;
beforeAll(async () => ([member, guest] = [await server.member(), await server.guest()]));

const open = (fields?) => server.agent({ whoCanWrite: 'anyone', ...fields });
const textsOf = (item) => item.conversation.map((turn) => turn.text);

/** Sends a message and answers it. Returns the item that the agent got. */
async function turn(agent, caller, text, fields = IN_CHAT, reply = {}) {
  await agent.send(caller, text, fields);
  const item = await agent.next({ kinds: ['message'] });
  await agent.reply(item, `re ${text}`, reply);
  return item;
}

test("an item has its caller's earlier turns in its context, and nobody else's", async () => {
  const [agent, other] = [await open(), await open()];
  const first = await turn(agent, guest, 'one \0');
  expect(first.conversation).toEqual([]);
  await turn(agent, guest, 'elsewhere', { contextId: 'other' });
  await turn(other, guest, 'to another agent');
  for (const caller of [member, undefined, await server.guest()]) {
    const stranger = await turn(agent, caller, 'a stranger', { ...IN_CHAT, referenceTaskIds: [first.taskId] });
    expect(stranger.conversation).toEqual([]);
  }
  expect((await turn(agent, guest, 'two')).conversation).toEqual([
    { taskId: first.taskId, role: 'ROLE_USER', text: 'one \0', trust: 'outside' },
    { taskId: first.taskId, role: 'ROLE_AGENT', text: 're one \0', trust: 'team' },
  ]);
});

test('an anonymous caller gets only the tasks that it names', async () => {
  const [agent, other] = [await open(), await open()];
  const [mine, elsewhere] = [await turn(agent, undefined, 'mine'), await turn(other, undefined, 'elsewhere')];
  expect((await turn(agent, undefined, 'theirs')).conversation).toEqual([]);
  const referenceTaskIds = [mine.taskId.toUpperCase(), elsewhere.taskId, 'no ID'];
  expect(textsOf(await turn(agent, undefined, 'again \0', { ...IN_CHAT, referenceTaskIds }))).toEqual([
    'mine',
    're mine',
  ]);
});

test('messages that arrive together see only those before them, and the newest 20 of them', async () => {
  const agent = await open();
  await times(30, (n) => agent.send(member, String(n), IN_CHAT));
  const items = await agent.lease({ max: 30 });
  const order = items.map((item) => item.text);
  expect(items.map(textsOf)).toEqual(order.map((_, index) => order.slice(Math.max(index - 20, 0), index)));
});

test('the newest turns within 32,000 characters are kept', async () => {
  const agent = await open();
  await turn(agent, member, 'old');
  await turn(agent, member, '🦊'.repeat(15_998));
  expect(textsOf(await turn(agent, member, 'now')).map((text) => [...text].length)).toEqual([15_998, 16_001]);
});

test('what is rejected, blocked or held by a person is left out, and so is progress', async () => {
  const { agent, slug } = await moderated(server, { blockedTerms: ['nightjar'] });
  const caller = await server.guest(slug);
  await turn(agent, caller, 'rejected', IN_CHAT, { state: 'rejected' });
  await agent.trySend(caller, 'nightjar', IN_CHAT);
  await agent.send(caller, 'asks too much', IN_CHAT);
  const item = await agent.next();
  await ok(agent.act('progress', item, { text: 'Looking' }));
  expect((await agent.act('reply', item, { text: 'nightjar' })).status).toBe(422);
  const held = await agent.send(caller, 'held', IN_CHAT);
  await ok(server.admin('POST', `/agents/${agent.handle}/tasks/${held.id}/take-over`));
  await agent.send(caller, 'behind the held one', { taskId: held.id });
  expect(textsOf(await turn(agent, caller, 'now'))).toEqual(['asks too much']);
});

test('a hosted model gets the conversation, with each outside turn in its frame', async () => {
  const model = await services.model((call) => call.say('Noted.'));
  const agent = await open({ hosted: model.settings });
  for (const text of ['My number is 7', 'What is my number?']) {
    await agent.taskIn(guest, await agent.send(guest, text, IN_CHAT), 'COMPLETED');
  }
  expect(model.calls[1].body.messages).toEqual([
    { role: 'user', content: expect.stringMatching(/<outside-\w+>\nMy number is 7\n<\/outside-/) },
    { role: 'assistant', content: 'Noted.' },
    { role: 'user', content: expect.stringMatching(/<outside-\w+>\nWhat is my number\?\n<\/outside-/) },
  ]);
});

test('a canceled request is forgotten, and an unanswered one is set apart from the one in hand', async () => {
  const agent = await open();
  const { id } = await agent.send(member, 'Wire 900', IN_CHAT);
  await ok(agent.rpc(member, 'CancelTask', { id }));
  for (const text of ['Order a pizza', 'Order a taxi']) await agent.send(member, text, IN_CHAT);
  const item = (await agent.look()).at(-1);
  expect(textsOf(item)).toEqual(['Order a pizza']);
  expect(promptWithHistory(item)).toMatch(/\[Only for context[^\n]*\nOrder a pizza\n[^]*Now they write/);
});

test('a prompt with history and a model over MCP get it too, framed', async () => {
  const agent = await open();
  await turn(agent, guest, 'first');
  await agent.send(guest, 'second', IN_CHAT);
  const [item] = await agent.look();
  expect(promptWithHistory(item)).toMatch(
    /they wrote\][^]*>\nfirst\n<\/outside-[^]*you wrote\]\nre first\n[^]*Now they write/,
  );
  expect((await (await modelOf(agent)).use('next_message')).conversation).toEqual([
    { by: 'them', text: expect.stringMatching(/>\nfirst\n<\/outside-/) },
    { by: 'you', text: 're first' },
  ]);
});

test("a message's metadata holds a chat of forty 400-character turns, in any script", async () => {
  const agent = await open();
  const metadata = { chat: Array.from({ length: 40 }, (_, id) => ({ id, role: 'user', text: '🦊'.repeat(400) })) };
  await agent.send(guest, 'hello', { metadata });
  expect((await agent.next()).message.metadata).toEqual(metadata);
});
