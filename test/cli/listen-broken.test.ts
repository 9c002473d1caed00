import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { answerText } from '#client';
import { times, until } from '../support/index.js';
import { linesOf, runCli } from './support/programs.js';
import { useTeam } from './support/team.js';

const team = useTeam();

const statusOf = (agent) => team.admin.call('GET', `/agents/${agent.handle}/status`);
const itemsOf = async (agent) => agent.client.manage.list('/inbox');
const allResting = (agent, count) =>
  until(async () => (await itemsOf(agent)).filter(({ status }) => status === 'resting').length === count);
const answersTo = (agent, tasks) =>
  Promise.all(tasks.map(async ({ id }) => answerText(await team.member.waitForTask(agent.handle, id))));

async function lineInList(agent) {
  const { stdout } = await runCli(['agent', 'list'], {
    env: { RESTANTE_URL: team.url, RESTANTE_TOKEN: team.adminToken },
  });
  return stdout.split('\n').find((line) => line.startsWith(agent.handle));
}

test('a pipeline with a missing program costs none of 50 messages, and a mended listener answers them all', async () => {
  const agent = await team.agent({ maxAttempts: 1 });
  const tasks = await times(50, (n) => team.member.send(agent.handle, `task ${n}`));
  const broken = agent.listen(['--exec', 'no-such-cli | tr a-z A-Z']);
  await allResting(agent, 50);
  await broken.shows(/no-such-cli.*not found/);
  expect(await lineInList(agent)).toMatch(/failing since .*only to standard error/);
  await broken.stop();

  agent.listen(['--exec', 'tr a-z A-Z']);
  expect(await answersTo(agent, tasks)).toEqual(tasks.map((_, n) => `TASK ${n}`));
  expect((await statusOf(agent)).failing).toBeNull();
});

test.each([
  ['no-such-cli', 'answerer', 'EXIT_127', /failed: .*exited with 127/],
  ['/dev/null', 'answerer', 'EXIT_126', /failed: .*exited with 126/],
  ['echo half-finished; exit 3', 'unclear', 'EXIT_3', /failed: The command exited with 3/],
  ['kill -KILL $$', 'unclear', 'SIGKILL', /failed: .*SIGKILL/],
])('%s keeps its message, and its output reaches nobody', async (command, fault, reason, logged) => {
  const agent = await team.agent({ maxAttempts: 1 });
  const { id } = await team.member.send(agent.handle, 'Go');
  await agent.listen(['--exec', command]).shows(logged);
  expect(await until(async () => (await statusOf(agent)).failing)).toMatchObject({ fault, reason });
  const task = await team.member.getTask(agent.handle, id);
  expect([task.status.state, JSON.stringify(task).includes('half-finished')]).toEqual(['TASK_STATE_SUBMITTED', false]);
});

test('work resumes by itself once the command is mended', async () => {
  const agent = await team.agent({ maxAttempts: 1 });
  const tasks = await times(20, (n) => team.member.send(agent.handle, `Task ${n}`));
  agent.listen(['--exec', '[ -e go ] && echo Done']);
  await allResting(agent, 20);
  writeFileSync(join(agent.cwd, 'go'), '');
  expect(new Set(await answersTo(agent, tasks))).toEqual(new Set(['Done']));
});

test("ten messages that break the command do not hold up a member's, and use up only their own attempts", async () => {
  const agent = await team.agent({ whoCanWrite: 'anyone', maxAttempts: 1 });
  const bad = await times(10, () => team.stranger.send(agent.handle, 'bad'));
  const good = await team.member.send(agent.handle, 'good');
  agent.listen(['--exec', 'echo $RESTANTE_TRUST >>runs; [ "$(cat)" = good ] && echo Done']);
  expect(await answersTo(agent, [good])).toEqual(['Done']);
  expect(linesOf(join(agent.cwd, 'runs')).slice(0, 2)).toEqual(['outside', 'team']);

  await until(async () => (await team.member.ask(agent.handle, 'good')) && (await itemsOf(agent)).length === 0);
  expect(new Set(await answersTo(agent, bad))).toEqual(new Set(['The agent did not answer in 1 attempt.']));
});

test('"send --wait" says that the agent is in trouble, and goes on waiting', async () => {
  const agent = await team.agent();
  agent.listen(['--exec', '[ -e ran ] && echo Done || { touch ran; false; }']);
  const env = { RESTANTE_URL: team.url, RESTANTE_TOKEN: team.memberToken };
  const { code, stdout, stderr } = await runCli(['send', agent.handle, 'Go', '--wait'], { env });
  expect([code, stdout, stderr.match(/in trouble/g)]).toEqual([0, 'Done\n', ['in trouble']]);
});

test('"task show" leads from a failed task to the one that was sent again', async () => {
  const agent = await team.agent();
  const { id } = await team.member.send(agent.handle, 'Go');
  const [item] = (await agent.client.inbox.lease({})).items;
  await agent.client.inbox.fail(item.id, { leaseToken: item.leaseToken, fault: 'message' });
  const { taskId } = await team.admin.call('POST', `/agents/${agent.handle}/dead-items/${item.id}/resend`);
  const env = { RESTANTE_URL: team.url, RESTANTE_TOKEN: team.memberToken };
  expect((await runCli(['task', 'show', agent.handle, id], { env })).stderr).toContain(`as task ${taskId}`);
});

test('a command that hangs shows since when it has been busy', async () => {
  const agent = await team.agent();
  agent.listen(['--exec', 'sleep 100']);
  await team.member.send(agent.handle, 'Go');
  const busySince = await until(
    async () => (await team.member.manage.team()).find(({ handle }) => handle === agent.handle).busySince,
  );
  expect(await lineInList(agent)).toContain(`busy since ${busySince}`);
});

test('"agent retry" runs a command again that only complained', async () => {
  const agent = await team.agent();
  const task = await team.member.send(agent.handle, 'Go');
  agent.listen(['--exec', 'echo Logged >&2; [ ! -e ran ] || echo completed >"$RESTANTE_STATE_FILE"; touch ran']);
  await allResting(agent, 1);
  await runCli(['agent', 'retry', agent.handle], { env: { RESTANTE_URL: team.url, RESTANTE_TOKEN: team.adminToken } });
  expect((await team.member.waitForTask(agent.handle, task.id)).status.state).toBe('TASK_STATE_COMPLETED');
});
