import { failure, ok, useSharedServer } from '../support/index.js';
import { deskOf, sendDoomed } from './support.js';

const server = useSharedServer();

async function team() {
  const slug = await server.workspace();
  const attention = (query = '') => server.admin('GET', `/workspaces/${slug}/attention${query}`);
  return { slug, attention, member: await server.member('member', slug) };
}

test('it lists each reason over all agents, oldest first, and forgets what is dealt with', async () => {
  const { slug, attention, member } = await team();
  const guarded = await server.agent({ approveMessages: 'all', approveAnswers: 'all' }, slug);
  const plain = await server.agent({ maxAttempts: 1 }, slug);
  const [first, second] = [deskOf(guarded), deskOf(plain)];

  const message = await guarded.send(member, 'Let me in');
  const failed = await sendDoomed(plain, member, 'Doomed');
  const answered = await guarded.send(member, 'Answer me');
  await ok(first.call('POST', `/tasks/${answered.id}/approve`));
  await guarded.reply(await guarded.next());
  const asked = await plain.send(member, 'Refund?');
  await ok(plain.act('ask-person', await plain.next(), { text: 'May I?' }));
  const [taken, replied] = [await plain.send(member, 'Take me'), await plain.send(member, 'Ask me')];
  for (const { id } of [taken, replied]) await ok(second.call('POST', `/tasks/${id}/take-over`));
  await ok(second.call('POST', `/tasks/${replied.id}/reply`, { text: 'Which?', state: 'input-required' }));
  await plain.send(member, 'That one', { taskId: replied.id });
  await plain.send(member, 'Just waiting');
  await sendDoomed(await server.agent({ maxAttempts: 1 }), await server.member(), 'Of another workspace');

  const { items, count, counts } = await ok(attention());
  expect(items.map(({ agent, taskId, reason, preview }) => [agent, taskId, reason, preview])).toEqual([
    [guarded.handle, message.id, 'approve-message', 'Let me in'],
    [plain.handle, failed.id, 'failed', 'Doomed'],
    [guarded.handle, answered.id, 'approve-answer', 'Answer me'],
    [plain.handle, asked.id, 'question', 'Refund?'],
    [plain.handle, taken.id, 'taken-over', 'Take me'],
    [plain.handle, replied.id, 'reply', 'That one'],
  ]);
  expect(items[1]).toMatchObject({ itemId: failed.itemId, trust: 'team', from: { email: member.email } });
  expect([count, counts.length]).toEqual([6, 6]);

  const paged = [];
  for (let cursor = ''; cursor !== null;) {
    const page = await ok(attention(`?limit=2&cursor=${cursor}`));
    paged.push(...page.items);
    cursor = page.nextCursor;
  }
  expect(paged).toEqual(items);
  expect(await ok(attention(`?agent=@${plain.handle}&reason=failed,approve-message`))).toMatchObject({
    items: [items[1]],
    count: 6,
  });

  await ok(guarded.rpc(member, 'CancelTask', { id: message.id }));
  await ok(second.call('DELETE', `/dead-items/${failed.itemId}`));
  expect((await ok(attention())).items).toEqual(items.slice(2));
  await ok(first.call('DELETE', ''));
  expect((await ok(attention())).count).toBe(3);
});

test('a mistyped query is refused, and not answered as if nothing waited', async () => {
  const { attention } = await team();
  expect(failure(await attention('?reason=aprove'))).toEqual([400, 'INVALID_REQUEST']);
  expect(failure(await attention('?cursor=nonsense'))).toEqual([400, 'INVALID_REQUEST']);
  expect(failure(await attention('?agent=nobody-has-this'))).toEqual([404, 'NOT_FOUND']);
});
