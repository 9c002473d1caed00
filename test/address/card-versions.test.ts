import { call, until, useSharedServer } from '../support/index.js';

const server = useSharedServer();
const PLACES = ['', '/', '/.well-known/agent-card.json', '/.well-known/agent.json'];
const V1 = { 'a2a-version': '1.0' };

test('a card is the same in each of its places, and has the fields of 0.3 unless 1.0 is asked for', async () => {
  const agent = await server.agent({ whoCanWrite: 'anyone' });
  const [both, ...others] = await Promise.all(PLACES.map((place) => call('GET', agent.url + place)));
  for (const other of others) expect(other.text).toBe(both.text);
  expect(both.headers.get('vary')).toContain('A2A-Version');
  expect(both.body).toMatchObject({
    protocolVersion: '0.3.0',
    url: agent.address,
    preferredTransport: 'JSONRPC',
    security: [{ bearer: [] }, {}],
    securitySchemes: { bearer: { type: 'http', scheme: 'Bearer', httpAuthSecurityScheme: { scheme: 'Bearer' } } },
  });

  const current = await call('GET', agent.url, { headers: V1 });
  expect(Object.keys(both.body).filter((field) => !(field in current.body))).toEqual([
    'protocolVersion',
    'url',
    'preferredTransport',
    'security',
  ]);
  expect(current.text).not.toMatch(/"0\.3|"type"/);
  expect(current.headers.get('etag')).not.toBe(both.headers.get('etag'));
});

test("without a token, a closed agent's card and an unknown one's are the same challenge", async () => {
  const agent = await server.agent();
  const urls = PLACES.flatMap((place) => [agent.url + place, `${server.url}/a/nobody-here${place}`]);
  const answers = await Promise.all(urls.map((url) => call('GET', url)));
  const seen = new Set(
    answers.map(({ status, headers, text }) => `${status} ${headers.get('www-authenticate')} ${text}`),
  );
  expect([...seen]).toEqual([expect.stringMatching(/^401 Bearer .*MISSING_TOKEN/)]);
});

test('Last-Modified never hides a change, however quick', async () => {
  const agent = await server.agent({ whoCanWrite: 'anyone' });
  const fetchCard = (headers?) => call('GET', agent.url, { headers: { 'cache-control': 'max-age=0', ...headers } });
  const since = { 'if-modified-since': await until(async () => (await fetchCard()).headers.get('last-modified')) };
  expect((await fetchCard(since)).status).toBe(304);
  await agent.set({ name: 'Renamed' });
  expect((await fetchCard(since)).body.name).toBe('Renamed');
  await until(async () => (await fetchCard()).headers.get('last-modified'));
  expect((await fetchCard(since)).status).toBe(200);
});
