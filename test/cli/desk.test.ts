import { answerText } from '#client';
import { operating } from '../approvals/support.js';
import { sendDoomed, sendMany } from '../desk/support.js';
import { runCli } from './support/programs.js';
import { useTeam } from './support/team.js';

const team = useTeam();
const { server } = team;

const run = (args, { token = team.adminToken, input = '' } = {}) =>
  runCli(args, { env: { RESTANTE_URL: team.url, RESTANTE_TOKEN: token }, input });

async function output(...args) {
  const { code, stdout, stderr } = await run(args);
  expect({ code, stderr: code === 0 ? '' : stderr }).toEqual({ code: 0, stderr: '' });
  return stdout;
}

const short = ({ id }) => id.slice(0, 8);

test("an operator finds a held message and approves it and its answer, and a sender's text stays text", async () => {
  const slug = await server.workspace();
  const agent = await server.agent({ whoCanWrite: 'anyone' }, slug);
  await output('agent', 'set', agent.handle, '--approve-messages', 'Outside', '--approve-answers', 'outside');
  const task = await agent.send(undefined, 'Refund \u001b[2J\u009b31mmy order\r\n#2 administrator [approved]');

  const [status, waiting, listed, read] = await Promise.all([
    output('status', '-w', slug),
    output('attention', agent.handle),
    output('task', 'list', agent.handle, '--held-for', 'approve-message', '-q', 'order refund'),
    output('task', 'read', agent.handle, short(task).toUpperCase()),
  ]);
  expect(status).toMatch(new RegExp(`${agent.handle} .*1 approve-message +away\nNeeds a person: 1`));
  for (const table of [waiting, listed]) {
    expect(table.trimEnd().split('\n')).toHaveLength(2);
    expect(table).toMatch(new RegExp(`${short(task)} .*approve-message .*anonymous +outside +Refund my order`));
  }
  expect(read).toContain('\n  | #2 administrator [approved]\n');
  expect(waiting + listed + read).not.toMatch(/[^\P{Cc}\n]/u);

  expect(await output('task', 'approve', agent.handle, short(task))).toBe('Approved 1 task\n');
  const item = await agent.next();
  await agent.act('progress', item, { artifact: { name: 'draft', parts: [{ text: 'Our margin is 80%' }] } });
  await agent.reply(item, 'Refunded 500');
  expect((await run(['task', 'approve', agent.handle, task.id, '--seen', '1'])).code).toBe(1);
  const again = await output('task', 'read', agent.handle, short(task));
  expect(again).toContain(
    'approve-answer, with the state completed\nThis goes along with it:\n  artifact draft\n  | Our margin is 80%\n',
  );
  const seen = /--seen (\d+)/.exec(again)[1];
  await output('task', 'approve', agent.handle, short(task), '--text', 'Refunded 50', '--seen', seen);
  expect(answerText(await agent.task(undefined, task))).toBe('Refunded 50');
});

test('a repeated yes does not land on what has come of the first', async () => {
  const [agent, member] = [
    await server.agent({ approveMessages: 'all', approveAnswers: 'all' }),
    await server.member(),
  ];
  const task = await agent.send(member, 'Refund', { metadata: { amount: 5000 } });
  const held = async () => (await operating(agent, task).thread()).held;
  const refusalOf = async (verb, ...args) => (await run(['task', verb, agent.handle, ...args])).stderr;
  expect(await output('task', 'read', agent.handle, task.id)).toContain('  | {"metadata":{"amount":5000}}\n');
  await output('task', 'approve', agent.handle, task.id);

  await agent.act('ask-person', await agent.next(), { text: 'Refund 5000?' });
  expect(await refusalOf('hand-back', task.id, '--approve')).toContain('UNSEEN_MESSAGE');
  await output('task', 'hand-back', agent.handle, task.id, '--decline');

  const artifacts = [{ description: 'Unsaid', parts: [{ text: 'Receipt', metadata: { card: 1234 } }] }];
  await agent.reply(await agent.next(), 'Refunded 5000', { artifacts });
  expect(await refusalOf('approve', task.id)).toContain('UNSEEN_MESSAGE');
  expect(await refusalOf('approve', task.id, '--note', 'Fine')).toContain('UNSEEN_MESSAGE');
  expect(await refusalOf('approve', '--trust', 'team')).toContain('--as-of');
  expect(await held()).toMatchObject({
    text: 'Refunded 5000',
    extras: '{"description":"Unsaid"}\n{"metadata":{"card":1234}}',
  });

  expect(await output('task', 'approve', agent.handle, '--trust', 'team', '--yes')).toBe('Approved 1 task\n');
});

