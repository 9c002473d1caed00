import { decide } from '../../dist/apps/api/src/alerts/watching/decide.js';

const [MINUTE, HOUR] = [60, 3600];
const START = Date.parse('2026-01-31T12:00:00Z');

const down = (firstInLine = '1', id = 'a') => ({
  matter: { topic: 'agent-down', id, name: id, count: 1 },
  firstInLine,
});
const held = (count, newest, id = 'a', oldest = 0) => ({
  matter: { topic: 'needs-person', id, name: id, count },
  added: { oldest, newest },
});

/** Looks every 5 s, as the server does. Each alert is its second, and the status of each tiding. */
function alertsOver(seconds, readingsAt, subjectAt = () => ({ name: 'a', paused: false })) {
  let memory = { sentAt: [], notes: {} };
  const alerts = [];
  for (let second = 0; second <= seconds; second += 5) {
    const subjects = { get: () => subjectAt(second) };
    const scene = { now: START + second * 1000, readings: [readingsAt(second) || []].flat(), subjects };
    const decided = decide({ memory, patienceSeconds: 30, isBusy: false }, scene);
    memory = JSON.parse(JSON.stringify(decided.memory));
    if (decided.tidings.length > 0) alerts.push(`${second} ${decided.tidings.map(({ status }) => status).join(' ')}`);
  }
  return { alerts, memory };
}

test('a pile that grows for ten minutes is four alerts, the last with all of it', () => {
  const { alerts } = alertsOver(2 * HOUR, (second) => held(Math.min(second, 600) + 1, Math.min(second, 600)));
  expect(alerts).toEqual(['0 raised', '30 raised', '330 raised', '1230 raised']);
});

test('an approval an hour after a storm is told at once, though the pile is no larger', () => {
  const { alerts } = alertsOver(2 * HOUR, (second) => held(5, second < HOUR + 60 ? Math.min(second, 60) : HOUR));
  expect(alerts.at(-1)).toBe(`${HOUR + 60} raised`);
});

test.each([
  ['empties the queue', false],
  ['leaves one old task', held(1, 0)],
])('whoever %s is told of each next approval at once', (_, rest) => {
  const { alerts } = alertsOver(10 * MINUTE - 5, (second) => {
    const came = second - (second % (2 * MINUTE));
    return second - came < MINUTE ? held(rest ? 2 : 1, came + 1, 'a', rest ? 0 : came + 1) : rest;
  });
  const raised = alerts.filter((alert) => alert.endsWith('raised')).map((alert) => parseInt(alert));
  expect(raised).toEqual([0, 120, 240, 360, 480]);
});

test('an approval that takes the place of the last between two looks is told, and a storm then slows down again', () => {
  const { alerts } = alertsOver(HOUR, (second) =>
    second < 400 ? held(second + 1, second) : held(Math.min(second, 600) - 399, Math.min(second, 600), 'a', 400),
  );
  expect(alerts.map((alert) => parseInt(alert))).toEqual([0, 30, 330, 400, 445, 745]);
});

test('one limit hides no other, and each is told once', () => {
  const limit = (cause) => ({ matter: { topic: 'limit', id: 'a', name: 'a', cause } });
  const { alerts } = alertsOver(HOUR, (second) => limit(second % 200 < 100 ? 'LOOP_LIMIT' : 'INBOX_FULL'));
  expect(alerts).toEqual(['0 raised', '100 raised']);
});

test('a pile that shrinks is no news', () => {
  expect(alertsOver(HOUR, (second) => held(1000 - second / 5, 7)).alerts).toEqual(['0 raised']);
});

test('an agent that flaps all day stays raised, and gets its all-clear when it has settled', () => {
  const { alerts } = alertsOver(12 * HOUR, (second) => second < 10 * HOUR && second % (2 * MINUTE) < MINUTE && down());
  expect(alerts).toEqual(['30 raised', '60 cleared', '150 raised', `${10 * HOUR + 4 * MINUTE} cleared`]);
});

test('an agent that is back and busy gets its second all-clear, though its line is glimpsed now and then', () => {
  const isDown = (second) => second < MINUTE || (second >= 2 * MINUTE && second < 3 * MINUTE);
  const { alerts } = alertsOver(HOUR, (second) => (isDown(second) ? down() : second % 20 === 10 && down(`${second}`)));
  expect(alerts).toEqual(['30 raised', '60 cleared', '150 raised', `${8 * MINUTE} cleared`]);
});

test('a line that moves is no news, nor one that ends within the patience', () => {
  expect(alertsOver(HOUR, (second) => down(String(Math.floor(second / 20)))).alerts).toEqual([]);
  expect(alertsOver(HOUR, (second) => second % 30 !== 0 && down()).alerts).toEqual([]);
});

test('1,000 agents that each need a person within a minute are a few alerts, and none waits a minute', () => {
  const { alerts } = alertsOver(5 * MINUTE, (second) =>
    Array.from({ length: Math.min(1000, 1 + second * 20) }, (_, id) => held(1, 1, id)),
  );
  expect(alerts.map((alert) => parseInt(alert))).toEqual([0, 5, 50]);
  expect(alerts.join().match(/raised/g)).toHaveLength(1000);
});

test('what is still wrong is told again each day', () => {
  expect(alertsOver(25 * HOUR, () => down()).alerts).toEqual(['30 raised', `${24 * HOUR + 30} raised`]);
});

test('pausing or deleting an agent is no all-clear, and what is over is forgotten', () => {
  const untilMinute = (second) => second < MINUTE && down();
  expect(alertsOver(HOUR, untilMinute, () => ({ name: 'a', paused: true })).alerts).toEqual(['30 raised']);
  expect(alertsOver(HOUR, untilMinute, () => undefined)).toMatchObject({
    alerts: ['30 raised'],
    memory: { notes: {} },
  });
  expect(alertsOver(7 * HOUR, untilMinute).memory.notes).toEqual({});
});
