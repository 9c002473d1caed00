import { message, ok, rpc03, startReceiver, to03, until, useSharedServer } from '../support/index.js';

const server = useSharedServer();
let member;
beforeAll(async () => (member = await server.member()));

const sending = (agent, configuration, fields?, caller = member) =>
  agent.rpc(caller, 'SendMessage', { message: message('hello', fields), configuration });
const statusOf = async (calling) => (await ok(calling)).result.task.status;
const wordsOf = (status) => status.message?.parts[0].text;

/** It has polled, and so counts as listening. */
async function listening(fields?) {
  const agent = await server.agent(fields);
  await agent.lease();
  return agent;
}

async function busy() {
  const agent = await server.agent();
  await agent.send(member, 'earlier work');
  return [agent, await agent.next()];
}

async function expectKept(calling, who = 'The agent has') {
  const { task } = (await ok(calling)).result;
  expect(wordsOf(task.status)).toMatch(new RegExp(`^${who} not answered yet\\. .*kept, as task ${task.id}`));
  return task;
}

test.concurrent('a send that asks to wait gets the answer, in either version', async () => {
  const agent = await listening();
  const in10 = sending(agent, {});
  await agent.reply(await agent.next(), 'one');
  expect(await statusOf(in10)).toMatchObject({ state: 'TASK_STATE_COMPLETED', message: { parts: [{ text: 'one' }] } });

  const in03 = rpc03(agent.url, member, 'message/send', { message: to03(message()) });
  await agent.reply(await agent.next(), 'two');
  expect((await ok(in03)).result.artifacts[0].parts[0].text).toBe('two');
});

test.concurrent.each([undefined, { returnImmediately: true }])(
  'with the configuration %j, none waits',
  async (given) => {
    const [agent] = await busy();
    expect(await statusOf(sending(agent, given))).toEqual({
      state: 'TASK_STATE_SUBMITTED',
      timestamp: expect.any(String),
    });
  },
);

test.concurrent(
  'with the agent away, the caller is told that its message is kept, and that is not stored',
  async () => {
    const agent = await server.agent();
    const task = await expectKept(sending(agent, {}));
    expect((await agent.task(member, task)).status.message).toBeUndefined();
    const { result } = await ok(rpc03(agent.url, member, 'message/send', { message: to03(message()) }));
    expect(wordsOf(result.status)).toContain(`kept, as task ${result.id}`);
  },
);

test.concurrent(
  'a busy agent is waited for past the 10 s that one without a lease gets, with spaces meanwhile',
  async () => {
    const [[agent, earlier], idle] = [await busy(), await listening()];
    const patient = sending(agent, {});
    await until(async () => (await agent.look()).length === 2);
    for (let round = 0; round < 2; round++)
      await expectKept(sending(round === 0 ? idle : await listening({ answerWaitSeconds: 2 }), {}));

    await agent.reply(earlier);
    await agent.reply(await agent.next(), 'at last');
    expect(wordsOf(await statusOf(patient))).toBe('at last');
    const { text, headers } = await patient;
    expect([text, headers.get('content-type')]).toEqual([expect.stringMatching(/^ {3,}\{/), 'application/json']);
  },
);

test.concurrent('an agent with a webhook is waited for', async () => {
  const receiver = await startReceiver();
  try {
    const agent = await server.agent({ webhookUrl: receiver.url });
    const calling = sending(agent, {});
    await receiver.request(1);
    await agent.reply(await agent.next(), 'woken');
    expect(wordsOf(await statusOf(calling))).toBe('woken');
  } finally {
    receiver.close();
  }
});

test.concurrent('a push config, a pause and a fixed 0 each end the wait, though the agent is busy', async () => {
  const [agent] = await busy();
  await expectKept(sending(agent, { taskPushNotificationConfig: { url: 'http://127.0.0.1:9/' } }));
  const calling = sending(agent, {});
  await until(async () => (await agent.look()).length === 3);
  await agent.set({ paused: true });
  await expectKept(calling);
  await agent.set({ paused: false, answerWaitSeconds: 0 });
  await expectKept(sending(agent, {}));
});

test.concurrent('a takeover ends the wait, and says so in place of any progress', async () => {
  const [agent] = await busy();
  const calling = sending(agent, {});
  const item = await agent.next();
  await ok(agent.act('progress', item, { text: 'Thinking' }));
  await ok(server.admin('POST', `/agents/${agent.handle}/tasks/${item.taskId}/take-over`));
  await expectKept(calling, 'A person has taken over, and has');
  await expectKept(sending(agent, {}, { taskId: item.taskId }), 'A person has taken over, and has');
});

test.concurrent('a token that is revoked during the wait gets the ID and not the answer', async () => {
  const [agent, caller] = [await listening(), await server.member()];
  const calling = sending(agent, {}, {}, caller);
  const item = await agent.next();
  await ok(server.admin('DELETE', `/tokens/${caller.tokenId}`));
  await agent.reply(item, 'private');
  await expectKept(calling);
});

test.concurrent('a fixed wait that ends during the work does not pass progress off as the answer', async () => {
  const agent = await server.agent({ answerWaitSeconds: 3 });
  const waiting = sending(agent);
  await ok(agent.act('progress', await agent.next(), { text: 'Thinking' }));
  await expectKept(waiting);
});