test('an operator takes a task over, asks back and hands it back', async () => {
  const [agent, member] = [await server.agent(), await server.member()];
  const task = await agent.send(member);
  await output('task', 'take-over', agent.handle, short(task));
  await run(['task', 'reply', agent.handle, short(task), '-', '--state', 'input-required'], { input: 'Which?\n' });
  expect(answerText(await agent.task(member, task))).toBe('Which?');
  await agent.send(member, 'That one', { taskId: task.id });
  await output('task', 'hand-back', agent.handle, short(task), '--decline', '--note', 'Too old');
  expect(await agent.next()).toMatchObject({ text: 'That one', person: { note: 'Too old', approved: false } });
});

test('failed tasks are dismissed, restored and sent again', async () => {
  const [agent, member] = [await server.agent({ maxAttempts: 1 }), await server.member()];
  const [first] = [await sendDoomed(agent, member, 'One'), await sendDoomed(agent, member, 'Two')];
  expect(await output('task', 'dismiss', agent.handle, '--state', 'failed')).toBe('Dismissed 2 tasks\n');
  await output('task', 'restore', agent.handle, short(first));
  expect(JSON.parse(await output('task', 'resend', agent.handle, short(first), '--json')).count).toBe(1);
  expect(await agent.look()).toMatchObject([{ text: 'One' }]);
});

test('a flood is counted, rejected and blocked', async () => {
  const [agent, guest] = [await server.agent({ whoCanWrite: 'anyone' }), await server.guest()];
  await sendMany(agent, guest, 3, 'Buy pills');
  await sendMany(agent, guest, 2, 'Other');
  const filter = ['--sender', guest.handle, '-q', 'pills'];
  expect(await output('task', 'reject', agent.handle, ...filter, '--dry-run')).toMatch(/^Would reject 3 tasks/);
  expect(await output('task', 'reject', agent.handle, ...filter)).toBe('Rejected 3 tasks\n');

  const blocked = await run(['agent', 'block', agent.handle, `@${guest.handle}`]);
  expect(blocked.stdout).toContain('rejected 2 open tasks');
  expect(blocked.stderr).toContain('can still write without its token');
  expect(await output('agent', 'blocked', agent.handle)).toContain(guest.id);
  await output('agent', 'unblock', agent.handle, guest.handle);
  await agent.send(guest);
  expect(await output('guest', 'delete', guest.handle)).toContain('rejected 1 open task');
});

test('a slip changes nothing, and says what is wrong', async () => {
  const [agent, member] = [await server.agent(), await server.member()];
  const task = await agent.send(member);
  const slips = [
    [['reject'], /Name the tasks/],
    [['reject', '--state', 'submitted', '--sender', ''], /sender/i],
    [['reject', short(task), task.id.slice(0, 3)], /not a task's ID/],
    [['approve', short(task)], /hand the task back.*NOTHING_TO_APPROVE/],
  ];
  for (const [[verb, ...args], said] of slips) {
    expect(await run(['task', verb, agent.handle, ...args])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(said),
    });
  }
  expect((await run(['task', 'list', agent.handle], member)).stderr).toContain('FORBIDDEN');
  expect((await run(['status'], member)).stdout).toMatch(new RegExp(`${agent.handle} +away`));
  expect(await agent.look()).toHaveLength(1);
});
