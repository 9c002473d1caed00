import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli, scratchDirectory } from '../cli/support/programs.js';
import { useTeam } from '../cli/support/team.js';
import { ok, startReceiver, until } from '../support/index.js';
import { ANY_FILE, KiB, MiB, raw, sha, stored } from './support.js';

const team = useTeam();
const asMember = (args, cwd?) =>
  runCli(args, { cwd, env: { RESTANTE_URL: team.url, RESTANTE_TOKEN: team.memberToken } });
const contentsOf = (directory) =>
  Object.fromEntries(readdirSync(directory).map((name) => [name, readFileSync(join(directory, name), 'utf8')]));
const readAll = async (files) =>
  Object.fromEntries(await Promise.all(files.map(async (file) => [file.filename, String(await file.read())])));

const NAMES = [
  ['../../.ssh/config', 'config'],
  ['C:\\Users\\a\\..', 'file'],
  ['CON', '_CON'],
  ['', 'file.txt'],
  [`${'ü'.repeat(1000)}.txt`, `${'ü'.repeat(98)}.txt`],
  ['twice.txt', 'twice.txt'],
  ['twice.txt', 'twice-2.txt'],
  ['.bashrc', '_.bashrc'],
  ['-rf', '_-rf'],
  ['a\u0000\n\u202etxt.exe', 'a___txt.exe'],
  ['Отчёт 報告 نامه‌ها 🦊.txt', 'Отчёт 報告 نامه‌ها 🦊.txt'],
];
const AWKWARD_PARTS = NAMES.map(([name], index) => raw(String(index), name, 'text/plain'));
const SAVED = Object.fromEntries(NAMES.map(([, name], index) => [name, String(index)]));

describe('--exec', () => {
  test('gets files under names that choose no path and overwrite nothing', async () => {
    const agent = await team.agent(ANY_FILE);
    agent.listen(['--exec', 'cp -R "$RESTANTE_FILES_DIR" seen; cp "$RESTANTE_ITEM_FILE" item.json; echo done']);
    await team.member.ask(agent.handle, AWKWARD_PARTS);
    expect(contentsOf(join(agent.cwd, 'seen'))).toEqual(SAVED);
    const { files } = JSON.parse(readFileSync(join(agent.cwd, 'item.json'), 'utf8'));
    expect(files[0]).toMatchObject({
      filename: '../../.ssh/config',
      bytes: 1,
      path: expect.stringMatching(/files\/config$/),
    });
  });

  test('answers with what it leaves, but follows no link and keeps secrets out', async () => {
    const agent = await team.agent();
    writeFileSync(join(agent.cwd, 'private'), 'private');
    const script = `cd "$RESTANTE_OUT_DIR"; mkdir sub; printf b >sub/b.txt; : >empty; mkfifo pipe; echo working >&2
      printf 'key %s' "$API_KEY" >env.log; ln -s '${agent.cwd}/private' soft; ln '${agent.cwd}/private' hard; ln -s '${agent.cwd}' folder`;
    const listener = agent.listen(['--exec', script], { API_KEY: 'sk-a-made-up-key-123456' });
    const task = await team.member.ask(agent.handle, 'go');
    expect(task.status.state).toBe('TASK_STATE_COMPLETED');
    expect(await readAll(team.member.filesFrom(agent.handle, task))).toEqual({
      empty: '',
      'env.log': 'key [secret removed]',
      'sub/b.txt': 'b',
    });
    for (const name of ['soft', 'hard', 'folder', 'pipe'])
      await listener.shows(new RegExp(`${name} is a link or no regular file`));
  });

  test('sends nothing of a directory that was swapped for a link', async () => {
    const agent = await team.agent();
    writeFileSync(join(agent.cwd, 'private'), 'private');
    agent.listen(['--exec', 'rmdir "$RESTANTE_OUT_DIR"; ln -s "$PWD" "$RESTANTE_OUT_DIR"; echo done']);
    expect((await team.member.ask(agent.handle, 'go')).status.message.parts).toEqual([{ text: 'done' }]);
  });

  test('fails the task with the cause if a file is too large, and keeps nothing', async () => {
    const agent = await team.agent({ maxFileBytes: KiB });
    agent.listen(['--exec', 'head -c 2000000 /dev/zero >"$RESTANTE_OUT_DIR/big"', '--state-dir', 'state']);
    const { status } = await team.member.ask(agent.handle, 'go');
    expect([status.state, status.message.parts[0].text]).toEqual([
      'TASK_STATE_FAILED',
      expect.stringContaining('limit for one file is 1 KiB'),
    ]);
    await until(
      () => !readdirSync(join(agent.cwd, 'state'), { recursive: true }).some((name) => name.includes('job-')),
    );
  });

  test("keeps an answer's files through its own crash and a full quota, and does not run again", async () => {
    const workspace = await team.server.workspace();
    const setQuota = (fileQuotaBytes) => ok(team.server.admin('PATCH', `/workspaces/${workspace}`, { fileQuotaBytes }));
    await setQuota(0);
    const [agent, caller] = [
      await team.agent({}, workspace),
      team.as((await team.server.member('member', workspace)).token),
    ];
    const args = ['--exec', 'echo ran >>runs; printf report >"$RESTANTE_OUT_DIR/r.txt"', '--state-dir', 'state'];
    const { id } = await caller.send(agent.handle, 'go');
    const first = agent.listen(args);
    await first.shows(/file quota has no room/);
    await first.stop('SIGKILL');
    await setQuota(KiB);
    agent.listen(args);
    expect(await readAll(caller.filesFrom(agent.handle, await caller.waitForTask(agent.handle, id)))).toEqual({
      'r.txt': 'report',
    });
    expect(readFileSync(join(agent.cwd, 'runs'), 'utf8')).toBe('ran\n');
  });
});

