import { invocable } from '../invoke/support.js';
import { failure, ok, times, useSharedServer } from '../support/index.js';

const server = useSharedServer();
const read = (path) => ok(server.admin('GET', path));
const STALE = [409, 'CHANGED_MEANWHILE'];

test('of several people who save the same list at once, one wins and the others are told', async () => {
  const { slug, agent, key } = await invocable(server);
  const guests = await times(4, () => server.guest(slug));
  const lists = [
    [`/workspaces/${slug}`, 'moderation', (entry) => ({ blockedTerms: [entry], blockedPatterns: [] })],
    [`/agents/${agent.handle}`, 'allowedHandles', (entry) => [entry]],
    [(await key()).path, 'agents', (entry) => [entry]],
  ];
  for (const [path, field, listOf] of lists) {
    const expected = { [field]: (await read(path))[field] };
    const answers = await Promise.all(
      guests.map(({ handle }) => server.admin('PATCH', path, { [field]: listOf(handle), expected })),
    );
    expect(answers.map(failure).sort()).toEqual([[200, undefined], STALE, STALE, STALE]);
    const winner = guests[answers.findIndex(({ status }) => status === 200)];
    expect((await read(path))[field]).toEqual(listOf(winner.handle));
  }
});

test('a stale save changes nothing, and only the fields that it names can make it stale', async () => {
  const agent = await server.agent({ name: 'First' });
  const patch = (body) => server.admin('PATCH', `/agents/${agent.handle}`, body);
  await agent.set({ name: 'Second', paused: true });

  const stale = await patch({ name: 'Mine', hourlyLimit: 1, expected: { name: 'First', hourlyLimit: 100 } });
  expect([...failure(stale), stale.body.error.details.map(({ field }) => field)]).toEqual([...STALE, ['name']]);
  expect(await read(`/agents/${agent.handle}`)).toMatchObject({ name: 'Second', hourlyLimit: 100 });

  await ok(patch({ taskTtlSeconds: 600, expected: { taskTtlSeconds: null } }));
  // Somebody else has done the same, so nothing is undone.
  await ok(patch({ paused: true, expected: { paused: false } }));
  expect(failure(await patch({ name: 'Mine', expected: { nmae: 'Second' } }))).toEqual([400, 'INVALID_REQUEST']);
});
