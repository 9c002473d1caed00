import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect } from 'node:net';
import { findBlockedAddress, OutboundClient, parseAllowList, parseBypasses, parseProxy, proxyFor } from '#outbound';
import { makeCertificate } from '../../scripts/support/services.js';
import { useScratch } from '../operations/support.js';
import { describeOnPostgres, startReceiver, until } from '../support/index.js';

const scratch = useScratch();
let receiver, proxyUrl, asked;

/** It wants a password, and leads to this machine only. */
const proxy = createServer().on('connect', ({ url, headers }, near) => {
  asked.push(url);
  if (headers['proxy-authorization'] !== `Basic ${btoa('me:p@ss')}`) return near.end('HTTP/1.1 407 No\r\n\r\n');
  const far = connect(Number(url.split(':').at(-1)), '127.0.0.1', () => near.write('HTTP/1.1 200 OK\r\n\r\n'));
  for (const socket of [near, far]) socket.on('error', () => undefined);
  near.pipe(far).pipe(near);
});

beforeAll(async () => {
  receiver = await startReceiver();
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  proxyUrl = `me:p%40ss@127.0.0.1:${proxy.address().port}`;
});
beforeEach(() => (asked = []));
afterAll(() => [receiver, proxy].forEach((server) => server.close()));

async function fetchByName({ allow = '127.0.0.1', through = proxyUrl, noProxy = '' } = {}) {
  const proxies = { http: parseProxy(through), bypass: parseBypasses(noProxy) };
  const client = new OutboundClient(parseAllowList(allow), proxies);
  const result = await client.fetch(receiver.url.replace('127.0.0.1', 'localhost')).catch((error) => error);
  await client.close();
  return result;
}

test('the proxy is asked for the address that was checked, and its password goes no further', async () => {
  expect((await fetchByName()).status).toBe(200);
  const { host, port } = new URL(receiver.url);
  expect(asked).toEqual([host]);
  expect(receiver.requests.at(-1).headers.host).toBe(`localhost:${port}`);
  expect(receiver.requests.at(-1).headers).not.toHaveProperty('proxy-authorization');
});

test('a private address is refused before the proxy hears of it', async () => {
  expect(findBlockedAddress(await fetchByName({ allow: '' }))?.cidr).toBe('127.0.0.1/32');
  expect(asked).toEqual([]);
});

test("a proxy's refusal is told from the receiver's", async () => {
  expect((await fetchByName({ through: proxyUrl.replace('me', 'you') })).cause.code).toBe('PROXY_ANSWERED_407');
});

test.each(['localhost', '127.0.0.0/8'])('NO_PROXY=%s goes direct, and is guarded as ever', async (noProxy) => {
  expect((await fetchByName({ noProxy })).status).toBe(200);
  expect(findBlockedAddress(await fetchByName({ noProxy, allow: '' }))).toBeDefined();
  expect(asked).toEqual([]);
});

test.each([
  ['*', true],
  ['other.test, Example.COM', true],
  ['.example.com', true],
  ['*.example.com', true],
  ['api.example.com:443', true],
  ['[::1] 10.0.0.0/8', true],
  ['10.1.2.3:443', true],
  ['api.example.com:8443', false],
  ['ample.com', false],
  ['::1,10.2.0.0/16,<local>', false],
])('NO_PROXY=%s covers api.example.com at 10.1.2.3: %s', (noProxy, covered) => {
  const proxies = { https: parseProxy('proxy.test:3128'), bypass: parseBypasses(noProxy) };
  const target = { protocol: 'https:', hostname: 'api.example.com', port: '443', address: '10.1.2.3' };
  expect(proxyFor(proxies, target)?.href).toBe(covered ? undefined : 'http://proxy.test:3128/');
});

test.each([
  ['proxy.test:3128', '127.0.0.1', false],
  ['10.0.0.1:3128', '::1', false],
  ['proxy.test:3128', '10.1.2.3', true],
  ['localhost:3128', '127.0.0.1', true],
  ['[::1]:3128', '127.0.0.1', true],
])("loopback is never another machine's: the proxy %s is asked for %s: %s", (through, address, isAsked) => {
  const target = { protocol: 'http:', hostname: 'model.test', port: '11434', address };
  expect(proxyFor({ http: parseProxy(through) }, target) !== undefined).toBe(isAsked);
});

describeOnPostgres('a server with HTTPS_PROXY', () => {
  test('calls a webhook through it, and checks the certificate against the name', async () => {
    const { cert, key } = await makeCertificate(scratch.directory);
    const paths = [];
    const hook = createTlsServer({ cert: readFileSync(cert), key: readFileSync(key) }, (request, response) => {
      paths.push(request.url);
      response.end();
    });
    await once(hook.listen(0, '127.0.0.1'), 'listening');
    scratch.afterwards(() => hook.close());
    const { port } = hook.address();
    const env = { https_proxy: proxyUrl, NODE_EXTRA_CA_CERTS: cert, RESTANTE_OUTBOUND_ALLOW: '127.0.0.1/32' };
    const server = await scratch.server({ env });
    const member = await server.member();
    for (const host of ['localhost', '127.0.0.1'])
      await (await server.agent({ webhookUrl: `https://${host}:${port}/${host}` })).send(member);

    const attempts = () => server.sql('SELECT detail FROM delivery_attempts ORDER BY detail');
    await until(async () => (await attempts()).length >= 2);
    const [failed] = await attempts();
    expect([paths, failed.detail]).toEqual([['/localhost'], expect.stringContaining('ALTNAME_INVALID')]);
    expect(asked.slice(0, 2)).toEqual([`127.0.0.1:${port}`, `127.0.0.1:${port}`]);
  });
});
