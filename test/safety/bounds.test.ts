import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { gzipSync } from 'node:zlib';
import { call, ok, startReceiver, tally, times, until, useServer } from '../support/index.js';
import { rowCounts } from './support.js';

const MiB = 2 ** 20;
// With a heap this small, a server that kept what it refuses, or what slow readers have yet to take, would die here.
const server = useServer({
  env: { NODE_OPTIONS: '--max-old-space-size=320', RESTANTE_OUTBOUND_ALLOW: '127.0.0.1/32' },
});

/** A raw connection to the server that has sent the start of a request. */
function begin(start) {
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
  const peer = { socket, heard: '', closed: new Promise((resolve) => socket.once('close', resolve)) };
  socket.on('error', () => undefined).on('data', (bytes) => (peer.heard += bytes));
  socket.write(start);
  return peer;
}

const post = (header) => begin(`POST /a/nobody HTTP/1.1\r\nHost: test\r\n${header}\r\n\r\n`);
const statusOf = (peer) => Number(peer.heard.split(' ')[1]);
const isServing = async () => expect((await call('GET', `${server.url}/readyz`)).status).toBe(200);

test('refused traffic and wrong tokens add no rows, and few lines to the log', async () => {
  const [closed, full, paused] = [
    await server.agent(),
    await server.agent({ whoCanWrite: 'anyone', hourlyLimit: 0 }),
    await server.agent({ whoCanWrite: 'anyone', paused: true }),
  ];
  const junk = () => randomBytes(32).toString('base64url');
  const text = 'x'.repeat(30_000);
  const refused = [
    () => closed.trySend(undefined, text),
    () => full.trySend(undefined, text),
    () => paused.trySend(undefined, text),
    () => closed.trySend({ token: `rst_${junk()}` }, text),
    () => server.as(`rst_${junk()}`, 'POST', '/inbox/lease', {}),
    () => call('POST', `${server.url}/a/x${randomBytes(8).toString('hex')}`, { body: {} }),
    () => call('POST', `${server.url}/a2a/v1`, { body: {}, headers: { 'x-api-key': `rst_${junk()}` } }),
    () => call('POST', `${server.url}/${junk()}`, { body: '{' }),
  ];
  const [rowsBefore, logBefore] = [await rowCounts(server), server.output.length];
  const started = Date.now();

  const statuses = await times(16, async () => {
    const seen = [];
    for (let round = 0; round < 6; round++) for (const send of refused) seen.push((await send()).status);
    return seen;
  });
  expect(Object.keys(tally(statuses.flat()))).toEqual(['400', '401', '403', '404', '429', '503']);
  const grown = Object.entries(await rowCounts(server)).filter(([table, rows]) => rows - rowsBefore[table] > 10);
  expect(grown).toEqual([]);
  expect(server.output.slice(logBefore).split('\n').length).toBeLessThan(20 * ((Date.now() - started) / 1000 + 2));
});

test('a body that is too large is refused before it ends', async () => {
  const declared = post(`Content-Length: ${1000 * MiB}`);
  const endless = post('Transfer-Encoding: chunked');
  endless.socket.write(`${(2 * MiB).toString(16)}\r\n${' '.repeat(2 * MiB)}\r\n`);
  await until(() => declared.heard && endless.heard);
  expect([declared, endless].map(statusOf)).toEqual([413, 413]);
  for (const { socket } of [declared, endless]) socket.destroy();

  const bomb = { body: gzipSync(Buffer.alloc(200 * MiB, ' ')), headers: { 'content-encoding': 'gzip' } };
  expect((await call('POST', `${server.url}/a/nobody`, bomb)).status).toBe(413);
});

test('unfinished bodies share a budget, and the oldest make way for a caller who finishes', async () => {
  const [agent, member] = [await server.agent(), await server.member()];
  const almostAll = Buffer.alloc(MiB - 1, ' ');
  const peers = [];
  for (let count = 0; count < 200; count++) {
    peers.push(post(`Content-Length: ${MiB}`));
    if (!peers.at(-1).socket.write(almostAll)) await once(peers.at(-1).socket, 'drain');
  }
  await until(() => peers.filter((peer) => statusOf(peer) === 503 && peer.socket.destroyed).length >= 200 - 128);
  await ok(agent.trySend(member, 'x'.repeat(30_000)));
  expect(peers.at(-1).heard).toBe('');
  for (const { socket } of peers) socket.destroy();
});

