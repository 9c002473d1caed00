import { hash, randomBytes } from 'node:crypto';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { answerText } from '#protocol';
import { gate } from '../cli/support/team.js';
import { runCli, scratchDirectory, startCli, stopPrograms } from '../cli/support/programs.js';
import { ok, startReceiver, until } from '../support/index.js';
import { said, useRemotes } from './support.js';

const remotes = useRemotes();
const { server } = remotes;
const TAKES_FILES = { acceptedFileTypes: ['*/*'], whoCanWrite: 'anyone' };
const BINARY = 'application/octet-stream';

const inline = (bytes, filename) => ({ raw: bytes.toString('base64'), filename, mediaType: BINARY });
const digestAt = async (url) => hash('sha256', Buffer.from(await (await fetch(url)).arrayBuffer()));
const storedFor = (agent) => server.sql('SELECT filename FROM files WHERE agent_id = $1 ORDER BY 1', [agent.id]);

async function upload(url, token, body, headers = {}) {
  const init = {
    method: 'POST',
    body,
    headers: { authorization: `Bearer ${token}`, 'content-type': BINARY, ...headers },
  };
  return (await (await fetch(url, init)).json()).part;
}

async function forwardingTo(url, flags = []) {
  const agent = await server.agent(TAKES_FILES);
  const env = { RESTANTE_URL: server.url, RESTANTE_TOKEN: server.adminToken };
  const listener = startCli(['listen', agent.handle, '--forward', url, ...flags], { env });
  remotes.afterTest(stopPrograms);
  return Object.assign(agent, { listener });
}

describe.each([
  ['a remote agent', '1.0', (url) => remotes.agentAt(url, TAKES_FILES)],
  ['a remote agent', '0.3', (url) => remotes.agentAt(url, TAKES_FILES)],
  ['listen --forward', '1.0', forwardingTo],
])("%s, with the official SDK's server in %s", (_name, version, agentFor) => {
  test('hands files on inline, and stores those that come back', async () => {
    const [sent, served, large, small] = [3000, 5000, 900_000, 10].map((size) => randomBytes(size));
    const elsewhere = await startReceiver();
    remotes.afterTest(elsewhere.close);
    const fetched = [];
    const guard = ({ method, path }, response) =>
      method === 'GET' &&
      path.startsWith('/f/') &&
      (fetched.push(path), path === '/f/report' ? response.send(served) : response.sendStatus(404));
    const far = await remotes.sdkServer(
      ({ begin, status, artifact, message }) => {
        begin();
        artifact([
          { url: `${far.url}/f/report`, filename: 'report.bin' },
          inline(large, 'large.bin'),
          inline(small, 'small.bin'),
          { url: `${elsewhere.url}/theirs` },
          { url: `${far.url}/f/gone` },
          message.parts.at(-1),
        ]);
        status('COMPLETED');
      },
      { version, guard },
    );
    const agent = await agentFor(far.url);
    const callersOwn = { url: `${far.url}/f/private`, mediaType: 'text/plain' };
    // From a stranger, so its words are framed.
    const task = await agent.send(undefined, { parts: [{ text: 'Read this' }, inline(sent, 'in.bin'), callersOwn] });
    const done = await agent.taskIn(undefined, task, 'COMPLETED');

    expect(far.received[0].parts).toEqual([
      { text: expect.stringContaining('<outside-') },
      inline(sent, 'in.bin'),
      callersOwn,
    ]);
    const [report, stored, ...rest] = done.artifacts[0].parts;
    expect(await Promise.all([report.url, stored.url].map(digestAt))).toEqual(
      [served, large].map((bytes) => hash('sha256', bytes)),
    );
    expect(rest).toEqual([
      inline(small, 'small.bin'),
      { url: `${elsewhere.url}/theirs` },
      { url: `${far.url}/f/gone` },
      callersOwn,
    ]);
    expect(said(done)).not.toContain(server.url);
    expect([[...new Set(fetched)], elsewhere.requests]).toEqual([['/f/report', '/f/gone'], []]);
    expect((await storedFor(agent)).map(({ filename }) => filename)).toEqual(['in.bin', 'large.bin', 'report.bin']);
  });
});

