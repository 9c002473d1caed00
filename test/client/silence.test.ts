import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { request } from '../../dist/libs/client/src/request.js';
import { startReceiver } from '../support/index.js';

let receiver;
afterEach(() => receiver.close());

async function callServerThat(answers) {
  receiver = await startReceiver((_request, response) => answers(response));
  return request(receiver.url, { method: 'GET', headers: {}, silenceSeconds: 0.5 });
}

test('a server that never answers ends the call', async () => {
  await expect(callServerThat(() => undefined)).rejects.toThrow('timed out');
});

test("a reader's own pause ends no download, and a server's silence after it does", async () => {
  const response = await callServerThat((answer) => answer.write('begun'));
  await once(response, 'timeout');
  expect(String(response.read())).toBe('begun');
  await expect(text(response)).rejects.toThrow();
});
