import { invocable, overRest } from '../invoke/support.js';
import { ok, uniqueName, until, useSharedServer } from '../support/index.js';

const server = useSharedServer();
const read = (path) => ok(server.admin('GET', path));

test('a refusal says which part of the rule was broken, and by which entry', async () => {
  const agent = await server.agent();
  const nobody = uniqueName('nobody');
  for (const [field, value, description] of [
    ['name', ' ', 'must not be empty'],
    ['name', 'x'.repeat(101), 'must have at most 100 characters, and has 101'],
    ['name', 'a\0', 'must not hold a null character or a broken one'],
    ['allowedHandles', [agent.handle, 'no_good'], expect.stringMatching(/^holds "no_good", which must be 2 to 40 /)],
    ['allowedHandles', ['x'.repeat(5000)], expect.stringMatching(/^holds "x{40}…", which/)],
    ['allowedHandles', [nobody], `holds "${nobody}", which is not the handle of any agent or guest`],
    ['allowedOrigins', Array(51).fill('*'), 'must have at most 50 entries, and has 51'],
    ['webhookUrl', 'example.com', 'must be an http or https URL, such as https://example.com/path'],
  ]) {
    const { body } = await server.admin('PATCH', `/agents/${agent.handle}`, { [field]: value });
    expect(body.error.details).toEqual([{ field, description }]);
  }
  const { body } = await server.admin('POST', '/workspaces/main/guests', { handle: agent.handle });
  expect(body.error.details).toEqual([{ field: 'handle', description: 'is in use already' }]);
});

test("operators see a key's name in the inbox, among refusals and beside what was blocked", async () => {
  const { slug, agent, key: makeKey, set } = await invocable(server);
  const key = await makeKey({ name: 'Shop' });
  await set({ moderation: { blockedTerms: ['nightjar'] } });
  await overRest(server, key, agent, 'a nightjar');
  const calling = overRest(server, key, agent);
  const item = await agent.next();
  await agent.act('reply', item, { text: 'a nightjar' });
  await calling;

  const named = { kind: 'key', name: 'Shop' };
  expect(item.from).toEqual({ kind: 'key' });
  expect((await read(`/agents/${agent.handle}/tasks`)).items).toMatchObject([{ from: named }]);
  expect((await read(`/workspaces/${slug}/blocked-messages`)).items).toMatchObject([{ to: named }, { from: named }]);
  const refusal = await until(async () => (await read(`/agents/${agent.handle}/refusals`)).items[0]);
  expect(refusal.from).toMatchObject(named);
});

test('the audit log is filtered by action and by name, past a stretch with no match', async () => {
  const slug = await server.workspace();
  const [operator, agent] = [await server.member('operator', slug), await server.agent({}, slug)];
  await ok(server.as(operator.token, 'PATCH', `/agents/${agent.handle}`, { name: 'New' }));
  await server.sql(
    `INSERT INTO audit_entries (workspace_id, actor, action, target, changes)
     SELECT id, '{"kind":"server","name":"Restante"}', 'guest.create', 'filler', '{}'
     FROM workspaces, generate_series(1, 2500) WHERE slug = $1`,
    [slug],
  );
  async function actions(filters) {
    const found = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await read(`/workspaces/${slug}/audit?${new URLSearchParams({ ...filters, cursor, limit: '1' })}`);
      found.push(...page.items.map(({ action }) => action));
      cursor = page.nextCursor;
    }
    return found;
  }
  expect(await actions({ action: 'Agent' })).toEqual(['agent.update', 'agent.create']);
  expect(await actions({ action: 'agent.create' })).toEqual(['agent.create']);
  expect(await actions({ q: ` @${agent.handle.toUpperCase()}` })).toEqual([
    'agent.update',
    'token.create',
    'agent.create',
  ]);
  expect(await actions({ action: 'agent', q: operator.email })).toEqual(['agent.update']);
  expect(await actions({ q: '%' })).toEqual([]);
});
