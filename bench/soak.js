import { startServer } from '../test/support/server.js';
import { holdOpen } from './idle.js';
import { printTable, residentMegabytes, startAgent } from './measure.js';
import { load, TRIP } from './wrk.js';

/** Steady whole trips beside 5,000 idle polls and streams, with the memory read each minute. */
export async function soak({ minutes }, cleanUp) {
  const server = await startServer();
  cleanUp(() => server.close());
  const [agent, { token }] = [await server.agent(), await server.member()];
  const held = await holdOpen(server);
  cleanUp(held.close);
  await startAgent(server, agent, cleanUp);
  const rows = [['Minute', 'Trips a second', 'MB']];
  for (let minute = 1; minute <= minutes; minute++) {
    const { perSecond } = await load({ url: agent.url, token }, TRIP, { seconds: 60, pauseMs: 100 });
    rows.push([minute, perSecond, residentMegabytes(server)]);
  }
  held.check();
  printTable('Soak', rows);
}
