import { createRemoteJWKSet, decodeProtectedHeader, jwtVerify } from 'jose';
import { ok, startReceiver, uniqueName, until, useSharedServer } from '../support/index.js';

const server = useSharedServer();

const rotate = (body) => ok(server.admin('POST', '/workspaces/main/signing-keys/rotate', body));
const issuer = async () => (await ok(server.admin('GET', '/workspaces/main'))).issuer;

test("a workspace's JWT passes another verifier, which needs no second fetch after a rotation", async () => {
  const receiver = await startReceiver((_request, response) => response.writeHead(401).end());
  const keys = createRemoteJWKSet(new URL(`${await issuer()}/jwks.json`), { cooldownDuration: 3_600_000 });
  const tokenAt = async (path) => {
    await server.agent({ remote: { url: receiver.url + path, identity: true } });
    const signed = () => receiver.requests.find((sent) => sent.path.startsWith(path) && sent.headers.authorization);
    const [, token] = (await until(signed, 'a signed request')).headers.authorization.split(' ');
    const { payload } = await jwtVerify(token, keys, { issuer: await issuer(), audience: receiver.url + path });
    expect([payload.sub, payload.exp - payload.iat]).toEqual(['workspace', 300]);
    return token;
  };
  try {
    const before = await tokenAt('/before');
    await rotate({});
    expect(decodeProtectedHeader(await tokenAt('/after')).kid).not.toBe(decodeProtectedHeader(before).kid);
    await keys.reload();
    await jwtVerify(before, keys);
  } finally {
    receiver.close();
  }
});

test('a paired workspace is answered before and after a revocation of its keys, as one caller', async () => {
  const [billing, member] = [await server.agent({}, await server.workspace()), await server.member()];
  const pairing = { guest: uniqueName('globex'), issuer: await issuer() };
  const { address } = await ok(server.admin('POST', `/agents/${billing.handle}/pair`, pairing));
  const remote = await server.agent({ remote: { url: address, identity: true } });
  const task = await remote.send(member);
  await billing.reply(await billing.next(), 'Which invoice?', { state: 'input-required' });
  await remote.taskIn(member, task, 'INPUT_REQUIRED');

  await rotate({ revoke: true });
  await remote.send(member, 'The last', { taskId: task.id });
  const followUp = await billing.next();
  expect(followUp).toMatchObject({ history: [{}, {}], from: { handle: pairing.guest, subject: 'workspace' } });
  await billing.reply(followUp);
  await remote.taskIn(member, task, 'COMPLETED');
});
