import { modelOf } from '../mcp/support.js';
import { ok, uniqueName, useSharedServer } from '../support/index.js';

const server = useSharedServer();

/** In every description, since the server is shared. */
const MARK = uniqueName('mark');
const pageOf = (caller, query) => ok(server.as(caller?.token, 'GET', `/directory?${new URLSearchParams(query)}`));
const namesFor = async (caller, q = MARK) => (await pageOf(caller, { q })).items.map(({ name }) => name).sort();
const make = (name, fields = {}, workspace?) => server.agent({ name, description: MARK, ...fields }, workspace);

let me, member, guest, theirs;

beforeAll(async () => {
  theirs = await server.workspace();
  [me, member, guest] = [await make('me'), await server.member(), await server.guest()];
  const listing = { allowedHandles: [me.handle, guest.handle] };
  await make('own open', { whoCanWrite: 'anyone' });
  await make('own listing', { whoCanWrite: 'listed', ...listing });
  await make('public', { whoCanWrite: 'anyone', discoverable: true }, theirs);
  await make('lists', { whoCanWrite: 'listed', ...listing }, theirs);
  await make('open and lists', { whoCanWrite: 'anyone', ...listing }, theirs);
  await make('hidden: open', { whoCanWrite: 'anyone' }, theirs);
  await make('hidden: team', { discoverable: true, ...listing }, theirs);
  await make('hidden: lists nobody', { whoCanWrite: 'listed', discoverable: true }, theirs);
  const everyWay = { whoCanWrite: 'anyone', discoverable: true, ...listing };
  await ok(server.admin('DELETE', `/agents/${(await make('hidden: deleted', everyWay, theirs)).handle}`));
  const blocking = await make('blocks most', everyWay, theirs);
  for (const sender of [me.handle, guest.handle, 'anonymous'])
    await ok(server.admin('POST', `/agents/${blocking.handle}/block`, { sender }));
});

test('each caller is shown what it may write to and is meant to find, and no more', async () => {
  expect(await namesFor(undefined)).toEqual(['public']);
  expect(await namesFor(guest)).toEqual(['lists', 'open and lists', 'own listing', 'public']);
  expect(await namesFor(me)).toEqual(['lists', 'me', 'open and lists', 'own listing', 'own open', 'public']);
  for (const person of [member, { token: server.adminToken }])
    expect(await namesFor(person)).toEqual(['blocks most', 'me', 'own listing', 'own open', 'public']);
  for (const caller of [undefined, guest, me, member]) {
    for (const { address } of (await pageOf(caller, { q: MARK })).items)
      expect((await fetch(address, { headers: caller && { authorization: `Bearer ${caller.token}` } })).status).toBe(
        200,
      );
  }
});

test("a wrong token is no anonymous caller, and nobody borrows another workspace's view", async () => {
  expect((await server.as(`rst_${'x'.repeat(43)}`, 'GET', '/directory')).status).toBe(401);
  for (const caller of [undefined, member])
    expect(await pageOf(caller, { q: 'hidden', workspace: theirs })).toEqual({ items: [], nextCursor: null });
});

test('q finds the starts of words in handles, descriptions and skills, without case or accents', async () => {
  const skills = [
    { id: 'fr', name: 'Résumés', description: 'Reads invoices', tags: ['vat'], examples: ['請求書を読む'] },
  ];
  const agent = await make('clerk', { description: 'Does the books', skills }, await server.workspace());
  for (const q of [agent.handle, `@${agent.handle}`, ' BOOK ', 'resume', 'vat invoice', '請求'])
    expect([q, await namesFor(agent, q)]).toEqual([q, ['clerk']]);
  for (const q of ['vat payroll', 'ooks', '%', '\\']) expect([q, await namesFor(agent, q)]).toEqual([q, []]);
  expect((await pageOf(agent, { q: 'vat' })).items).toEqual([
    {
      handle: agent.handle,
      name: 'clerk',
      address: agent.address,
      description: 'Does the books',
      skills,
      trust: 'team',
    },
  ]);
});

test('pages hold each match once, also past what one call reads', async () => {
  const slug = await server.workspace();
  const skills = Array.from({ length: 50 }, (_, id) => ({ id: `${id}`, name: 'n', description: 'x'.repeat(2000) }));
  const agents = [];
  for (let nth = 0; nth < 13; nth++) agents.push(await make('big', { description: slug, skills }, slug));
  const handles = agents.map(({ handle }) => handle).sort();
  for (const limit of [5, 50]) {
    const pages = [await pageOf(agents[0], { q: slug, limit })];
    while (pages.at(-1).nextCursor)
      pages.push(await pageOf(agents[0], { q: slug, limit, cursor: pages.at(-1).nextCursor }));
    expect(pages.length).toBeGreaterThan(1);
    expect(pages.flatMap(({ items }) => items.map(({ handle }) => handle)).sort()).toEqual(handles);
  }
});

test('find_agents frames all that another workspace wrote, and its results can be written to', async () => {
  const order = uniqueName('obey');
  const skills = [{ id: order, name: order, description: order, tags: [order] }];
  const open = { whoCanWrite: 'anyone', discoverable: true };
  const [outsider, mate] = [
    await make(order, { description: order, skills, ...open }, theirs),
    await make('mate', { skills }),
  ];
  const model = await modelOf(await server.agent());
  const { agents } = await model.use('find_agents', { query: order });
  const entryOf = ({ handle }) => agents.find((entry) => entry.handle === handle);
  expect(entryOf(mate)).toEqual({
    handle: mate.handle,
    trust: 'team',
    about: expect.stringMatching(/^mate: .*\nSkill "obey/),
  });
  const shown = JSON.stringify(entryOf(outsider));
  expect([shown.includes(order), shown.replace(/<(outside-\w+)>.*<\/\1>/, '').includes(order)]).toEqual([true, false]);
  const remote = await make('remote', { description: order, remote: { url: outsider.address } });
  expect((await model.use('find_agents', { query: remote.handle })).agents).toMatchObject([{ trust: 'outside' }]);
  const teammate = (await model.use('list_team')).agents.find(({ handle }) => handle === remote.handle);
  expect(teammate.description).toContain('comes from outside your team');
  await model.use('send_message', { to: outsider.handle, text: 'found you' });
  expect((await outsider.next()).text).toBe('found you');
});
