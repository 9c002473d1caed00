import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { answerText } from '#client';
import { linesOf, Program, ROOT, scratchDirectory } from '../cli/support/programs.js';
import { useTeam } from '../cli/support/team.js';
import { startReceiver } from '../support/index.js';

const team = useTeam();

const example = (path) => join(ROOT, 'examples', path);
const node = (args, options) => new Program(process.execPath, args, options);
const ask = async (handle, text, options?) => answerText(await team.member.ask(handle, text, options));

test('the shell agent asks back and keeps a list for each conversation', async () => {
  const { handle, listen } = await team.agent({ whoCanWrite: 'anyone' });
  listen(['--exec', `sh "${example('shell-agent/agent.sh')}"`]);
  const question = await team.member.ask(handle, 'Hello', { contextId: 'shopping' });
  expect(question.status.state).toBe('TASK_STATE_INPUT_REQUIRED');
  expect(await ask(handle, 'add $(milk)', { taskId: question.id })).toBe('Added.');
  expect(await ask(handle, 'show', { contextId: 'shopping' })).toBe('$(milk)');
  expect(answerText(await team.stranger.ask(handle, 'show', { contextId: 'shopping' }))).toBe('The list is empty.');
});

test('the TypeScript agent compiles, answers and stops on Ctrl-C', async () => {
  const { handle, env, cwd } = await team.agent();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/restante'));
  symlinkSync(join(ROOT, 'node_modules/@types'), join(cwd, 'node_modules/@types'));
  writeFileSync(join(cwd, 'agent.mts'), readFileSync(example('typescript-agent/agent.ts')));
  const flags = ['--strict', '--skipLibCheck', '--module', 'nodenext', '--types', 'node', 'agent.mts'];
  const compiled = await node([join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags], { cwd }).result();
  expect(compiled).toMatchObject({ code: 0, stdout: '' });

  const agent = node(['agent.mjs'], { cwd, env });
  const question = await team.member.ask(handle, 'Count');
  expect(await ask(handle, 'one two three', { taskId: question.id })).toBe('3 words');
  expect(await agent.stop('SIGINT')).toBe(0);
});

test('the webhook agent wakes for a signed call only', async () => {
  // The agent needs the secret to start, and the secret comes with setting its URL, so a port is found first.
  const placeholder = await startReceiver();
  placeholder.close();
  const { href: webhookUrl, port } = new URL(placeholder.url);
  const { handle, env, webhookSecret } = await team.agent({ webhookUrl });
  const agent = node([example('webhook-agent/agent.mjs')], {
    env: { ...env, PORT: port, WEBHOOK_SECRET: webhookSecret },
  });
  await agent.shows(/Waiting for wake-ups/);

  const headers = {
    'webhook-id': '1',
    'webhook-timestamp': `${Math.floor(Date.now() / 1000)}`,
    'webhook-signature': 'v1,AAAA',
  };
  expect((await fetch(webhookUrl, { method: 'POST', headers, body: '{}' })).status).toBe(401);
  expect([await ask(handle, 'wake up'), await ask(handle, 'again')]).toEqual(['WAKE UP', 'AGAIN']);
});

test('the front desk delegates to the adder', async () => {
  const desk = await team.agent();
  const adder = await team.agent({ handle: 'adder' });
  node([example('delegation/front-desk.mjs')], desk);
  node([example('delegation/adder.mjs')], adder);
  expect(await ask(desk.handle, 'Add 40 and 2')).toBe('The total is 42.');
  expect((await team.member.ask(desk.handle, 'Add nothing')).status.state).toBe('TASK_STATE_FAILED');
});

describe('the coding agents', () => {
  /** Listens with an example script, whose tool is a stand-in that notes its arguments and then runs `body`. */
  async function listenWith(script, tool, body) {
    const agent = await team.agent({ whoCanWrite: 'anyone' });
    const bin = scratchDirectory();
    writeFileSync(join(bin, tool), `#!/bin/sh\necho "$*" >>calls\n${body}\n`, { mode: 0o755 });
    const PATH = bin + delimiter + process.env.PATH;
    agent.listen(['--exec', `sh "${example(`coding-agents/${script}`)}" --team-flag`], { PATH });
    const answers = [];
    for (const text of ['a1', 'a2', 'b1']) answers.push(await ask(agent.handle, text, { contextId: text[0] }));
    expect(answers).toEqual(['a1', 'a2', 'b1']);
    const outside = await team.stranger.ask(agent.handle, 'Hi');
    return { outside, calls: linesOf(join(agent.cwd, 'calls')) };
  }

  test("Claude Code resumes each conversation's session, and has no tools for outsiders", async () => {
    const { calls } = await listenWith('claude-code.sh', 'claude', 'cat');
    const [, session] = /^-p --session-id (\S+) --team-flag$/.exec(calls[0]);
    expect(calls[1]).toBe(`-p --resume ${session} --team-flag`);
    expect(calls[2]).toMatch(new RegExp(`^-p --session-id (?!${session})`));
    expect(calls[3]).toMatch(/^-p --session-id \S+ --tools {2}--strict-mcp-config$/);
  });

  test("Codex resumes each conversation's thread, and rejects outsiders", async () => {
    const body = `cat >"$4"; echo '{"type":"thread.started","thread_id":"thread-1"}'; echo '{"type":"turn.completed"}'`;
    const { calls, outside } = await listenWith('codex.sh', 'codex', body);
    const endings = calls.map((call) => call.split('--team-flag ')[1]);
    expect(endings).toEqual(['-', 'resume thread-1 -', '-']);
    expect(outside.status.state).toBe('TASK_STATE_REJECTED');
  });
});