describe('the library', () => {
  test('reads, answers with and reports files', async () => {
    const [agent, content] = [await team.agent(ANY_FILE), randomBytes(MiB)];
    agent.handleWith(async (job) => {
      const draft = await job.upload({ filename: 'draft.txt', content: 'a draft' });
      await job.progress({ artifact: { artifactId: 'draft', parts: [draft] } });
      return { text: sha(await job.files[0].read()), files: [{ filename: 'copy.bin', content: job.files[0].open() }] };
    });
    const task = await team.member.ask(agent.handle, 'go', { files: [{ filename: 'a.bin', content }] });
    const [copy, draft] = team.member.filesFrom(agent.handle, task);
    expect([task.status.message.parts[0].text, sha(await copy.read())]).toEqual([sha(content), sha(content)]);
    expect(await readAll([draft])).toEqual({ 'draft.txt': 'a draft' });
  });

  test('uploads again what the server erased while it took no reply', async () => {
    const agent = await team.agent();
    const stateDir = scratchDirectory();
    const { id } = await team.member.send(agent.handle, 'go');
    const [item] = (await agent.client.inbox.lease()).items;
    mkdirSync(join(stateDir, 'files/job-1'), { recursive: true });
    const file = { path: join(stateDir, 'files/job-1/a'), filename: 'r.txt', mediaType: 'text/plain' };
    writeFileSync(file.path, 'report');
    const part = await agent.client.inbox.upload(item.id, item.leaseToken, file);
    await team.server.sql('DELETE FROM files WHERE agent_id = $1', [agent.id]);
    mkdirSync(join(stateDir, 'answers'));
    writeFileSync(
      join(stateDir, `answers/${item.id}.json`),
      JSON.stringify({ item, reply: {}, files: [{ ...file, part }] }),
    );
    agent.handleWith(() => 'ran again', { stateDir });
    expect(await readAll(team.member.filesFrom(agent.handle, await team.member.waitForTask(agent.handle, id)))).toEqual(
      { 'r.txt': 'report' },
    );
    await until(() => !existsSync(file.path));
  });
});

describe('--save', () => {
  test('chooses no path, overwrites nothing, writes through no link, and fetches no URL that leads elsewhere', async () => {
    const [agent, cwd, elsewhere] = [await team.agent(), scratchDirectory(), await startReceiver()];
    team.afterTest(elsewhere.close);
    agent.handleWith(() => ({ parts: [...AWKWARD_PARTS, { url: `${elsewhere.url}/a.txt` }] }));
    const { code } = await asMember(['send', agent.handle, 'go', '--wait', '--save', 'new/folder'], cwd);
    expect([code, contentsOf(join(cwd, 'new/folder'))]).toEqual([0, SAVED]);

    writeFileSync(join(cwd, 'config'), 'mine');
    symlinkSync(join(cwd, 'target'), join(cwd, 'config-2'));
    const { stdout } = await asMember(['send', agent.handle, 'go', '--save', '.', '--json'], cwd);
    expect(JSON.parse(stdout).savedFiles[0]).toBe('config-3');
    expect([readFileSync(join(cwd, 'config'), 'utf8'), existsSync(join(cwd, 'target')), elsewhere.requests]).toEqual([
      'mine',
      false,
      [],
    ]);
    expect((await asMember(['send', agent.handle, 'go', '--save', 'config'], cwd)).stderr).toContain(
      'config is not a folder. "restante task show"',
    );
  });

  test("gives an operator a task's files, and an operator can answer with one", async () => {
    const [agent, cwd] = [await team.agent(ANY_FILE), scratchDirectory()];
    const { id } = await team.member.send(agent.handle, [raw('asked')]);
    const asOperator = (...args) =>
      runCli(args, { cwd, env: { RESTANTE_URL: team.url, RESTANTE_TOKEN: team.adminToken } });
    await asOperator('task', 'read', agent.handle, id, '--save', 'in');
    expect(await asOperator('task', 'reply', agent.handle, id, 'Yours.', '--file', 'in/notes.txt')).toMatchObject({
      code: 0,
      stderr: '',
    });
    await asMember(['task', 'show', agent.handle, id, '--save', 'out'], cwd);
    expect(contentsOf(join(cwd, 'out'))).toEqual({ 'notes.txt': 'asked' });
  });
});

test('send --file names a file that is missing, a folder, or not taken, and sends nothing', async () => {
  const [agent, cwd] = [await team.agent({ acceptedFileTypes: ['text/*'], maxFileBytes: MiB }), scratchDirectory()];
  writeFileSync(join(cwd, 'a.pdf'), Buffer.alloc(MiB));
  writeFileSync(join(cwd, 'a.txt'), Buffer.alloc(30 * MiB));
  for (const [path, words] of [
    ['typo.txt', 'typo.txt does not exist'],
    ['.', '. is not a regular file'],
    ['a.pdf', 'takes no files of the type application/pdf, only text/*. [CONTENT_TYPE_NOT_SUPPORTED]'],
    ['a.txt', "a.txt: This agent's limit for one file is 1 MiB. [FILE_TOO_LARGE]"],
  ]) {
    expect(await asMember(['send', agent.handle, '--file', path], cwd)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(words),
    });
  }
  expect([await agent.client.inbox.look(), await stored({ ...agent, server: team.server })]).toEqual([
    [],
    { files: 0, bytes: 0 },
  ]);
});
