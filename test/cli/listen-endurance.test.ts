import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { answerText } from '#client';
import { isAlive, linesOf } from './support/programs.js';
import { startProxy } from './support/proxy.js';
import { useTeam } from './support/team.js';
import { until } from '../support/index.js';

const team = useTeam();
const LONG_TASK = 'echo $$ >>runs; until [ -e go ]; do sleep 0.05; done; echo Done';

const runsOf = (agent) => linesOf(join(agent.cwd, 'runs'));
const letFinish = (agent) => writeFileSync(join(agent.cwd, 'go'), '');
const answerTo = async (agent, { id }) => answerText(await team.member.waitForTask(agent.handle, id));

async function proxyFor(options?) {
  const proxy = await startProxy(team.url, options);
  team.afterTest(proxy.close);
  return proxy;
}

async function startLongTask(agent, flags = [], env = {}) {
  const listener = agent.listen([...flags, '--exec', LONG_TASK], env);
  const sent = await team.member.send(agent.handle, 'Go');
  await until(() => runsOf(agent).length === 1);
  return { listener, sent };
}

describe('a listener that sleeps past its lease', () => {
  test.each([
    ['is still running', false],
    ['has finished meanwhile', true],
  ])('adopts the new lease when the command %s', async (_name, finishesAsleep) => {
    const agent = await team.agent({ leaseSeconds: 2 });
    const proxy = await proxyFor();
    const { listener, sent } = await startLongTask(agent, ['--concurrency', '2'], { RESTANTE_URL: proxy.url });
    const poll = await until(() => proxy.calls.find(({ path, open }) => open && path.endsWith('/lease')));

    listener.child.kill('SIGSTOP');
    // The lease runs out, and the server hands the item to the sleeper's own open poll.
    await until(() => !poll.open);
    if (finishesAsleep) {
      letFinish(agent);
      await until(async () => !(await isAlive(runsOf(agent)[0])));
    }
    listener.child.kill('SIGCONT');
    if (!finishesAsleep) await listener.shows(/leased anew/);
    letFinish(agent);

    expect(await answerTo(agent, sent)).toBe('Done');
    expect(runsOf(agent)).toHaveLength(1);
  });

  test('uses no attempt however often it does', async () => {
    const agent = await team.agent({ leaseSeconds: 2, maxAttempts: 2 });
    const proxy = await proxyFor();
    const { listener, sent } = await startLongTask(agent, ['--concurrency', '4'], { RESTANTE_URL: proxy.url });
    for (let sleeps = 1; sleeps <= 3; sleeps++) {
      const poll = await until(() => proxy.calls.find(({ path, open }) => open && path.endsWith('/lease')));
      listener.child.kill('SIGSTOP');
      await until(() => !poll.open);
      listener.child.kill('SIGCONT');
      await until(async () => (await agent.client.manage.list('/inbox'))[0].attempt === 1);
    }
    letFinish(agent);
    expect([await answerTo(agent, sent), runsOf(agent).length]).toEqual(['Done', 1]);
  });

  test('delivers its answer when the item comes back from a listener that took it and died', async () => {
    const agent = await team.agent({ leaseSeconds: 2 });
    const { listener, sent } = await startLongTask(agent);

    listener.child.kill('SIGSTOP');
    const { items } = await agent.client.inbox.lease({ waitSeconds: 30, leaseSeconds: 600 });
    letFinish(agent);
    listener.child.kill('SIGCONT');
    await listener.shows(/kept on disk/);
    await agent.client.inbox.release(items[0].id, { leaseToken: items[0].leaseToken, delaySeconds: 0 });

    expect(await answerTo(agent, sent)).toBe('Done');
    expect(runsOf(agent)).toHaveLength(1);
  });

  test('stops the command once another listener has answered', async () => {
    const agent = await team.agent({ leaseSeconds: 2 });
    const { listener, sent } = await startLongTask(agent);

    listener.child.kill('SIGSTOP');
    agent.handleWith(() => 'From the other one');
    expect(await answerTo(agent, sent)).toBe('From the other one');
    listener.child.kill('SIGCONT');

    await listener.shows(/stopped: the task is over/);
    expect(await isAlive(runsOf(agent)[0])).toBe(false);
  });
});

