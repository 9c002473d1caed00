import { createRemoteJWKSet, jwtVerify } from 'jose';
import { runCli } from '../cli/support/programs.js';
import { failure, ok, startReceiver, uniqueName, until } from '../support/index.js';
import { startOidcProvider } from '../support/oidc.js';
import { echo, said, useRemotes } from './support.js';

const remotes = useRemotes();
const { server } = remotes;
const SECRET = 'made-up-secret';

/** A server that turns away whoever `admits` does not. */
function guarded(admits) {
  const guard = async (request, response) => !(await admits(request.headers)) && response.status(401).end();
  return remotes.sdkServer(echo, { guard });
}

const verified = (keysUrl, rules) => {
  const keys = createRemoteJWKSet(new URL(keysUrl));
  return ({ authorization = '' }) => jwtVerify(authorization.slice('Bearer '.length), keys, rules()).catch(() => false);
};

test('a wrong token shows at once, mail waits, and the right one sends it', async () => {
  const far = await guarded(({ authorization }) => authorization === `Bearer ${SECRET}`);
  const agent = await remotes.agentAt({ url: far.url, token: 'wrong' });
  expect((await remotes.status(agent)).failing).toMatchObject({
    fault: 'answerer',
    reason: 'HTTP_401',
    nextTryAt: expect.any(String),
  });
  const task = await agent.send(remotes.member, 'Hi');
  await until(async () => /in trouble/.test(said(await agent.task(remotes.member, task))));

  const saved = await agent.set({ remote: { url: far.url, token: ` "Bearer ${SECRET}"\r\n` } });
  expect([saved.remote, saved.description]).toEqual([
    { url: far.url, hasToken: true },
    'Runs where nobody can reach it.',
  ]);
  expect(said(await agent.taskIn(remotes.member, task, 'COMPLETED'))).toBe('Re: Hi');
  expect((await remotes.status(agent)).failing).toBeNull();
  const stored = await server.sql('SELECT remote FROM agents WHERE id = $1', [agent.id]);
  const audit = await ok(server.admin('GET', '/workspaces/main/audit'));
  expect(JSON.stringify(audit)).toContain('remote.token');
  expect(JSON.stringify([stored, audit, server.output])).not.toContain(SECRET);
});

test('a key goes in its header, is kept by a save, and is erased when the URL changes', async () => {
  const far = await guarded((headers) => headers['x-api-key'] === SECRET && !headers.authorization);
  const agent = await remotes.agentAt({ url: far.url, token: SECRET, header: 'X-API-Key' });
  await agent.set({ remote: agent.remote });
  expect(said(await remotes.ask(agent, 'Hi'))).toBe('Re: Hi');
  const other = await startReceiver();
  remotes.afterTest(other.close);
  expect((await agent.set({ remote: { ...agent.remote, url: other.url } })).remote.hasToken).toBe(false);
  // Its mail must not go out under no name, unless that is asked for.
  await remotes.failing(agent, 'NO_SECRET');
  expect(other.requests).toEqual([]);
  await agent.set({ remote: { url: other.url, token: null } });
  expect(JSON.stringify(await other.request(1))).not.toContain(SECRET);
});

test('an agent that is no longer remote no longer fails by its card', async () => {
  const agent = await remotes.agentAt((await guarded(() => false)).url);
  await remotes.failing(agent, 'HTTP_401');
  await agent.set({ remote: null });
  await until(async () => (await remotes.status(agent)).failing === null);
});

test('a credential does not follow a card to another origin', async () => {
  const far = await remotes.sdkServer();
  const card = { supportedInterfaces: [{ url: `${far.url}/rpc`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }] };
  const front = await startReceiver(({ method }, response) =>
    method === 'GET' ? response.end(JSON.stringify(card)) : response.writeHead(404).end(),
  );
  remotes.afterTest(front.close);
  expect(said(await remotes.ask(await remotes.agentAt({ url: front.url, token: SECRET }), 'Hi'))).toBe('Re: Hi');
  expect([front.requests[0].headers.authorization, far.authorizations]).toEqual([`Bearer ${SECRET}`, []]);
});

