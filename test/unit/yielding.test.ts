import { setImmediate } from 'node:timers/promises';
import { Yielding } from '../../dist/apps/api/src/http/yielding.js';

/** How many pieces ran in each turn of the event loop, and in which order. */
async function turnsOf(count) {
  const [yielding, ran, turns] = [new Yielding(), [], []];
  for (let n = 0; n < count; n++) yielding.add(() => ran.push(n));
  while (ran.length < count) {
    const before = ran.length;
    await setImmediate();
    turns.push(ran.length - before);
  }
  return { ran, turns };
}

test('a few pieces run one in each turn, in order', async () => {
  expect(await turnsOf(4)).toEqual({ ran: [0, 1, 2, 3], turns: [1, 1, 1, 1] });
});

test('of a large backlog, each turn takes a share', async () => {
  const { turns } = await turnsOf(3200);
  expect([turns[0], turns.at(-1)]).toEqual([100, 1]);
  expect(turns.length).toBeLessThan(200);
});
