import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Browser } from '../accounts/browser.js';
import { call, useServer } from '../support/index.js';

const server = useServer({ env: { RESTANTE_PUBLIC_URL: 'https://example.com/mail' } });
const get = (path) => call('GET', server.url + path);

test('serves every page under the public prefix, with a strict policy and a fresh nonce', async () => {
  expect((await get('/')).headers.get('location')).toBe('/mail/console/');
  const nonces = new Set();
  for (const path of ['/console', '/console/', '/console/agents/some/inbox']) {
    const { status, text, headers } = await get(path);
    const policy = headers.get('content-security-policy');
    expect([status, text]).toEqual([200, expect.stringContaining('<base href="/mail/console/">')]);
    expect(policy.split(';')).toEqual(
      expect.arrayContaining(["default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"]),
    );
    expect(policy).not.toContain('unsafe');
    nonces.add(/'nonce-(.+?)'/.exec(policy)[1]);
  }
  expect(nonces.size).toBe(3);
});

test('serves the assets for good, and no other file', async () => {
  const [script] = /assets\/[\w-]+\.js/.exec((await get('/console')).text);
  expect((await get(`/console/${script}`)).headers.get('cache-control')).toContain('immutable');
  for (const name of ['missing.js', '..%2Findex.html']) {
    const { status, headers } = await get(`/console/assets/${name}`);
    expect([status, headers.get('cache-control')]).toEqual([404, 'no-store']);
  }
});

test('ties the cookie to HTTPS and to the prefix', async () => {
  const { headers } = await new Browser(server).useLink((await server.invited()).inviteUrl);
  expect(headers.get('set-cookie').split('; ')).toEqual(expect.arrayContaining(['Secure', 'Path=/mail/api/v1']));
});

test("the console's API types match the OpenAPI document", async () => {
  await expect(promisify(execFile)(process.execPath, ['scripts/api-types.js', '--check'])).resolves.toMatchObject({
    stderr: '',
  });
});
