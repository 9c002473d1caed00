import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { envelope } from './connection.js';

export const CONNECTIONS = 32;
export const WARM_UP_SECONDS = 12;
const SCRIPT = fileURLToPath(new URL('load.lua', import.meta.url));

const message = { messageId: '{id}', role: 'ROLE_USER', parts: [{ text: 'ping' }] };
export const SEND = {
  body: envelope('SendMessage', { message, configuration: { returnImmediately: true } }),
  expected: '"state":"TASK_STATE_SUBMITTED"',
};
// With the empty configuration that the official SDKs send.
export const TRIP = {
  body: envelope('SendMessage', { message, configuration: {} }),
  expected: '"state":"TASK_STATE_COMPLETED"',
};
const message03 = { kind: 'message', messageId: '{id}', role: 'user', parts: [{ kind: 'text', text: 'ping' }] };
const in03 = (blocking, state) => ({
  body: envelope('message/send', { message: message03, configuration: { blocking } }),
  expected: `"state":"${state}"`,
  version: '0.3',
});
export const [SEND_03, TRIP_03] = [in03(false, 'submitted'), in03(true, 'completed')];
export const GET = { body: envelope('GetTask', { id: '{id}' }), expected: '"parts":[{"text":"ping"}]' };

/** Runs wrk for a fixed time. One wrong answer fails the benchmark, and so does a shed one unless `mayShed`. */
export async function load({ url, token }, work, { seconds, connections = CONNECTIONS, pauseMs = 0, idFile, mayShed }) {
  const headers = [
    'Content-Type: application/json',
    `A2A-Version: ${work.version ?? '1.0'}`,
    ...(token ? [`Authorization: Bearer ${token}`] : []),
  ];
  const { stdout } = await promisify(execFile)('wrk', [
    ...['-t1', `-c${connections}`, `-d${seconds}s`, '--timeout', '30s', '-s', SCRIPT],
    ...headers.flatMap((header) => ['-H', header]),
    ...[
      url,
      '--',
      JSON.stringify(work.body),
      `${randomUUID()}-`,
      work.expected,
      String(pauseMs),
      ...(idFile ? [idFile] : []),
    ],
  ]);
  const [, counts, sample] = /^RESULT ((?:\d+ ){5})(.*)/ms.exec(stdout);
  const [microseconds, right, shed, wrong, p99] = counts.split(' ').map(Number);
  if (wrong > 0 || right === 0 || (shed > 0 && !mayShed)) {
    throw new Error(`${url} gave ${right} right, ${shed} shed and ${wrong} wrong or no answers. ${sample}`);
  }
  return { right, shed, perSecond: right / (microseconds / 1e6), p99Ms: p99 / 1000 };
}
