import { Restante } from '#client';
import { readRetryAfter } from '#protocol';
import { startReceiver } from '../support/receiver.js';

test.each([
  ['120', 120],
  [' 1.2 ', 2],
  ['Sat, 31 Jan 2026 12:02:00 GMT', 120],
  ['Saturday, 31-Jan-26 12:02:00 GMT', 120],
  ['Sat Jan 31 12:02:00 2026', 120],
  ['Sat, 31 Jan 2026 11:00:00 GMT', undefined],
  ['0', undefined],
  ['-5', undefined],
  ['soon', undefined],
  [null, undefined],
])('Retry-After: %j asks for %j seconds', (header, seconds) => {
  expect(readRetryAfter(header, Date.parse('2026-01-31T12:00:00Z'))).toBe(seconds);
});

test.each([
  ['OVERLOADED', 'application/json', '{"error": {"code": "OVERLOADED"}}'],
  ['UNEXPECTED_RESPONSE', 'text/html', '<h1>Down for maintenance</h1>'],
])("the client's error %s has the date as seconds", async (code, type, body) => {
  const headers = { 'content-type': type, 'retry-after': new Date(Date.now() + 3_600_000).toUTCString() };
  const proxy = await startReceiver((_request, response) => response.writeHead(503, headers).end(body));
  const call = new Restante({ url: proxy.url, token: 'made-up' }).manage.me().finally(() => proxy.close());
  await expect(call).rejects.toMatchObject({ code, retryAfterSeconds: expect.closeTo(3600, -2) });
});
