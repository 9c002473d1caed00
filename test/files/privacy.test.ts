import { createHmac, hkdfSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { call, failure, ok, refusal, until, useSharedServer } from '../support/index.js';
import { ANY_FILE, download, KiB, raw, replyWithFile, stored, tryAgentUpload, upload, usage } from './support.js';

const server = useSharedServer();
const OPEN = { ...ANY_FILE, whoCanWrite: 'anyone' };
const NOT_YOURS = [200, -32602, 'FILE_NOT_FOUND'];
const get = ({ url }) => call('GET', url);
let member;
beforeAll(async () => (member = await server.member()));

/** The same URL as the server would have signed it two hours ago. */
function aged({ url, ...part }) {
  const key = server.env.RESTANTE_SECRET_KEY ?? readFileSync(join(server.storage.dataDir, 'secret-key'), 'utf8').trim();
  const unsigned = url.replace(/&signature=.*/, '').replace(/(?<=expires=)\d+/, (seconds) => seconds - 7200);
  const hmac = createHmac('sha256', Buffer.from(hkdfSync('sha256', key, 'restante', 'signatures', 32)));
  return {
    ...part,
    url: `${unsigned}&signature=${hmac
      .update(`file ${unsigned.split('/files/')[1]}`)
      .digest('hex')
      .slice(0, 32)}`,
  };
}

async function sweep() {
  await server.sql("SELECT signal('files', '')");
}

test('an upload is for its sender, at its agent, and cannot be read by its own URL', async () => {
  const [agent, other] = [await server.agent(OPEN), await server.agent(OPEN)];
  const part = await upload(agent, member, 'mine');
  for (const stranger of [await server.member(), await server.guest(), undefined]) {
    expect(refusal(await agent.trySend(stranger, { parts: [part] }))).toEqual(NOT_YOURS);
  }
  expect(refusal(await other.trySend(member, { parts: [part] }))).toEqual(NOT_YOURS);
  expect(failure(await get(part))).toEqual([404, 'FILE_NOT_FOUND']);
  await agent.send(undefined);
  expect(failure(await agent.act('reply', await agent.next(), { parts: [part] }))).toEqual([400, 'FILE_NOT_FOUND']);
  await agent.send(member, { parts: [part] });
  await agent.send(member, { parts: [part] });
  expect(await stored(agent)).toEqual({ files: 1, bytes: 4 });
});

test('a part cannot name a file by its stored form, or by a URL that was given to somebody else', async () => {
  const agent = await server.agent(OPEN);
  const [part] = (await agent.send(member, { parts: [raw('mine')] })).history[0].parts;
  const file = { id: /files\/([^?]+)/.exec(part.url)[1], bytes: 4, sha256: '' };
  const stranger = await server.guest();
  expect(refusal(await agent.trySend(stranger, { parts: [part] }))).toEqual(NOT_YOURS);
  expect((await agent.send(stranger, { parts: [{ text: 'x', file }] })).history[0].parts).toEqual([{ text: 'x' }]);
});

test("a URL lasts an hour or as long as its lease, holds neither the task's ID nor a secret, and cannot be changed", async () => {
  const [agent, guest] = [await server.agent(OPEN), await server.guest()];
  const link = await ok(server.admin('POST', `/agents/${agent.handle}/links`, { guest: guest.handle }));
  const byLink = Object.create(agent, { url: { value: link.url.slice(0, -1) } });
  const uploaded = await upload(byLink, undefined, 'mine');
  const task = await byLink.send(undefined, { parts: [uploaded] });
  const [[part], item] = [task.history[0].parts, await agent.next()];
  for (const { url } of [uploaded, part, item.files[0]])
    expect(url).not.toMatch(new RegExp(`rst_|${task.id}|${item.leaseToken}`));
  expect(new URL(part.url).searchParams.get('expires') - Date.now() / 1000).toBeGreaterThan(3500);
  for (const name of ['task', 'expires', 'lease', 'signature']) {
    expect(failure(await get({ url: part.url.replace(`${name}=`, `${name}=1`) }))).toEqual([404, 'FILE_NOT_FOUND']);
  }
  expect(failure(await get(aged(part)))).toEqual([403, 'FILE_URL_EXPIRED']);
  expect(String(await download(aged(item.files[0])))).toBe('mine');
  await agent.reply(item);
  expect(failure(await get(aged(item.files[0])))).toEqual([403, 'FILE_URL_EXPIRED']);
});

test('an old URL of an anonymous task is no way to get its file again', async () => {
  const agent = await server.agent(OPEN);
  const [part] = (await agent.send(undefined, { parts: [raw('mine')] })).history[0].parts;
  expect(refusal(await agent.trySend(undefined, { parts: [aged(part)] }))).toEqual(NOT_YOURS);
});

test('an agent passes a file on, and the copy lives as long as the new task', async () => {
  const [front, back] = [await server.agent(ANY_FILE), await server.agent({ acceptedFileTypes: ['text/*'] })];
  await front.send(member, { parts: [raw('words'), raw('x', 'a.zip')] });
  const item = await front.next();
  const [text, zip] = item.message.parts;
  expect(refusal(await back.trySend(front, { parts: [{ ...zip, mediaType: 'text/plain' }] }))[1]).toBe(-32005);
  await back.send(front, { parts: [aged(text)] });
  await ok(front.act('reply', item, { parts: [text] }));
  expect(await stored(front)).toEqual({ files: 2, bytes: 6 });
  await ok(server.admin('DELETE', `/agents/${front.handle}`));
  expect(failure(await get(text))).toEqual([404, 'FILE_NOT_FOUND']);
  expect(String(await download((await back.next()).files[0]))).toBe('words');
});

test.each([
  ['page.html', 'text/html', 'text/html', 'attachment; filename=page.html'],
  ['app.js', 'text/javascript', 'text/plain', 'attachment; filename=app.js'],
  ['../../a\r\nSet-Cookie: b.svg', 'image/svg+xml', 'image/svg+xml', 'attachment; filename="a__Set-Cookie_ b.svg"'],
  [
    '報告.pdf',
    'application/pdf',
    'application/pdf',
    expect.stringContaining("filename*=UTF-8''%E5%A0%B1%E5%91%8A.pdf"),
  ],
])('%j is served as an attachment that cannot run', async (filename, mediaType, servedAs, disposition) => {
  const agent = await server.agent(ANY_FILE);
  const [part] = (await agent.send(member, { parts: [raw('<script>', filename, mediaType)] })).history[0].parts;
  expect(part.filename).toBe(filename);
  expect(Object.fromEntries((await get(part)).headers)).toMatchObject({
    'content-type': servedAs,
    'content-disposition': disposition,
    'x-content-type-options': 'nosniff',
    'content-security-policy': expect.stringContaining('sandbox'),
    'cache-control': 'no-store',
  });
});

test('what waits for approval shows its files to operators alone', async () => {
  const agent = await server.agent({ ...ANY_FILE, approveMessages: 'all', approveAnswers: 'all' });
  const task = await agent.send(member, { parts: [raw('asked')] });
  const path = `/agents/${agent.handle}/tasks/${task.id}`;
  const heldFiles = async () => Promise.all((await ok(server.admin('GET', path))).held.files.map(download));
  expect([await agent.look(), (await heldFiles()).map(String)]).toEqual([[], ['asked']]);
  await ok(server.admin('POST', `${path}/approve`, {}));
  await ok(replyWithFile(agent, await agent.next(), 'answered'));
  expect(JSON.stringify(await agent.task(member, task))).not.toContain('report.txt');
  expect((await heldFiles()).map(String)).toEqual(['answered']);
  await ok(server.admin('POST', `${path}/approve`, {}));
  expect(String(await download((await agent.task(member, task)).artifacts[0].parts[1]))).toBe('answered');
});

describe('moderation reads text files', () => {
  let agent, guest;
  const filler = (length) => 'lorem ipsum '.repeat(length).slice(0, length);
  beforeAll(async () => {
    const workspace = await server.workspace();
    await ok(server.admin('PATCH', `/workspaces/${workspace}`, { moderation: { blockedTerms: ['night jär'] } }));
    [agent, guest] = [await server.agent(OPEN, workspace), await server.guest(workspace)];
  });

  test.each([
    ['at the end of a long one', raw(`${filler(600 * KiB)} Night Jär`)],
    ['across two pieces', raw(`${filler(28_993)} night jär ${filler(100)}`)],
    ['across two chunks, in mid-character', raw(`${filler(256 * KiB - 8)}night jär`)],
    ['in UTF-16, as Windows saves it', raw(Buffer.from('\ufeffnight jär', 'utf16le'), 'a.log')],
    ['in the charset that it names', raw(Buffer.from('night jär', 'latin1'), 'a', 'text/plain; charset=ISO-8859-1')],
    ['whatever charset it names', raw('night jär', 'a', 'text/plain; charset=utf-16')],
    ['whatever type it names', raw('night jär', 'a.pdf')],
  ])('and finds a term %s', async (_, part) => {
    expect(refusal(await agent.trySend(guest, { parts: [part] }))[2]).toBe('INPUT_BLOCKED');
    expect(await stored(agent)).toEqual({ files: 0, bytes: 0 });
  });

  test('in uploads and in answers, and lets clean ones through', async () => {
    const uploaded = await upload(agent, guest, 'night jär');
    expect(refusal(await agent.trySend(guest, { parts: [uploaded] }))[2]).toBe('INPUT_BLOCKED');
    const task = await agent.send(guest, { parts: [raw(filler(100 * KiB))] });
    expect(failure(await replyWithFile(agent, await agent.next(), 'a night jär'))).toEqual([422, 'OUTPUT_BLOCKED']);
    expect(JSON.stringify(await agent.taskIn(guest, task, 'FAILED'))).not.toContain('report.txt');
  });

  test('for tokens, with no rules set, in an answer and in a message that leaves the workspace', async () => {
    const own = await server.agent(OPEN);
    await own.send(undefined);
    const log = `${filler(300 * KiB)} ${own.token}`;
    expect(failure(await replyWithFile(own, await own.next(), log))).toEqual([422, 'OUTPUT_BLOCKED']);
    const elsewhere = await server.agent(OPEN, await server.workspace());
    expect(refusal(await elsewhere.trySend(own, { parts: [raw(log)] }))[2]).toBe('OUTPUT_BLOCKED');
  });
});

describe('files go', () => {
  test('after a day, if no message has used them', async () => {
    const agent = await server.agent(ANY_FILE);
    const [used, unused] = [await upload(agent, member, 'used'), await upload(agent, member, 'unused')];
    await agent.send(member, { parts: [used] });
    await server.sql(`UPDATE files SET erase_at = erase_at - interval '24 hours' WHERE agent_id = $1`, [agent.id]);
    expect(refusal(await agent.trySend(member, { parts: [unused] }))).toEqual(NOT_YOURS);
    await sweep();
    await until(async () => (await stored(agent)).files === 1, 'the sweep');
    expect(String(await download((await agent.next()).files[0]))).toBe('used');
  });

  test('with the last task that has them, as when one was sent again', async () => {
    const agent = await server.agent(ANY_FILE);
    const failed = await agent.send(member, { parts: [raw('mine')] });
    const first = await agent.next();
    await ok(agent.act('fail', first, { fault: 'message' }));
    const { taskId } = await ok(server.admin('POST', `/agents/${agent.handle}/dead-items/${first.id}/resend`));
    const erase = (id) =>
      server.sql('WITH i AS (DELETE FROM inbox_items WHERE task_id = $1) DELETE FROM tasks WHERE id = $1', [id]);
    await erase(failed.id);
    expect(failure(await get(first.files[0]))).toEqual([404, 'FILE_NOT_FOUND']);
    expect(String(await download((await agent.next()).files[0]))).toBe('mine');
    await erase(taskId);
    await until(async () => (await stored(agent)).files === 0, 'the sweep');
  });

  test('with their agent, which frees the quota', async () => {
    const workspace = await server.workspace();
    const agent = await server.agent(OPEN, workspace);
    await agent.send(undefined, { parts: [raw('sent')] });
    await ok(tryAgentUpload(agent, await agent.next(), Buffer.alloc(5000 * KiB)));
    await ok(server.admin('DELETE', `/agents/${agent.handle}`));
    await until(async () => (await stored(agent)).files === 0, 'the erasure');
    expect(await usage(server, workspace)).toMatchObject({ bytes: 0, anonymousBytes: 0 });
  });
});
