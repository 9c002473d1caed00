import { request } from 'node:http';
import { call, failure, message, ok, refusal, useSharedServer } from '../support/index.js';
import { to03 } from '../support/ways.js';

const server = useSharedServer();
const SITE = 'https://app.example.com';
const FOREIGN = [403, -32000, 'ORIGIN_NOT_ALLOWED'];

const open = (fields?) => server.agent({ whoCanWrite: 'anyone', ...fields });
const sendFrom = (agent, origin) => agent.rpc(undefined, 'SendMessage', { message: message() }, { origin });
const granted = ({ headers }) => headers.get('access-control-allow-origin');

test("another site's page reaches no route of an address, and cannot tell which agents exist", async () => {
  const agent = await open();
  const { url } = await ok(
    server.admin('POST', `/agents/${agent.handle}/links`, { guest: (await server.guest()).handle }),
  );
  for (const origin of [SITE, 'null', server.url.replace(/\d+$/, '1'), '']) {
    expect(refusal(await sendFrom(agent, origin))).toEqual(FOREIGN);
  }
  const headers = { origin: SITE, 'content-type': 'text/plain' };
  const rest = await call('POST', `${agent.url}/message:send?A2A-Version=1.0`, {
    headers,
    body: { message: message() },
  });
  const cards = await Promise.all(
    [agent.url, url, `${server.url}/a/nobody-here`].map((each) => call('GET', each, { headers })),
  );
  for (const answer of [rest, ...cards, await call('OPTIONS', agent.url, { headers })]) {
    expect([answer.status, granted(answer)]).toEqual([403, null]);
  }
  expect(new Set(cards.map(({ text }) => text)).size).toBe(1);
  expect(await agent.look()).toEqual([]);
});

test("a page's plain-text POST, which needs no preflight, writes by no way in", async () => {
  const agent = await open({ invocable: true });
  const guest = await server.guest();
  const link = await ok(server.admin('POST', `/agents/${agent.handle}/links`, { guest: guest.handle }));
  const rpc = (method, sent) => ({ jsonrpc: '2.0', id: 1, method, params: { message: sent } });
  const post = (url, body, origin?) =>
    call('POST', url, { headers: { 'content-type': 'text/plain;charset=UTF-8', ...(origin && { origin }) }, body });
  const addresses = [agent.url, link.url.slice(0, -1), `${server.url}/A/%40${agent.handle.toUpperCase()}`];
  const sends = addresses.flatMap((url) => [
    [`${url}?A2A-Version=1.0`, rpc('SendMessage', message())],
    [`${url}/message:send?A2A-Version=1.0`, { message: message() }],
    [`${url}/`, rpc('message/send', to03(message()))],
  ]);
  const streams = addresses.flatMap((url) => [
    [`${url}?A2A-Version=1.0`, rpc('SendStreamingMessage', message())],
    [`${url}/message:stream?A2A-Version=1.0`, { message: message() }],
    [url, rpc('message/stream', to03(message()))],
  ]);
  // These take a credential only in a header, which such a POST cannot have.
  const others = [
    [`${server.url}/a2a/v1/agents/${agent.handle}?A2A-Version=1.0`, rpc('SendMessage', message())],
    [`${server.url}/v1/agents/${agent.handle}/complete`, { prompt: 'hello' }],
    [`${server.url}/api/v1/agents/${agent.handle}/call`, rpc('SendMessage', message())],
    [`${server.url}/mcp`, { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'send_message' } }],
  ];

  for (const origin of [SITE, 'null']) {
    for (const [url, body] of [...sends, ...streams]) {
      expect([url, (await post(url, body, origin)).text]).toEqual([url, expect.stringContaining('ORIGIN_NOT_ALLOWED')]);
    }
    for (const [url, body] of others) expect([url, (await post(url, body, origin)).status]).toEqual([url, 401]);
  }
  expect(await agent.look()).toEqual([]);

  for (const [url, body] of sends) await ok(post(url, body));
  expect(await agent.look()).toHaveLength(sends.length);
});

test("the server's origin is its public URL's, whatever Host says", async () => {
  const agent = await open();
  await ok(sendFrom(agent, server.url));
  const headers = { host: 'rebound.example', origin: 'http://rebound.example' };
  const response = await new Promise((resolve) => request(agent.url, { headers }, resolve).end());
  expect(response.resume().statusCode).toBe(403);
});

test('a listed site gets CORS, for refusals too, and no other does', async () => {
  const agent = await open({ allowedOrigins: [' HTTPS://App.Example.com:443/ '] });
  expect(agent.allowedOrigins).toEqual([SITE]);
  const asking = {
    origin: SITE,
    'access-control-request-method': 'POST',
    'access-control-request-headers': 'authorization',
  };
  const preflight = await call('OPTIONS', `${agent.url}/`, { headers: asking });
  expect([preflight.status, granted(preflight), preflight.headers.get('access-control-allow-headers')]).toEqual([
    204,
    SITE,
    'authorization',
  ]);
  expect(preflight.headers.get('access-control-allow-credentials')).toBeNull();

  const headers = { origin: SITE };
  const answers = [
    await sendFrom(agent, SITE),
    await call('GET', agent.url, { headers }),
    await call('POST', agent.url, { headers, body: '{' }),
    await call('GET', agent.url, { headers, token: 'wrong' }),
  ];
  expect(answers.map((answer) => [answer.status, granted(answer)])).toEqual(
    [200, 200, 200, 401].map((status) => [status, SITE]),
  );
  for (const origin of ['http://app.example.com', `${SITE}.evil.example`, 'null']) {
    expect(refusal(await sendFrom(agent, origin))).toEqual(FOREIGN);
  }
  await agent.set({ allowedOrigins: '*' });
  await ok(sendFrom(agent, 'https://any.example'));
});

test.each(['app.example.com', `${SITE}/chat`, 'https://*.example.com', 'null', 'https://me@example.com', 'file:///'])(
  '%s is no origin',
  async (origin) => {
    const answer = await server.admin('POST', '/workspaces/main/agents', { handle: 'never', allowedOrigins: [origin] });
    expect([...failure(answer), answer.body.error.details[0].field]).toEqual([
      400,
      'INVALID_REQUEST',
      'allowedOrigins',
    ]);
  },
);
