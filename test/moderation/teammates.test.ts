import { refusal, useSharedServer } from '../support/index.js';
import { moderated } from './support.js';

const server = useSharedServer();

test.each([
  ['a term', { blockedTerms: ['nightjar'] }, () => 'about nightjar'],
  ['a token', null, (teammate) => `use ${teammate.token}`],
])("a teammate cannot put %s into an anonymous caller's history", async (_, rules, textFor) => {
  const { agent, slug, blockedMessages } = await moderated(server, rules);
  const task = await agent.send(undefined, 'first');
  for (const teammate of [await server.agent({}, slug), await server.member('operator', slug)]) {
    const text = textFor(teammate);
    expect(refusal(await agent.trySend(teammate, text, { taskId: task.id }))).toEqual([200, -32000, 'OUTPUT_BLOCKED']);
    await agent.send(teammate, 'harmless', { taskId: task.id });
    const own = await agent.send(teammate, text);
    expect((await agent.send(teammate, text, { taskId: own.id })).history).toHaveLength(2);
  }
  const { history } = await agent.task(undefined, task);
  expect(history.map(({ parts }) => parts[0].text)).toEqual(['first', 'harmless', 'harmless']);
  expect(await blockedMessages()).toMatchObject(Array(2).fill({ direction: 'output', to: { kind: 'anonymous' } }));
});
