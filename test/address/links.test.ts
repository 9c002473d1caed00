import { Restante } from '#client';
import { sendStreaming } from '../streaming/support.js';
import {
  call,
  failure,
  ok,
  officialClient,
  refusal,
  sendRequest,
  TestAgent,
  until,
  useSharedServer,
} from '../support/index.js';

const server = useSharedServer();

const at = (url) => Object.defineProperty(new TestAgent(server, {}), 'url', { value: url });
const tryLink = (agent, guest, token = server.adminToken) =>
  server.as(token, 'POST', `/agents/${agent.handle}/links`, { guest: guest.handle });

async function linked(fields = {}) {
  const guest = await server.guest();
  const agent = await server.agent({ whoCanWrite: 'listed', allowedHandles: [guest.handle], ...fields });
  const link = await ok(tryLink(agent, guest));
  return { guest, agent, link, secret: /rst_[\w-]{43}/.exec(link.url)[0] };
}

test('a client with no token writes as the guest, by a card that names the link and asks for nothing', async () => {
  const { guest, agent, link } = await linked();
  expect(link).toMatchObject({ url: expect.stringMatching(/\/$/), mayWrite: true });
  const card = await call('GET', link.url);
  expect(card.headers.get('cache-control')).toMatch(/^private/);
  expect(new Set([card.body.url, ...card.body.supportedInterfaces.map(({ url }) => url)])).toEqual(new Set([link.url]));
  expect(card.text).not.toMatch(/security/i);

  const { id } = await (await officialClient(link.url.slice(0, -1))).sendMessage(sendRequest());
  expect(await agent.next()).toMatchObject({
    taskId: id,
    trust: 'outside',
    from: { kind: 'guest', handle: guest.handle },
  });
  expect((await agent.task(guest, { id })).id).toBe(id);
  expect((await call('GET', `${link.url}tasks/${id}?A2A-Version=1.0`)).body.id).toBe(id);
});

test('its secret holds at no other agent and in no other place, and no other token makes a link', async () => {
  const { guest, agent, link, secret } = await linked();
  const other = await server.agent({ whoCanWrite: 'anyone' });
  const tries = [
    at(link.url.replace(agent.handle, other.handle)).trySend(),
    at(link.url.replace(agent.handle, 'nobody-here')).trySend(),
    other.trySend({ token: secret }),
    ...[guest.token, other.token, server.adminToken, ''].map((token) => at(link.url.replace(secret, token)).trySend()),
  ];
  for (const answer of await Promise.all(tries)) expect(refusal(answer)).toEqual([401, -32000, 'INVALID_TOKEN']);
  expect(failure(await server.as(secret, 'GET', '/me'))).toEqual([401, 'INVALID_TOKEN']);

  await ok(server.admin('DELETE', `/agents/${agent.handle}`));
  await server.agent({ handle: agent.handle, whoCanWrite: 'anyone' });
  expect((await at(link.url).trySend()).status).toBe(401);
  expect((await ok(server.admin('GET', `/guests/${guest.handle}/tokens`))).items).toHaveLength(1);
});

test('it is listed, audited and revoked as a token, and never shown, stored or logged', async () => {
  const { guest, agent, link, secret } = await linked();
  const stream = await sendStreaming(at(link.url));
  const paths = [`/agents/${agent.handle}/links`, `/guests/${guest.handle}/tokens`, '/workspaces/main/audit'];
  const [links, tokens, audit] = await Promise.all(paths.map((path) => ok(server.admin('GET', path))));
  expect(links.items).toMatchObject([{ id: link.id, guest: guest.handle, lastUsedAt: expect.any(String) }]);
  expect(tokens.items.find(({ id }) => id === link.id).agent).toBe(agent.handle);
  expect(audit.items[0]).toMatchObject({ action: 'token.create', changes: { linkTo: { to: agent.handle } } });

  await ok(server.admin('DELETE', `/tokens/${link.id}`));
  expect((await stream.story()).at(-1)).toBe('error INVALID_TOKEN');
  expect((await call('GET', link.url)).status).toBe(401);
  const stored = await server.sql('SELECT * FROM tokens');
  expect(JSON.stringify([links, tokens, audit, stored, server.output])).not.toContain(secret);
});

test('the token check keeps a link out of an answer', async () => {
  const { agent, link } = await linked({ whoCanWrite: 'anyone' });
  await agent.send(undefined);
  expect(failure(await agent.act('reply', await agent.next(), { text: `Use ${link.url}` }))).toEqual([
    422,
    'OUTPUT_BLOCKED',
  ]);
});

test("an operator makes links for the workspace's own guests only", async () => {
  const [agent, operator] = [await server.agent(), await server.member('operator')];
  const stranger = await server.guest(await server.workspace());
  expect(failure(await tryLink(agent, stranger, operator.token))).toEqual([404, 'NOT_FOUND']);
  expect(failure(await tryLink(agent, stranger))).toEqual([400, 'INVALID_REQUEST']);
  expect(failure(await tryLink(agent, await server.agent()))).toEqual([404, 'NOT_FOUND']);
});

test('a known caller that is refused at the card shows under Refusals, and gets through once listed', async () => {
  const [agent, byToken, byLink] = [await server.agent(), await server.guest(), await server.guest()];
  const link = await ok(tryLink(agent, byLink));
  const cards = () => Promise.all([call('GET', agent.url), call('GET', agent.url, byToken), call('GET', link.url)]);
  expect([link.mayWrite, ...(await cards()).map(({ status }) => status)]).toEqual([false, 401, 404, 403]);

  const refused = async () => (await ok(server.admin('GET', `/agents/${agent.handle}/refusals`))).items;
  await until(async () => (await refused()).length >= 2);
  const handles = [byToken.handle, byLink.handle];
  expect((await refused()).map(({ from, reason }) => `${from.handle} ${reason}`).sort()).toEqual(
    handles.map((handle) => `${handle} CALLER_NOT_ALLOWED`).sort(),
  );
  await agent.set({ whoCanWrite: 'listed', allowedHandles: handles });
  expect((await cards()).map(({ status }) => status)).toEqual([401, 200, 200]);
});

test("the client library's error names a revoked link without its secret", async () => {
  const { agent, link, secret } = await linked();
  await ok(server.admin('DELETE', `/tokens/${link.id}`));
  const { message } = await new Restante({ token: null }).send(link.url, 'hello').catch((error) => error);
  expect(message).toContain(`${agent.handle}~…`);
  expect(message).not.toContain(secret);
});