describe('a server that answers with words and a file without a name', () => {
  async function farServer() {
    const guard = ({ path, headers }, response) =>
      (path.startsWith('/f/') && response.send('report')) ||
      (headers['content-length'] > 10_000 && response.status(413).send('<html>Too large</html>'));
    const far = await remotes.sdkServer(
      ({ begin, status, artifact }) => {
        begin();
        artifact([{ text: 'Done.' }, { url: `${far.url}/f/my%20r%C3%A9sum%C3%A9.txt` }]);
        status('COMPLETED');
      },
      { guard },
    );
    return far;
  }

  test('is read once through a relay, and the file has the name that its URL spells', async () => {
    const done = await remotes.ask(await remotes.agentAt((await farServer()).url), 'Write it', 'COMPLETED');
    expect(answerText(done)).toBe(`Done.\n[file: my résumé.txt] ${done.artifacts[0].parts[1].url}`);
  });

  test('gives send --save that name too, and its refusal of a large file is put in plain words', async () => {
    const [far, cwd] = [await farServer(), scratchDirectory()];
    const send = (...flags) => runCli(['send', far.url, 'Write it', ...flags], { cwd });
    await send('--save', 'out');
    expect(readdirSync(join(cwd, 'out'))).toEqual(['my résumé.txt']);
    writeFileSync(join(cwd, 'a.bin'), randomBytes(20_000));
    expect((await send('--file', 'a.bin')).stderr).toMatch(/refuses a request of this size. \[REQUEST_TOO_LARGE]\n$/);
  });
});

test('files go along with the history of a task that the server has forgotten', async () => {
  const first = await remotes.sdkServer(({ begin, status }) => (begin(), status('INPUT_REQUIRED', 'Which file?')));
  const agent = await remotes.agentAt(first.url, TAKES_FILES);
  const task = await remotes.ask(agent, 'Read it', 'INPUT_REQUIRED');
  await first.stop();
  const second = await remotes.sdkServer(undefined, { port: first.port });
  const file = inline(randomBytes(20), 'in.bin');
  await agent.send(remotes.member, { parts: [file], taskId: task.id });
  await until(async () => (await remotes.retry(agent), second.received.length > 0));
  expect(second.received[0].parts).toEqual([{ text: expect.stringContaining('Which file?') }, file]);
});

test('a partner that does not take the type fails the task with its reason', async () => {
  const { near } = await remotes.pair({ acceptedFileTypes: ['image/*'] }, TAKES_FILES);
  expect(said(await remotes.ask(near, { parts: [inline(randomBytes(20), 'in.bin')] }, 'REJECTED'))).toContain(
    'image/*',
  );
});

test('a file too large for a request goes to a partner as an upload', async () => {
  const roomy = { acceptedFileTypes: ['*/*'], maxFileBytes: 30 << 20 };
  const { far, near } = await remotes.pair(roomy, roomy);
  const bytes = Buffer.alloc(26 << 20, randomBytes(999));
  const part = await upload(`${near.url}/files?filename=big.bin`, remotes.member.token, bytes);
  await near.send(remotes.member, { parts: [part] });
  const { files } = await far.next();
  expect([files.length, files[0].filename, await digestAt(files[0].url)]).toEqual([
    1,
    'big.bin',
    hash('sha256', bytes),
  ]);
});

test('a file is stored once, though its signed URL changes between reads', async () => {
  const finish = gate();
  let reads = 0;
  const path = `/files/${crypto.randomUUID()}?task=0&expires=`;
  const far = await remotes.sdkServer(
    async ({ begin, status, artifact }) => {
      begin();
      artifact([{ url: `${far.url}${path}1`, filename: 'a.bin' }]);
      await finish.opened;
      artifact([{ url: `${far.url}${path}2`, filename: 'a.bin' }]);
      status('COMPLETED', 'Here.');
    },
    { guard: ({ path }, response) => path.startsWith('/files/') && (reads++, response.send('bytes')) },
  );
  const agent = await remotes.agentAt(far.url);
  const task = await agent.send(remotes.member);
  await until(async () => (await agent.task(remotes.member, task)).artifacts);
  await remotes.leftAtWork(task);
  finish.open();
  const { artifacts } = await agent.taskIn(remotes.member, task, 'COMPLETED');
  expect([reads, await (await fetch(artifacts[0].parts[0].url)).text()]).toEqual([1, 'bytes']);
});

test("a partner's file over maxFileBytes fails the task, and says so", async () => {
  const { far, near } = await remotes.pair({}, { maxFileBytes: 100 });
  const task = await near.send(remotes.member);
  const item = await far.next();
  const headers = { 'restante-lease-token': item.leaseToken };
  const part = await upload(
    `${server.url}/api/v1/inbox/${item.id}/files?filename=a.bin`,
    far.token,
    randomBytes(101),
    headers,
  );
  await ok(far.act('reply', item, { parts: [part] }));
  expect(said(await near.taskIn(remotes.member, task, 'FAILED'))).toMatch(/file of more than 100 bytes/);
});

test('--take-skills gives the agent the skills on the card', async () => {
  const skill = { id: 'refunds', name: 'Refunds', description: 'Pays money back.', tags: ['money'] };
  const far = await remotes.sdkServer(undefined, { skills: [skill, skill, { name: 'x'.repeat(300) }] });
  const agent = await forwardingTo(far.url, ['--take-skills']);
  await agent.listener.shows(/Took these skills from the card: Refunds/);
  const { skills } = await ok(server.admin('GET', `/agents/${agent.handle}`));
  expect(skills).toEqual([skill, expect.objectContaining({ id: 'x'.repeat(100) })]);
});
