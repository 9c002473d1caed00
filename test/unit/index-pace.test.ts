import { EventEmitter } from 'node:events';
import { jest } from '@jest/globals';
import { IndexPace } from '../../dist/apps/api/src/desk/search/indexing/index-pace.js';

afterEach(() => jest.restoreAllMocks());

test.each([
  ['goes straight on while the server is quiet', 'more', 1, 0],
  ['rests for 19 times its work while messages come', 'more', 5, 950],
  ["rests as long after meeting another process's write", 'contended', 0, 950],
  ['looks again a second after it has caught up', 'caught-up', 0, 1000],
])('the indexer %s', async (_, end, messages, restMs) => {
  let now = 1000;
  jest.spyOn(performance, 'now').mockImplementation(() => now);
  const activity = new EventEmitter();
  const pace = new IndexPace(activity);
  const starts = [];
  const step = async () => {
    starts.push(now);
    for (let n = 0; n < messages; n++) activity.emit('accepted');
    now += 50;
    return end;
  };

  expect(await pace.take(step)).toBe(restMs === 0);
  for (; starts.length < 2; now += 10) await pace.take(step);
  expect(starts).toEqual([1000, 1050 + restMs]);
});