test('renewals keep an item for several times the length of its lease', async () => {
  const agent = await team.agent({ leaseSeconds: 4, maxAttempts: 1 });
  const { sent } = await startLongTask(agent);
  expect((await agent.client.inbox.lease({ waitSeconds: 12 })).items).toEqual([]);
  letFinish(agent);
  expect(await answerTo(agent, sent)).toBe('Done');
});

test('a finished answer outlasts an outage and the death of the listener', async () => {
  const agent = await team.agent();
  const proxy = await proxyFor();
  const { listener, sent } = await startLongTask(agent, [], { RESTANTE_URL: proxy.url });
  proxy.drops = () => true;
  letFinish(agent);
  await listener.shows(/Cannot reach/);
  await until(() => proxy.calls.some(({ path }) => path.endsWith('/reply')));
  await listener.stop('SIGKILL');

  agent.listen(['--exec', LONG_TASK]);

  expect(await answerTo(agent, sent)).toBe('Done');
  expect(runsOf(agent)).toHaveLength(1);
  await until(() => readdirSync(join(agent.cwd, '.local/state/restante/agents', agent.id, 'answers')).length === 0);
});

test('an answer waits out a pause', async () => {
  const agent = await team.agent();
  const { listener, sent } = await startLongTask(agent);
  await team.admin.agents.update(agent.handle, { paused: true });
  letFinish(agent);
  await listener.shows(/paused.*Trying again/i);
  await team.admin.agents.update(agent.handle, { paused: false });
  expect(await answerTo(agent, sent)).toBe('Done');
  expect(runsOf(agent)).toHaveLength(1);
});

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s stops the command and costs no attempt', async (signal) => {
  const agent = await team.agent({ maxAttempts: 1 });
  const listener = agent.listen(['--exec', `trap 'echo Partial; exit 0' TERM; ${LONG_TASK}`]);
  await team.member.send(agent.handle, 'Go');
  await until(() => runsOf(agent).length === 1);

  expect(await listener.stop(signal)).toBe(0);

  expect(await isAlive(runsOf(agent)[0])).toBe(false);
  expect((await agent.client.inbox.lease()).items).toMatchObject([{ text: 'Go', attempt: 1 }]);
});

test('an idle listener keeps one 50-second poll open, makes no other call and starts no command', async () => {
  const agent = await team.agent();
  // The server is asked for shorter waits than the listener wants, so that three polls do not take three minutes.
  const proxy = await proxyFor({ rewrite: (_path, body) => ({ ...body, waitSeconds: 2 }) });
  agent.listen(['--concurrency', '4', '--exec', 'echo run >>runs'], { RESTANTE_URL: proxy.url });

  await until(() => proxy.calls.length >= 5);

  const poll = (open) => ({ path: '/api/v1/inbox/lease', body: { waitSeconds: 50 }, open });
  expect(proxy.calls).toMatchObject([
    { path: '/api/v1/me' },
    { path: '/api/v1/inbox/retry' },
    poll(false),
    poll(false),
    poll(true),
  ]);
  expect(runsOf(agent)).toEqual([]);
});

test('a listener waits for a server that is not up yet, and ends when its token is revoked', async () => {
  const agent = await team.agent();
  const proxy = await proxyFor();
  proxy.drops = () => true;
  const listener = agent.listen(['--exec', 'cat'], { RESTANTE_URL: proxy.url });
  await listener.shows(/Cannot reach/);
  proxy.drops = () => false;
  expect(answerText(await team.member.ask(agent.handle, 'Hello'))).toBe('Hello');

  const [{ id }] = await team.admin.tokens.list({ agent: agent.handle });
  await team.admin.tokens.revoke(id);

  expect(await listener.result()).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/error: .*INVALID_TOKEN.\n$/),
  });
});
