import { failure, ok, until, useSharedServer } from '../support/index.js';
import { useServices } from '../support/model.js';
import { moderated } from './support.js';

const server = useSharedServer();
const services = useServices();
const FILLER = 'plain words '.repeat(2000);
const tryText = ({ slug }, text) => ok(server.admin('POST', `/workspaces/${slug}/moderation/test`, { text }));

test("long texts that come together each get their own workspace's verdict", async () => {
  const teams = [];
  for (let n = 0; n < 6; n++) {
    teams.push(await moderated(server, { blockedTerms: [`term${n}`], blockedPatterns: [`code${n}-\\d+`] }));
  }
  const check = async (team, n) => {
    const ends = [`TERM${n}`, `code${n}-42`, `term${n + 1} code${n + 1}-42`];
    expect(await Promise.all(ends.map((end) => tryText(team, FILLER + end)))).toEqual([
      { blocked: true, rule: 'term', matched: `term${n}` },
      { blocked: true, rule: 'pattern', matched: `code${n}-\\d+` },
      { blocked: false },
    ]);
  };
  await Promise.all(teams.map(check));
});

const nested = (depth, value) => (depth === 0 ? value : [nested(depth - 1, value)]);

test.each([
  ['text', { text: `${FILLER}nightjar` }],
  ['deep data', { data: nested(55, [...Array(100_000).fill(1), 'night', ['jar']]) }],
])('a long answer of %s is blocked for its last word', async (_, part) => {
  const { agent } = await moderated(server, { blockedTerms: ['nightjar'] });
  await agent.send(undefined);
  expect(failure(await agent.act('reply', await agent.next(), { parts: [part] }))).toEqual([422, 'OUTPUT_BLOCKED']);
});

test('marks are put in order 30 at a time, and a term after a long run is found', async () => {
  const [above, below] = ['\u0305', '\u0316'];
  const team = await moderated(server, { blockedTerms: ['nightjar'], blockedPatterns: [`x${below}`] });
  expect(await tryText(team, `x${above.repeat(29)}${below}`)).toMatchObject({ rule: 'pattern' });
  expect(await tryText(team, `x${above.repeat(30)}${below}`)).toEqual({ blocked: false });
  const run = above.repeat(100_000) + below.repeat(100_000);
  expect(await tryText(team, `x${run} nightjar`)).toMatchObject({ rule: 'term' });
});

test('a hosted agent keeps its lease while its answer is checked', async () => {
  const [model, service] = [await services.model(null), await services.moderator()];
  const { agent } = await moderated(server, { endpoint: service.settings }, { hosted: model.settings });
  const task = await agent.send(undefined);
  let held;
  service.fault = (response) => (held = response);
  (await until(() => model.calls[0])).say('Fine.');
  await until(() => held);
  const dueAt = async () =>
    +(await server.sql('SELECT due_at FROM inbox_items WHERE task_id = $1', [task.id]))[0].due_at;
  const before = await dueAt();
  await until(async () => (await dueAt()) > before);
  held.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ results: [{ flagged: false }] }));
  await agent.taskIn(undefined, task, 'COMPLETED');
  expect([model.calls.length, service.requests.length]).toEqual([1, 2]);
});
