import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { makeCertificate } from '../../scripts/support/services.js';
import { startReceiver, uniqueName } from '../support/index.js';
import { runCli, scratchDirectory } from './support/programs.js';
import { startProxy } from './support/proxy.js';
import { startSdkAgent } from './support/sdk-agent.js';
import { useTeam } from './support/team.js';

const team = useTeam();

const run = (token, args, options = {}) =>
  runCli(args, { env: { RESTANTE_URL: team.url, RESTANTE_TOKEN: token }, ...options });
const asMember = (...args) => run(team.memberToken, args);

async function admin(...args) {
  const { code, stdout, stderr } = await run(team.adminToken, [...args, '--json']);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return JSON.parse(stdout);
}

test('a certificate of an unknown authority is refused, with the way to trust it', async () => {
  const { cert, key } = await makeCertificate(scratchDirectory());
  const proxy = createServer({ cert: readFileSync(cert), key: readFileSync(key) }, (_request, response) =>
    response.setHeader('content-type', 'application/json').end('{"items": []}'),
  );
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const args = ['--url', `https://localhost:${proxy.address().port}`, 'directory'];
  const [refused, trusted] = [await runCli(args), await runCli(args, { env: { NODE_EXTRA_CA_CERTS: cert } })];
  proxy.close();
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('set NODE_EXTRA_CA_CERTS') });
  expect(trusted.code).toBe(0);
});

describe('managing', () => {
  test('an agent from creation to deletion, with input as people type it', async () => {
    const handle = uniqueName('life');
    const typed = ` @${handle.toUpperCase()} `;
    expect(
      await admin(
        'agent',
        'create',
        typed,
        '--who-can-write',
        'Anyone',
        '--task-ttl-seconds',
        '2h',
        '--streaming',
        'off',
      ),
    ).toMatchObject({ handle, whoCanWrite: 'anyone', taskTtlSeconds: 7200, streaming: false });
    expect(await admin('agent', 'set', typed, '--hourly-limit', 'None')).toMatchObject({ hourlyLimit: null });
    expect(await admin('agent', 'pause', handle)).toMatchObject({ paused: true });
    expect(await admin('agent', 'resume', handle)).toMatchObject({ paused: false });
    expect((await run(team.adminToken, ['agent', 'show', handle])).stdout).toMatch(/^whoCanWrite +anyone$/m);
    expect((await asMember('agent', 'list')).stdout).toMatch(new RegExp(`^${handle} +false`, 'm'));
    await admin('agent', 'delete', handle);
    expect((await admin('agent', 'list')).items.map((agent) => agent.handle)).not.toContain(handle);
  });

  test('settings come from a file saved on Windows, and a flag wins', async () => {
    const file = join(scratchDirectory(), 'agent.json');
    writeFileSync(file, '\uFEFF{\r\n  "description": "Café",\r\n  "maxAttempts": 2\r\n}\r\n');
    const agent = await admin('agent', 'create', uniqueName('file'), '--from-file', file, '--max-attempts', '3');
    expect(agent).toMatchObject({ description: 'Café', maxAttempts: 3 });
  });

  test('a workspace with a member, a guest and their tokens', async () => {
    const slug = uniqueName('space');
    await admin('workspace', 'create', slug);
    expect(await admin('workspace', 'set', slug, '--max-hops', '7')).toMatchObject({ maxHops: 7 });
    expect(await admin('workspace', 'pause', slug)).toMatchObject({ paused: true });
    await admin('workspace', 'resume', slug);
    expect(await admin('workspace', 'show', slug)).toMatchObject({ maxHops: 7, paused: false });

    expect((await admin('member', 'invite', 'someone@example.com', '-w', slug)).inviteUrl).toMatch(/^http/);
    await admin('member', 'set', 'Someone@Example.com', '--role', 'operator', '-w', slug);
    const { token } = await admin('token', 'create', '--member', 'someone@example.com', '-w', slug);
    // An operator's commands go to their own workspace without being told.
    const guest = uniqueName('guest');
    await run(token, ['guest', 'create', guest]);
    expect((await admin('guest', 'list', '-w', slug)).items).toMatchObject([{ handle: guest }]);

    const asGuest = team.as((await run(token, ['token', 'create', '--guest', guest])).stdout.trim());
    expect(await asGuest.manage.me()).toMatchObject({ kind: 'guest', handle: guest });
    await admin('token', 'revoke', (await admin('token', 'list', '--guest', guest)).items[0].id);
    await expect(asGuest.manage.me()).rejects.toMatchObject({ code: 'INVALID_TOKEN' });

    await admin('guest', 'delete', guest);
    await admin('member', 'delete', 'someone@example.com', '-w', slug);
    expect((await admin('member', 'list', '-w', slug)).items).toEqual([]);
    await admin('workspace', 'delete', slug);
    expect((await admin('workspace', 'list')).items.map((each) => each.slug)).not.toContain(slug);
  });
});