test('a body sent one byte at a time is charged for its pieces', async () => {
  const peer = post('Transfer-Encoding: chunked');
  peer.socket.write('1\r\n \r\n'.repeat(600_000));
  await peer.closed;
  await isServing();
  expect(statusOf(peer)).not.toBe(408);
});

const getTask = (agent, id) => `GET /a/${agent.handle}/tasks/${id}?A2A-Version=1.0 HTTP/1.1\r\nHost: test\r\n\r\n`;

test('many readers of one large task are served in turn, and those who take nothing make way', async () => {
  const agent = await server.agent({ whoCanWrite: 'anyone' });
  const task = await agent.send(undefined);
  const item = await agent.next();
  for (let count = 0; count < 7; count++)
    await ok(agent.act('progress', item, { artifact: { parts: [{ text: 'x'.repeat(MiB - 1000) }] } }));

  const peers = Array.from({ length: 50 }, () => begin(getTask(agent, task.id)));
  await Promise.all(peers.map(({ socket }) => once(socket, 'data').then(() => socket.pause())));
  expect((await agent.task(undefined, task)).artifacts).toHaveLength(7);
  for (const { socket } of peers) socket.resume();
  await until(() => peers.every(({ socket, heard }) => socket.destroyed || heard.length > 7 * (MiB - 1000)));
  expect(peers.filter(({ socket }) => socket.destroyed).length).toBeGreaterThanOrEqual(50 - 36);
  for (const { socket } of peers) socket.destroy();
});

test('pipelined requests are answered in turn, and cannot pile up behind one that waits', async () => {
  const agent = await server.agent({ whoCanWrite: 'anyone' });
  const { id } = await agent.send(undefined);
  const refusedBody = 'POST /api/v1/workspaces HTTP/1.1\r\nHost: test\r\nContent-Length: 1\r\n\r\n{';
  const few = begin((getTask(agent, id) + refusedBody).repeat(10));
  const statuses = () => few.heard.match(/(?<=HTTP\/1.1 )\d+/g) ?? [];
  await until(() => statuses().length === 20);
  expect(statuses().join(' ')).toBe(Array(10).fill('200 400').join(' '));
  few.socket.destroy();
  await begin(getTask(agent, `${id}:subscribe`).repeat(1000)).closed;
  await isServing();
});

// Both wait for the server's own clocks, so they wait together.
test.concurrent('slow headers, a slow body and an endless one all lose their connection', async () => {
  const peers = [
    begin('POST /a/nobody HTTP/1.1\r\nX-Slow: '),
    post('Content-Length: 100000'),
    post(`Content-Length: ${1000 * MiB}`),
  ];
  const drip = setInterval(() => peers.forEach(({ socket }) => socket.writable && socket.write('x')), 200);
  await Promise.all(peers.map((peer) => peer.closed)).finally(() => clearInterval(drip));
  expect(peers.map(statusOf)).toEqual([408, 408, 413]);
});

test.concurrent("a receiver that hangs does not keep the slots that other agents' webhooks need", async () => {
  const [hanging, healthy] = [await startReceiver(() => undefined), await startReceiver()];
  const [stuck, other] = [
    await server.agent({ webhookUrl: hanging.url }),
    await server.agent({ webhookUrl: healthy.url }),
  ];
  const member = await server.member();
  await times(10, async () => {
    for (let count = 0; count < 30; count++) await stuck.send(member);
  });
  await other.send(member);
  await healthy.request(1);
  // The first hundred went out before it was known to hang. In turn, all three hundred would have come first.
  expect(hanging.requests.length).toBeLessThan(150);
  for (const receiver of [hanging, healthy]) receiver.close();
});