test('a credential does not follow a redirect to another origin, and the failure says so', async () => {
  const far = await guarded(({ authorization }) => authorization === `Bearer ${SECRET}`);
  const front = await startReceiver((_request, response) =>
    response.writeHead(308, { location: `${far.url}/.well-known/agent-card.json` }).end(),
  );
  remotes.afterTest(front.close);
  const { detail } = await remotes.failing(await remotes.agentAt({ url: front.url, token: SECRET }), 'HTTP_401');
  expect(detail).toContain(`a credential goes only to ${new URL(front.url).origin}`);
  expect(far.authorizations).toEqual([]);
});

test('a token from a real identity provider is used, shared, and replaced when it is refused', async () => {
  const oidc = await startOidcProvider({ scopes: ['billing'] });
  remotes.afterTest(oidc.close);
  const verify = verified(`${oidc.issuer}/jwks`, () => ({ issuer: oidc.issuer, audience: oidc.audience }));
  const revoked = [];
  const far = await guarded(
    async (headers) => !revoked.includes(headers.authorization) && (await verify(headers)).payload?.scope === 'billing',
  );
  const oauth = { tokenUrl: oidc.tokenUrl, ...oidc.machine, scope: 'billing' };
  const agent = await remotes.agentAt({ url: far.url, oauth: { ...oauth, clientSecret: 'wrong' } });
  expect((await remotes.failing(agent, 'NO_TOKEN')).detail).toMatch(/gave no token \(HTTP 401/);

  oidc.requests.length = 0;
  const { remote } = await agent.set({ remote: { url: far.url, oauth } });
  expect(remote.oauth).toEqual({ ...oauth, clientSecret: undefined, hasClientSecret: true });
  await Promise.all([remotes.ask(agent), remotes.ask(agent)]);
  expect(oidc.requests.filter((request) => request === 'POST /token')).toHaveLength(1);

  revoked.push(far.authorizations.at(-1));
  const task = await agent.send(remotes.member);
  await until(
    async () => (
      await remotes.retry(agent),
      (await agent.task(remotes.member, task)).status.state.endsWith('COMPLETED')
    ),
  );

  await agent.set({ remote: { url: far.url, oauth: { ...remote.oauth, tokenUrl: `${oidc.tokenUrl}2` } } });
  await remotes.failing(agent, 'NO_SECRET');
});

test("the workspace's identity is a JWT for that address alone", async () => {
  const { issuer } = await ok(server.admin('GET', '/workspaces/main'));
  const { jwks_uri: keysUrl } = await (await fetch(`${issuer}/.well-known/openid-configuration`)).json();
  const far = await guarded(verified(keysUrl, () => ({ issuer, subject: 'workspace', audience: far.url })));
  const agent = await remotes.agentAt({ url: `${far.url}/.well-known/agent-card.json`, identity: true });
  expect(said(await remotes.ask(agent, 'Hi'))).toBe('Re: Hi');
  const opened = await server.admin('PATCH', `/agents/${agent.handle}`, { whoCanWrite: 'anyone' });
  expect(opened.body.error.message).toMatch(/^whoCanWrite must be team/);
});

test('a link works as the URL, and its secret is never shown', async () => {
  const { far, guest } = await remotes.pair();
  const { url } = await ok(server.admin('POST', `/agents/${far.handle}/links`, { guest: guest.handle }));
  const agent = await remotes.agentAt(url);
  expect(agent.remote.url).toBe(`${far.address}~…/`);
  await agent.set({ remote: agent.remote });
  await agent.send(remotes.member, 'Hi');
  expect(await far.next()).toMatchObject({ text: 'Hi', from: { handle: guest.handle } });
  const rows = await server.sql('SELECT remote::text FROM agents UNION ALL SELECT url FROM remote_tasks');
  expect(JSON.stringify(rows)).not.toContain('rst_');
});

test.each([
  [{ remote: { url: 'partner.example' } }, 'remote.url'],
  [{ remote: { url: 'http://127.0.0.1:1/?api_key=1' } }, 'remote.url'],
  [{ remote: { url: 'http://127.0.0.1:1', token: 'a', identity: true } }, 'remote'],
  [{ remote: { url: 'http://127.0.0.1:1', token: 'a\nb' } }, 'remote.token'],
  [{ remote: { url: 'http://127.0.0.1:1', token: 'a', header: 'Host' } }, 'remote.header'],
  [{ remote: { url: 'http://127.0.0.1:1' }, hosted: { baseUrl: 'http://127.0.0.1:1', model: 'm' } }, 'remote'],
  [{ remote: { url: 'http://127.0.0.1:1', identity: true }, whoCanWrite: 'listed' }, 'whoCanWrite'],
])('%j is refused', async (fields, field) => {
  const answer = await server.admin('POST', '/workspaces/main/agents', { handle: uniqueName('agent'), ...fields });
  expect([...failure(answer), answer.body.error.message.split(' ')[0]]).toEqual([400, 'INVALID_REQUEST', field]);
});

describe('the outbound guard', () => {
  // The shared server may call 127.0.0.1 and no other loopback address.
  let inner;
  beforeEach(async () => {
    inner = await startReceiver(undefined, '127.0.0.2');
    remotes.afterTest(inner.close);
  });
  const redirecting = async (status) => {
    const front = await startReceiver((_request, response) =>
      response.writeHead(status, { location: inner.url }).end(),
    );
    remotes.afterTest(front.close);
    return front.url;
  };

  test.each([
    ['the card', async () => ({ url: inner.url })],
    ['a redirect', async () => ({ url: await redirecting(307) })],
    [
      'the token endpoint',
      async () => ({ url: await redirecting(404), oauth: { tokenUrl: inner.url, clientId: 'a', clientSecret: 'b' } }),
    ],
  ])('covers %s', async (_name, remote) => {
    const agent = await remotes.agentAt(await remote());
    expect((await remotes.status(agent)).failing.detail).toMatch(/127\.0\.0\.2\/32 to RESTANTE_OUTBOUND_ALLOW/);
    expect(inner.requests).toEqual([]);
  });

  test('covers the URL in a card', async () => {
    const front = await startReceiver(({ method }, response) =>
      method === 'GET' ? response.end(JSON.stringify({ url: inner.url })) : response.writeHead(404).end(),
    );
    remotes.afterTest(front.close);
    const agent = await remotes.agentAt(front.url);
    await agent.send(remotes.member);
    await remotes.failing(agent, 'HTTP_404');
    expect(inner.requests).toEqual([]);
  });
});

test('the command line makes one, says why it fails, mends it, and keeps it in a file', async () => {
  const far = await guarded(({ authorization }) => authorization === `Bearer ${SECRET}`);
  const slug = await server.workspace();
  const env = { RESTANTE_URL: server.url, RESTANTE_TOKEN: server.adminToken };
  const handle = uniqueName('acme');
  const created = await runCli(['agent', 'create', handle, '--workspace', slug, '--remote', far.url], { env });
  expect([created.code, created.stderr]).toEqual([0, expect.stringMatching(/its mail will wait.*HTTP 401/)]);
  const mended = await runCli(['agent', 'set', handle, '--remote-token-file', '-'], {
    env,
    input: `\uFEFF${SECRET}\r\n`,
  });
  expect([mended.code, mended.stderr]).toEqual([0, '']);
  const { stdout } = await runCli(['config', 'dump', '--workspace', slug], { env });
  expect(stdout).toContain(far.url);
  expect(stdout).not.toMatch(/made-up|nobody can reach/);
  expect((await runCli(['config', 'diff', '-', '--workspace', slug], { env, input: stdout })).code).toBe(0);
});