describe('sending', () => {
  test("prints the task's ID, by which it is read and canceled", async () => {
    const { handle, address } = await team.agent();
    const id = (await asMember('send', address, 'Hello')).stdout.trim();
    expect((await asMember('task', 'show', handle, id)).stdout).toBe('submitted\n');
    expect((await asMember('task', 'cancel', handle, id)).stdout).toBe('canceled\n');
  });

  test('--wait prints a question, an answer, or a failure as an error', async () => {
    const agent = await team.agent();
    const replies = {
      Paint: { state: 'input-required', text: 'Which?' },
      Blue: 'Done',
      No: { state: 'failed', text: 'Why' },
    };
    agent.handleWith(({ text }) => replies[text]);

    const question = await run(team.memberToken, ['send', agent.handle, '-', '--wait'], { input: '\uFEFFPaint\r\n' });
    expect(question).toMatchObject({ code: 0, stdout: 'Which?\n' });
    const [, id] = /--task (\S+)/.exec(question.stderr);
    expect(await asMember('send', agent.handle, 'Blue', '--task', id, '--wait')).toMatchObject({ stdout: 'Done\n' });
    const stderr = 'error: Task failed: Why [TASK_FAILED]\n';
    expect(await asMember('send', agent.handle, 'No', '--wait')).toEqual({ code: 1, stdout: '', stderr });
  });

  test('--timeout gives up and names the task, which stays open', async () => {
    const { handle } = await team.agent();
    const { code, stderr } = await asMember('send', handle, 'Hello', '--timeout', '1s');
    expect(code).toBe(1);
    const task = await team.member.getTask(handle, /Task (\S+) has no answer/.exec(stderr)[1]);
    expect(task.status.state).toBe('TASK_STATE_SUBMITTED');
  });

  test('another server gets neither the token nor the task in hand', async () => {
    const other = await startSdkAgent(({ say }) => say('From afar'));
    team.afterTest(other.stop);
    const env = { RESTANTE_URL: team.url, RESTANTE_TOKEN: team.memberToken, RESTANTE_TASK_ID: 'in-hand' };
    expect(await runCli(['send', other.url, 'Hello', '--wait', '--no-frame'], { env })).toMatchObject({
      stdout: 'From afar\n',
    });
    expect(await runCli(['send', other.url, 'Hello'])).toMatchObject({
      stdout: expect.stringMatching(/<(outside-\w+)>\nFrom afar\n<\/\1>\n$/),
    });
    expect(other.authorizations).toEqual([]);
    expect(JSON.stringify(other.received)).not.toContain('in-hand');
  });

  test('--url names another Restante, which gets only the token that is given for it', async () => {
    const { handle } = await team.agent({ whoCanWrite: 'anyone' });
    const partner = await startProxy(team.url);
    team.afterTest(partner.close);
    const env = { RESTANTE_URL: team.url, RESTANTE_TOKEN: team.adminToken, RESTANTE_TASK_ID: 'in-hand' };
    for (const flags of [[], ['--token', team.memberToken]])
      expect((await runCli(['--url', partner.url, ...flags, 'send', handle, 'Hello'], { env })).code).toBe(0);
    expect(partner.calls.map(({ headers }) => headers.authorization)).toEqual([
      undefined,
      `Bearer ${team.memberToken}`,
    ]);
    expect(JSON.stringify(partner.calls.map(({ body }) => body))).toMatch(/^(?!.*in-hand).*Hello/);
  });

  test('--url names its own server as localhost, which gets the token and the task in hand', async () => {
    const agent = await team.agent();
    const env = { RESTANTE_URL: team.url.replace('127.0.0.1', 'localhost'), RESTANTE_TOKEN: team.memberToken };
    await runCli(['--url', team.url, 'send', agent.handle, 'Hello'], { env: { ...env, RESTANTE_TASK_ID: 'in-hand' } });
    expect((await agent.client.inbox.lease()).items).toMatchObject([{ message: { referenceTaskIds: ['in-hand'] } }]);
  });

  test("another server's control characters stay out of remarks, and are escaped in JSON", async () => {
    const id = 'a\u001b[2J\u009b2J';
    const other = await startReceiver(({ method, text }, response) => {
      const supportedInterfaces = [{ url: other.url, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }];
      if (method === 'GET') return response.end(JSON.stringify({ name: 'Other', supportedInterfaces }));
      const task = { id, contextId: 'c', status: { state: 'TASK_STATE_INPUT_REQUIRED' } };
      response.end(JSON.stringify({ jsonrpc: '2.0', id: JSON.parse(text).id, result: { task } }));
    });
    team.afterTest(other.close);
    expect((await runCli(['send', other.url, 'Hello', '--wait'])).stderr).toMatch(/--task a\[2J2J\n$/);
    const { stdout } = await runCli(['send', other.url, 'Hello', '--json']);
    expect([JSON.parse(stdout).id, stdout.includes('\u009b')]).toEqual([id, false]);
  });

  test("a follow-up to another server is not answered with that server's old question", async () => {
    const other = await startSdkAgent(async ({ isFollowUp, begin, status }) => {
      begin();
      await setImmediate();
      status(...(isFollowUp ? ['COMPLETED', 'Done'] : ['INPUT_REQUIRED', 'Which?']));
    });
    team.afterTest(other.stop);
    const { id } = JSON.parse((await runCli(['send', other.url, 'Paint', '--wait', '--json'])).stdout);
    expect((await runCli(['send', other.url, 'Blue', '--task', id, '--wait', '--no-frame'])).stdout).toBe('Done\n');
  });

  test.each([
    [Buffer.from('caf\xe9', 'latin1'), 'not UTF-8 text'],
    [Buffer.alloc(2 ** 21, 'a'), 'over 1 MiB'],
  ])('standard input that cannot be sent as it is, case %#, is refused', async (input, problem) => {
    const { code, stderr } = await run(team.memberToken, ['send', 'any', '-'], { input });
    expect([code, stderr]).toEqual([1, `error: Standard input is ${problem}.\n`]);
  });

  test("an address that only looks like its own server's gets no token", async () => {
    const { handle } = await team.agent();
    const lookalike = await startProxy(team.url);
    team.afterTest(lookalike.close);
    const { code, stderr } = await asMember('send', `${lookalike.url}/a/${handle}`, 'Hello');
    expect([code, stderr]).toEqual([1, expect.stringContaining('No token went there')]);
    expect(lookalike.calls.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  });
});

describe('errors are one line and a non-zero exit', () => {
  test.each([
    [['agent', 'show', 'nobody'], /NOT_FOUND/],
    [['agent', 'delete', '..'], /not a name/],
    [['agent', 'create', 'Not a handle'], /handle/],
    [['agent', 'set', 'any'], /Name a setting/],
    [['agent', 'set', 'any', '--hourly-limit', 'lots'], /--hourly-limit.*whole number/],
    [['agent', 'set', 'any', '--from-file', 'missing.json'], /missing\.json/],
    [['agnet'], /Did you mean agent/],
    [['token', 'create'], /Name one/],
    [['send', 'any', ' '], /empty/],
    [['listen', 'any'], /--exec COMMAND, --forward URL or --config FILE/],
    [['listen', 'any', '--forward', 'localhost:8001'], /http:\/\//],
    [['agent', 'list', '--token', ''], /--token is empty/],
    [['agent', 'list', '--token', 'rst_wrong'], /INVALID_TOKEN/],
    [['agent', 'list', '--token', 'rst_one\nrst_two'], /^(?!.*rst_one).*one line/],
    [['agent', 'list', '--data-dir', 'nowhere'], /No server has run in .*nowhere/],
  ])('%j', async (args, message) => {
    const { code, stdout, stderr } = await run(team.adminToken, args);
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    expect(stderr).toMatch(/^error: .*\n$/);
    expect(stderr).toMatch(message);
  });

  test('with --json the line is JSON', async () => {
    const { stderr } = await run(team.adminToken, ['agent', 'show', 'nobody', '--json']);
    expect(JSON.parse(stderr)).toEqual({ error: { code: 'NOT_FOUND', message: expect.any(String) } });
  });

  test('with --json a wrong flag is JSON too', async () => {
    const { code, stderr } = await run(team.adminToken, ['agent', 'set', 'any', '--hourly-limit', 'lots', '--json']);
    expect([code, JSON.parse(stderr).error.message]).toEqual([1, expect.stringMatching(/^option .*whole number/)]);
  });

  test("one agent's token does not listen as another", async () => {
    const agent = await team.agent();
    const { code, stderr } = await agent.listen(['other', '--exec', 'cat']).result();
    expect([code, stderr]).toEqual([1, `error: The token belongs to @${agent.handle}, not to @other.\n`]);
  });
});
