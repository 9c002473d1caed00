import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { startServer } from '../test/support/server.js';
import { addressOf } from './connection.js';
import { bystander, milliseconds, printTable, residentMegabytes, startScript } from './measure.js';

const [FILES, MEBIBYTES] = [10, 100];
const WARM_UP_SENDS = 2000;

/** The most that the process has ever held, which no sampling could miss. */
const peakMegabytes = ({ child }) =>
  Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1]) / 1024;

async function rowsFor(name, embedded, seconds, cleanUp) {
  const server = await startServer({ embedded });
  cleanUp(() => server.close());
  const { token } = await server.member();
  const taker = await server.agent({ acceptedFileTypes: ['*/*'], maxFileBytes: MEBIBYTES * 2 ** 20 });
  const quiet = addressOf((await server.agent()).url, token);
  const mover = await startScript('file-mover.js', [taker.url, token, FILES, MEBIBYTES]);
  cleanUp(mover.stop);
  for (let sends = 0; sends < WARM_UP_SENDS; sends++) await quiet.send();
  const { ms: idleMs } = await bystander(quiet, delay(seconds * 1000));
  const idleMegabytes = residentMegabytes(server);
  // Starts the peak again from here.
  writeFileSync(`/proc/${server.child.pid}/clear_refs`, '5');

  const rows = [];
  for (const work of [`${FILES} in`, `${FILES} in and ${FILES} out`]) {
    const { flood: took, ms } = await bystander(quiet, milliseconds(mover.ask));
    rows.push([name, work, took / 1000, idleMegabytes, peakMegabytes(server) - idleMegabytes, idleMs, ms, ms / idleMs]);
  }
  await server.stop();
  return rows;
}

export async function files({ seconds }, cleanUp) {
  printTable(`Files of ${MEBIBYTES} MiB, all at once`, [
    [
      'Database',
      'Files',
      'Seconds',
      'Idle, MB',
      'Peak above idle, MB',
      "Another agent's send, idle, ms",
      'Meanwhile, ms',
      '× idle',
    ],
    ...(await rowsFor('PostgreSQL', false, seconds, cleanUp)),
    ...(await rowsFor('Embedded', true, seconds, cleanUp)),
  ]);
}
