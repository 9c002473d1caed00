import { chunk } from '../streaming/support.js';
import { ok, useServer } from '../support/index.js';
import { ANSWER_HELD, MESSAGE_HELD, operating, statusOf, TAKEN_OVER } from './support.js';

const server = useServer();

test('all that waits for a person survives a crash', async () => {
  const [agent, caller] = [await server.agent({ approveAnswers: 'all' }), await server.member()];
  const [answered, asked, takenOver] = [await agent.send(caller), await agent.send(caller), await agent.send(caller)];
  const [toAnswer, toAsk] = await agent.lease({ max: 2 });
  await ok(agent.act('progress', toAnswer, chunk('A draft')));
  await agent.reply(toAnswer, 'Yes.');
  await ok(agent.act('ask-person', toAsk, { text: 'May I?' }));
  await operating(agent, takenOver).act('take-over');
  await operating(agent, takenOver).act('reply', { text: 'Which?', state: 'input-required' });
  await agent.set({ approveMessages: 'all' });
  const held = await agent.send(caller, 'held');

  await server.crashAndRestart();
  await agent.send(caller, 'This one', { taskId: takenOver.id });
  const tasks = await Promise.all([held, answered, takenOver].map((task) => agent.task(caller, task)));
  expect([tasks.map(statusOf), await agent.look()]).toEqual([[MESSAGE_HELD, ANSWER_HELD, TAKEN_OVER], []]);

  await operating(agent, answered).act('approve');
  expect((await agent.task(caller, answered)).artifacts).toMatchObject([
    { parts: [{ text: 'A draft' }] },
    { parts: [{ text: 'Yes.' }] },
  ]);
  await operating(agent, asked).act('hand-back', { approved: false });
  await operating(agent, held).act('approve');
  expect(await agent.lease({ max: 5 })).toMatchObject([
    { taskId: asked.id, attempt: 1, person: { approved: false } },
    { text: 'held', attempt: 1 },
  ]);
});
