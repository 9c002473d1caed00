// Sends ten large files to an agent at once and reads ten others back, from a process of its own.
import { createHash, randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { request } from 'undici';
import { addressOf } from './connection.js';

const [url, token, count, mebibytes] = process.argv.slice(2);
const block = randomBytes(2 ** 20);
const blocks = Array(Number(mebibytes)).fill(block);
const digest = blocks.reduce((hash) => hash.update(block), createHash('sha256')).digest('hex');
const address = addressOf(url, token);

async function send() {
  const headers = { authorization: `Bearer ${token}`, 'content-length': String(blocks.length * block.length) };
  const { body } = await request(`${url}/files?filename=large.bin`, {
    method: 'POST',
    headers,
    body: Readable.from(blocks),
  });
  const { part, error } = await body.json();
  if (error) throw new Error(error.message);
  const message = { messageId: crypto.randomUUID(), role: 'ROLE_USER', parts: [part] };
  return (await address.call('SendMessage', { message })).task.history[0].parts[0].url;
}

async function read(fileUrl) {
  const hash = createHash('sha256');
  for await (const piece of (await request(fileUrl)).body) hash.update(piece);
  if (hash.digest('hex') !== digest) throw new Error('A file came back changed.');
}

// Those that went in last time come out, while as many go in.
let stored = [];
process.on('message', async () => {
  const sending = Promise.all(Array.from({ length: Number(count) }, send));
  [stored] = await Promise.all([sending, ...stored.map(read)]);
  process.send('moved');
});
process.once('disconnect', () => process.exit());
process.send('ready');
