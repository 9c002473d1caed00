import { invocable, overRest } from '../invoke/support.js';
import { moderated } from '../moderation/support.js';
import { failure, ok, startReceiver, until, useSharedServer } from '../support/index.js';

const server = useSharedServer();
let member;
beforeAll(async () => (member = await server.member()));

const deadItems = async (agent) => (await ok(server.admin('GET', `/agents/${agent.handle}/dead-items`))).items;
const textsOf = (messages) => messages.map(({ parts }) => parts[0].text);

/** Uses up the one attempt of the agent's next item, and sends that again. */
async function failAndResend(agent, meanwhile = () => undefined) {
  await ok(agent.act('release', await agent.next()));
  await meanwhile();
  const [dead] = await deadItems(agent);
  return server.admin('POST', `/agents/${agent.handle}/dead-items/${dead.id}/resend`);
}

test('a follow-up is sent again with its history and what waited behind it, and the old task names the new', async () => {
  const agent = await server.agent({ maxAttempts: 1 });
  const old = await agent.send(member, 'Paint it \0');
  await agent.reply(await agent.next(), 'Which colour?', { state: 'input-required' });
  for (const text of ['Blue', 'And quickly']) await agent.send(member, text, { taskId: old.id });

  const first = await ok(failAndResend(agent));
  const { taskId } = await ok(failAndResend(agent));
  expect((await agent.task(member, old)).metadata).toEqual({ resentAs: first.taskId });
  expect((await ok(server.admin('GET', `/agents/${agent.handle}/tasks/${first.taskId}`))).resentAs).toBe(taskId);

  const item = await agent.next();
  expect([item.text, textsOf(item.history), item.conversation]).toEqual(['Blue', ['Paint it \0', 'Which colour?'], []]);
  await agent.reply(item, 'Blue it is');
  await agent.reply(await agent.next(), 'Done');
  const thread = ['Paint it \0', 'Which colour?', 'Blue', 'And quickly', 'Blue it is', 'Done'];
  expect(textsOf((await agent.taskIn(member, { id: taskId }, 'COMPLETED')).history)).toEqual(thread);
  expect(
    (await ok(server.admin('GET', `/agents/${agent.handle}/tasks/${taskId}`))).events.map(({ text }) => text),
  ).toEqual(thread);
});

test("a resend neither needs nor uses the team's limit", async () => {
  const agent = await server.agent({ maxAttempts: 1, teamHourlyLimit: 1 });
  await agent.send(member);
  await ok(failAndResend(agent));
  await agent.set({ teamHourlyLimit: 2 });
  await agent.send(member);
});

test.each([['nightjar'], ['harmless', 'nightjar']])("a resend of %j passes today's moderation", async (...texts) => {
  const { agent, setRules } = await moderated(server, null, { maxAttempts: 1 });
  const { id: taskId } = await agent.send(undefined, texts[0]);
  for (const text of texts.slice(1)) await agent.send(undefined, text, { taskId });
  expect(failure(await failAndResend(agent, () => setRules({ blockedTerms: ['nightjar'] })))).toEqual([
    422,
    'INPUT_BLOCKED',
  ]);
  expect(await agent.look()).toEqual([]);

  await setRules({ blockedTerms: ['something else'] });
  await ok(server.admin('POST', `/agents/${agent.handle}/dead-items/${(await deadItems(agent))[0].id}/resend`));
  expect([(await agent.look()).map(({ text }) => text), await deadItems(agent)]).toEqual([texts, []]);
});

test('an invoke is not sent again, since nobody would get its answer', async () => {
  const team = await invocable(server, { maxAttempts: 1 });
  const calling = overRest(server, await team.key(), team.agent);
  expect(failure(await failAndResend(team.agent))).toEqual([409, 'INVOKE_OVER']);
  expect((await calling).status).toBe(502);
});

describe('a webhook', () => {
  let receiver;
  beforeEach(async () => (receiver = await startReceiver()));
  afterEach(() => receiver.close());

  test('that waits between attempts is retried with the failures', async () => {
    const workspace = await server.workspace();
    receiver.answer = (_request, response) => response.writeHead(500, { 'retry-after': '3600' }).end();
    const agent = await server.agent({ webhookUrl: receiver.url, whoCanWrite: 'anyone' }, workspace);
    await agent.send(undefined);
    const path = `/workspaces/${workspace}/deliveries`;
    await until(async () => (await ok(server.admin('GET', path))).items[0].attempts.length > 0);
    const retrySince = (offset) => ok(server.admin('POST', `${path}/retry`, { since: new Date(Date.now() + offset) }));
    expect([await retrySince(600_000), await retrySince(-600_000)]).toEqual([{ retried: 0 }, { retried: 1 }]);
    await receiver.request(2);
  });

  test('that a 410 switched off shows on its agent until one is set again', async () => {
    receiver.answer = (_request, response) => response.writeHead(410).end();
    const agent = await server.agent({ webhookUrl: receiver.url });
    await agent.send(member);
    const gone = await until(async () => (await ok(server.admin('GET', `/agents/${agent.handle}`))).goneWebhook);
    expect(gone).toEqual({ url: receiver.url, at: expect.any(String) });
    expect((await agent.set({ webhookUrl: null })).goneWebhook).toBeUndefined();
  });
});
