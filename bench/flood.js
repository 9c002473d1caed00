import { setTimeout as delay } from 'node:timers/promises';
import { startServer } from '../test/support/server.js';
import { addressOf } from './connection.js';
import { bystander, printTable, residentMegabytes, untilIndexed } from './measure.js';
import { CONNECTIONS, load, SEND } from './wrk.js';

const OVERLOAD_CONNECTIONS = 3000;

export async function flood({ seconds }, cleanUp) {
  const server = await startServer();
  cleanUp(() => server.close());
  const { token } = await server.member();
  const quiet = addressOf((await server.agent()).url, token);
  const accepting = { url: (await server.agent()).url, token };
  const floods = [
    ['Accepted', accepting, SEND],
    [
      'Over the limit',
      { url: (await server.agent({ whoCanWrite: 'anyone', hourlyLimit: 0 })).url },
      { ...SEND, expected: 'HOURLY_LIMIT' },
    ],
    ['Not allowed', { url: accepting.url }, { ...SEND, expected: 'CALLER_NOT_ALLOWED' }],
  ];
  await bystander(quiet, load(accepting, SEND, { seconds }));
  await untilIndexed(server);
  const { ms: idle } = await bystander(quiet, delay(seconds * 1000));

  const rows = [['Flood', 'Load', 'Calls a second', 'Shed', "Another agent's median, ms", '× idle']];
  const run = async (name, pace, target, work, options) => {
    await untilIndexed(server);
    const { flood: result, ms } = await bystander(quiet, load(target, work, { seconds, ...options }));
    rows.push([name, pace, result.perSecond, result.shed, ms, ms / idle]);
    return result.perSecond;
  };
  for (const [name, target, work] of floods) {
    const capacity = await run(name, 'all that the machine can carry', target, work, {});
    await run(name, 'paced to about half', target, work, { pauseMs: Math.round((2000 * CONNECTIONS) / capacity) });
  }
  await run('Accepted', `${OVERLOAD_CONNECTIONS} connections`, accepting, SEND, {
    connections: OVERLOAD_CONNECTIONS,
    mayShed: true,
  });
  printTable(
    `A flood at one agent (idle median ${idle.toFixed(2)} ms; ${residentMegabytes(server).toFixed(0)} MB at the end)`,
    rows,
  );
}
