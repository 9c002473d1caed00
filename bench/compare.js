import { setTimeout as delay } from 'node:timers/promises';
import { until } from '../test/support/until.js';
import { addressOf, connectTo } from './connection.js';
import { startContenders } from './contenders.js';
import { median, milliseconds, printTable, untilIndexed } from './measure.js';
import { CONNECTIONS, GET, load, SEND, SEND_03, TRIP, TRIP_03, WARM_UP_SECONDS } from './wrk.js';

const LATENCY_SAMPLES = 500;

/** Requests under way when wrk stops are stored but not counted, so there may be one more row for each connection. */
async function storingRate(contender, target, work, seconds) {
  const before = await contender.stored();
  const { right, perSecond } = await load(contender[target], work, { seconds });
  let added = -1;
  await until(async () => added === (added = (await delay(200).then(contender.stored)) - before), 'the writes to end');
  if (added < right || added > right + CONNECTIONS)
    throw new Error(`${contender.name} answered ${right} and stored ${added}.`);
  if (contender.server) await untilIndexed(contender.server);
  return perSecond;
}

/** The median rate of each contender, which take turns within each round. */
async function race(contenders, { rounds, seconds }, rate) {
  const rates = contenders.map(() => []);
  for (const contender of contenders) await rate(contender, WARM_UP_SECONDS);
  for (let round = 0; round < rounds; round++) {
    for (const [index, contender] of contenders.entries()) rates[index].push(await rate(contender, seconds));
  }
  return rates.map(median);
}

async function rates(contenders, options) {
  const works = {
    'SendMessage accepted': (one, seconds) => storingRate(one, 'inbox', SEND, seconds),
    GetTask: async (one, seconds) => (await load(one.inbox, GET, { seconds, idFile: one.idFile })).perSecond,
    'Whole trips': (one, seconds) => storingRate(one, 'answerer', TRIP, seconds),
    'Whole trips, asked by an agent': (one, seconds) => storingRate(one, 'fromAgent', TRIP, seconds),
  };
  const ratios = ['× PostgreSQL peer', '× in-memory peer', 'Embedded × PostgreSQL peer'];
  const rows = [['Work', ...contenders.map(({ name }) => name), ...ratios]];
  for (const [name, rate] of Object.entries(works)) {
    const [ours, embedded, stored, inMemory] = await race(contenders, options, rate);
    rows.push([name, ours, embedded, stored, inMemory, ours / stored, ours / inMemory, embedded / stored]);
  }
  const method = `medians of ${options.rounds} rounds of ${options.seconds} s`;
  printTable(`Calls a second at ${CONNECTIONS} connections, ${method}`, rows);
}

async function versions(ours, options) {
  const rows = [['Work', '1.0', '0.3', 'Cost of 0.3 × 1.0']];
  for (const [name, target, ...works] of [
    ['SendMessage accepted', 'inbox', SEND, SEND_03],
    ['Whole trips', 'answerer', TRIP, TRIP_03],
  ]) {
    const [in10, in03] = await race(works, options, (work, seconds) => storingRate(ours, target, work, seconds));
    rows.push([name, in10, in03, in10 / in03]);
  }
  printTable('Calls a second in each version of A2A, taking turns', rows);
}

async function loneTrips(contenders) {
  const rows = [['Asked by', ...contenders.map(({ name }) => name)]];
  for (const [name, target] of Object.entries({ 'A member': 'answerer', 'An agent': 'fromAgent' })) {
    const asks = contenders.map((one) => addressOf(one[target].url, one[target].token).ask);
    const samples = contenders.map(() => []);
    for (let n = 0; n < LATENCY_SAMPLES; n++) {
      for (const [index, ask] of asks.entries()) samples[index].push(await milliseconds(ask));
    }
    rows.push([name, ...samples.map(median)]);
  }
  printTable(`A lone trip: the median of ${LATENCY_SAMPLES}, in ms`, rows);
}

async function wakeUp({ server, inbox: { token } }) {
  const [alone, listening] = [await server.agent(), await server.agent()];
  const [lone, watched] = [addressOf(alone.url, token), addressOf(listening.url, token)];
  const post = connectTo(server.url);
  const samples = { send: [], lease: [] };
  for (let n = 0; n < LATENCY_SAMPLES; n++) {
    const polling = post('/api/v1/inbox/lease', listening.token, { waitSeconds: 50 });
    // Both are timed from an idle server, with the poll already waiting.
    await delay(10);
    samples.send.push(await milliseconds(lone.send));
    await delay(10);
    let sending;
    samples.lease.push(await milliseconds(() => ((sending = watched.send()), polling)));
    if ((await polling).items[0].taskId !== (await sending).id) throw new Error('The poll got another message.');
  }
  const [send, lease] = [median(samples.send), median(samples.lease)];
  printTable('From a send to a waiting lease, when idle', [
    ['A lone SendMessage, ms', 'Send to lease, ms', 'Ratio'],
    [send, lease, lease / send],
  ]);
}

export async function compare(options, cleanUp) {
  const contenders = await startContenders(options.scratch, cleanUp);
  await rates(contenders, options);
  await versions(contenders[0], options);
  await loneTrips(contenders);
  await wakeUp(contenders[0]);
}
