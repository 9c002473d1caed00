import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { call, officialClient, ok, sendRequest, TestServer } from '../support/index.js';

const server = new TestServer();
let publicUrl;

// Strips its prefix and names another host, as a reverse proxy does.
const proxy = createServer((incoming, response) => {
  const headers = { ...incoming.headers, host: 'internal.example', 'x-forwarded-host': 'other.example' };
  const onward = request(
    server.url + incoming.url.replace('/post/office', ''),
    { method: incoming.method, headers },
    (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
  );
  incoming.pipe(onward);
});

beforeAll(async () => {
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  publicUrl = `http://127.0.0.1:${proxy.address().port}/post/office`;
  await (await server.prepare({ env: { RESTANTE_PUBLIC_URL: `${publicUrl}/` } })).start();
});
afterAll(async () => {
  proxy.close().closeAllConnections();
  await server.close();
});

test("behind a proxy and under a prefix, the card's URLs are the public ones", async () => {
  const agent = await server.agent({ whoCanWrite: 'anyone' });
  expect(agent.address).toBe(`${publicUrl}/a/${agent.handle}`);
  const { body: card } = await call('GET', agent.cardUrl);
  expect(new Set(card.supportedInterfaces.map((entry) => entry.url))).toEqual(new Set([agent.address]));
  const task = await (await officialClient(agent.address)).sendMessage(sendRequest('through the proxy'));
  expect(await agent.next()).toMatchObject({ taskId: task.id, text: 'through the proxy' });
  expect((await agent.server.member()).inviteUrl.startsWith(`${publicUrl}/`)).toBe(true);
});

test('a card shows the profile and the security scheme, and is cached as privately as its agent', async () => {
  const skills = [{ id: 'sums', name: 'Sums', description: 'Adds numbers.', tags: ['math'] }];
  const agent = await server.agent({ name: 'Adder', description: 'Adds.', skills });
  const fetchCard = (headers?) =>
    call('GET', agent.cardUrl, { token: agent.token, headers: { 'cache-control': 'max-age=0', ...headers } });
  const first = await fetchCard();
  expect(first.body).toMatchObject({
    name: 'Adder',
    description: 'Adds.',
    skills,
    securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: 'Bearer' } } },
    securityRequirements: [{ schemes: { bearer: {} } }],
  });
  expect(first.headers.get('cache-control')).toMatch(/^private/);
  const known = { 'if-none-match': first.headers.get('etag') };
  expect((await fetchCard(known)).status).toBe(304);

  await agent.set({ whoCanWrite: 'anyone' });
  const opened = await fetchCard(known);
  expect([opened.status, opened.headers.get('cache-control')]).toEqual([200, expect.stringMatching(/^public/)]);
});

describe("a card's skills are as A2A asks", () => {
  const skill = (id, fields?) => ({ id, name: 'Sums', description: 'Adds numbers.', ...fields });
  /** As the address and invoke show them, which must agree. */
  async function shownBy(agent) {
    const urls = [agent.cardUrl, `${server.url}/a2a/agents/${agent.handle}/agent-card.json`];
    const [atAddress, atInvoke] = await Promise.all(urls.map((url) => ok(call('GET', url, { token: agent.token }))));
    expect(atInvoke.skills).toEqual(atAddress.skills);
    return atAddress.skills;
  }

  test('there is at least one, and each has a tag', async () => {
    const agent = await server.agent({ name: 'Adder', description: 'Adds.', skills: [], invocable: true });
    expect(await shownBy(agent)).toEqual([{ id: agent.handle, name: 'Adder', description: 'Adds.', tags: ['inbox'] }]);
    await agent.set({ skills: [skill('sums'), skill('totals', { tags: [] })] });
    expect((await shownBy(agent)).map(({ tags }) => tags)).toEqual([['sums'], ['totals']]);
  });

  test('two with one ID are refused, and told apart if they were stored so', async () => {
    const agent = await server.agent({ invocable: true });
    const refused = await server.admin('PATCH', `/agents/${agent.handle}`, {
      skills: [skill('sums'), skill(' sums ')],
    });
    expect([refused.status, refused.body.error.details]).toMatchObject([400, [{ field: 'skills[1].id' }]]);

    const stored = ['sums', 'sums', 'sums-2', 'sums'].map((id) => skill(id, { tags: [] }));
    await server.sql('UPDATE agents SET skills = $2 WHERE id = $1', [agent.id, JSON.stringify(stored)]);
    await agent.set({ name: 'Still editable' });
    expect((await shownBy(agent)).map(({ id }) => id)).toEqual(['sums', 'sums-3', 'sums-2', 'sums-4']);
  });
});
