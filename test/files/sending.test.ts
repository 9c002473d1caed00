import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import {
  call,
  failure,
  message,
  ok,
  refusal,
  rpc03,
  startReceiver,
  times,
  until,
  useSharedServer,
} from '../support/index.js';
import {
  ANY_FILE,
  beginPost,
  download,
  KiB,
  MiB,
  raw,
  replyWithFile,
  sha,
  stored,
  tryAgentUpload,
  tryUpload,
  turnedAway,
  upload,
  usage,
} from './support.js';

const server = useSharedServer();
const NOTHING = { files: 0, bytes: 0 };
let member;
beforeAll(async () => (member = await server.member()));

describe('a file', () => {
  test.each([0, 1, 256 * KiB, 256 * KiB + 1, 3 * MiB])(
    'of %d bytes comes through whole, inline or uploaded',
    async (size) => {
      const [agent, content] = [await server.agent(ANY_FILE), randomBytes(size)];
      const uploaded = await upload(agent, member, content, { filename: 'b.bin', type: 'application/octet-stream' });
      const task = await agent.send(member, { parts: [{ text: 'See these.' }, raw(content, 'a.pdf'), uploaded] });
      const item = await agent.next();
      expect(item.text).toBe('See these.\n[file: a.pdf]\n[file: b.bin]');
      expect(item.files).toEqual([
        { filename: 'a.pdf', mediaType: 'application/pdf', bytes: size, url: item.message.parts[1].url },
        { filename: 'b.bin', mediaType: 'application/octet-stream', bytes: size, url: item.message.parts[2].url },
      ]);
      expect(task.history[0].parts[1]).toEqual({
        url: expect.any(String),
        filename: 'a.pdf',
        mediaType: 'application/pdf',
      });
      for (const part of [...item.files, task.history[0].parts[1]])
        expect(sha(await download(part))).toBe(sha(content));
      expect(await stored(agent)).toEqual({ files: 2, bytes: 2 * size });
    },
  );

  test('goes both ways over 0.3', async () => {
    const [agent, content] = [await server.agent(ANY_FILE), randomBytes(2 * MiB)];
    const parts = [
      { kind: 'file', file: { bytes: content.toString('base64'), name: 'in.pdf', mimeType: 'application/pdf' } },
    ];
    const params = {
      message: { kind: 'message', messageId: randomUUID(), role: 'user', parts },
      configuration: { blocking: false },
    };
    const { id } = (await ok(rpc03(agent.url, member, 'message/send', params))).result;
    const item = await agent.next();
    expect(sha(await download(item.files[0]))).toBe(sha(content));
    await ok(replyWithFile(agent, item, 'the report'));
    const { artifacts } = (await ok(rpc03(agent.url, member, 'tasks/get', { id }))).result;
    expect(artifacts).toHaveLength(1);
    const { kind, file } = artifacts[0].parts[1];
    expect([kind, file.name, file.mimeType]).toEqual(['file', 'report.txt', 'text/plain']);
    expect(String(await download({ url: file.uri }))).toBe('the report');
  });

  test('is a signed URL in lists, streams, pushes and answers, and only an ID in the log', async () => {
    const [agent, asker, receiver] = [await server.agent(ANY_FILE), await server.agent(), await startReceiver()];
    const configuration = { taskPushNotificationConfig: { url: receiver.url } };
    const streaming = agent.rpc(asker, 'SendStreamingMessage', {
      message: message({ parts: [raw('in')] }),
      configuration,
    });
    const item = await agent.next();
    const { part } = await ok(tryAgentUpload(agent, item, 'a draft'));
    await ok(agent.act('progress', item, { artifact: { parts: [part] } }));
    await ok(replyWithFile(agent, item, 'the report'));
    const answer = await asker.next();
    await until(() => receiver.requests.some(({ text }) => text.includes('TASK_STATE_COMPLETED')), 'the last push');
    receiver.close();
    const views = {
      stream: (await streaming).text,
      pushes: receiver.requests.map(({ text }) => text).join(),
      list: (await agent.rpc(asker, 'ListTasks', { includeArtifacts: true })).text,
    };
    for (const text of Object.values(views)) {
      expect(text).not.toMatch(/sha256|"file":/);
      const contents = await Promise.all([...text.matchAll(/"url":"([^"]+)"/g)].map(([, url]) => download({ url })));
      expect(contents.map(String)).toEqual(expect.arrayContaining(['a draft', 'the report']));
    }
    expect(String(await download(answer.files[0]))).toBe('the report');
    const log = await server.sql('SELECT message::text, artifacts::text FROM task_events WHERE task_id = $1', [
      item.taskId,
    ]);
    expect(JSON.stringify(log)).not.toMatch(/signature|upload=|"raw/);
  });

  test('that is only a URL is passed on and never fetched, and an agent’s raw part stays as it is', async () => {
    const [agent, receiver] = [await server.agent({ acceptedFileTypes: ['application/pdf'] }), await startReceiver()];
    const part = { url: `${receiver.url}/contract.pdf` };
    const task = await agent.send(member, { parts: [part] });
    const item = await agent.next();
    expect([item.message.parts, item.files]).toEqual([[part], undefined]);
    await ok(agent.act('reply', item, { parts: [raw('inline')] }));
    expect((await agent.task(member, task)).status.message.parts).toEqual([raw('inline')]);
    expect([receiver.requests, await stored(agent)]).toEqual([[], NOTHING]);
    receiver.close();
  });

  test('may come in a chunked or a compressed body, and after "Expect: 100-continue"', async () => {
    const [agent, content] = [await server.agent(ANY_FILE), randomBytes(2 * MiB)];
    const body = () => JSON.stringify({ message: message({ parts: [raw(content)] }) });
    const post = async (path, headers, bytes) => {
      const { request, answer } = beginPost(agent.url + path, member, { 'a2a-version': '1.0', ...headers });
      if (headers.expect) await once(request, 'continue');
      request.end(bytes);
      return ok(answer);
    };
    await post('/message:send', { expect: '100-continue' }, body());
    await post('/message:send', { 'content-encoding': 'gzip' }, gzipSync(body()));
    await agent.send(member, { parts: [(await post('/files', { expect: '100-continue' }, content)).part] });
    const items = await agent.lease({ max: 3 });
    expect(await Promise.all(items.map(async ({ files }) => sha(await download(files[0]))))).toEqual(
      Array(3).fill(sha(content)),
    );
  });
});

test('the card declares the types, which are matched whatever their case and parameters', async () => {
  const agent = await server.agent({ acceptedFileTypes: [' Application/PDF', 'image/*'], whoCanWrite: 'anyone' });
  const card = await ok(call('GET', agent.cardUrl));
  expect(card.defaultInputModes).toEqual(['text/plain', 'application/json', 'application/pdf', 'image/*']);
  await agent.send(member, {
    parts: [raw('x', 'a', 'IMAGE/PNG'), raw('x', 'b', 'application/pdf; v=2'), raw('x', 'C.PDF')],
  });
  expect(failure(await server.admin('PATCH', `/agents/${agent.handle}`, { acceptedFileTypes: ['pdf'] }))).toEqual([
    400,
    'INVALID_REQUEST',
  ]);
});

describe('a repeat', () => {
  test('stores no second copy, even when many come at once or upload the file again', async () => {
    const [agent, content] = [await server.agent(ANY_FILE), randomBytes(300 * KiB)];
    const inline = { messageId: 'one', parts: [raw(content, 'notes.txt')] };
    const tasks = await times(5, () => agent.send(member, inline));
    const again = await agent.send(member, { messageId: 'one', parts: [await upload(agent, member, content)] });
    expect(new Set([...tasks, again].map(({ id }) => id)).size).toBe(1);
    expect(await stored(agent)).toEqual({ files: 1, bytes: content.length });
    expect(sha(await download(again.history[0].parts[0]))).toBe(sha(content));
  });

  test('of a message or a reply may name the same upload, and one with other bytes is refused', async () => {
    const agent = await server.agent(ANY_FILE);
    const sent = { messageId: 'one', parts: [await upload(agent, member, 'first')] };
    expect((await agent.send(member, sent)).id).toBe((await agent.send(member, sent)).id);
    expect(refusal(await agent.trySend(member, { ...sent, parts: [raw('other')] }))[2]).toBe('MESSAGE_ID_REUSED');
    const item = await agent.next();
    expect(String(await download(item.files[0]))).toBe('first');
    const parts = [(await ok(tryAgentUpload(agent, item, 'report'))).part];
    expect(await ok(agent.act('reply', item, { parts }))).toEqual(await ok(agent.act('reply', item, { parts })));
    expect(await stored(agent)).toEqual({ files: 2, bytes: 11 });
  });
});

describe('a message is refused whole, and leaves nothing', () => {
  test.each([
    ['a wrong type', raw('x', 'a.zip'), [200, -32005, 'CONTENT_TYPE_NOT_SUPPORTED'], /application\/zip, only text\/\*/],
    ['a URL of a wrong type', { url: 'https://example.com/a.zip' }, [200, -32005, 'CONTENT_TYPE_NOT_SUPPORTED'], /zip/],
    ['half a URL', { url: 'a.txt' }, [200, -32602, 'INVALID_REQUEST'], /parts\[1\].url must be a whole URL/],
    ['no media type', raw('x', 'a', 'text'), [200, -32602, 'INVALID_REQUEST'], /parts\[1\].mediaType must be/],
    ['bad base64', { raw: 'not base64!', filename: 'a.txt' }, [200, -32602, 'INVALID_REQUEST'], /must be base64/],
    ['a file that is too large', raw('x'.repeat(KiB + 1)), [413, -32600, 'FILE_TOO_LARGE'], /1 KiB/],
  ])('for %s', async (_, part, expected, words) => {
    const agent = await server.agent({ acceptedFileTypes: ['text/*'], maxFileBytes: KiB });
    const answer = await agent.trySend(member, { parts: [raw('x'.repeat(KiB)), part] });
    expect([refusal(answer), answer.body.error.message]).toEqual([expected, expect.stringMatching(words)]);
    expect([await stored(agent), await agent.look()]).toEqual([NOTHING, []]);
  });

  test('for a task that is not there, or a quota with room for only its first file', async () => {
    const workspace = await server.workspace();
    await ok(server.admin('PATCH', `/workspaces/${workspace}`, { fileQuotaBytes: 10 }));
    const [agent, own] = [await server.agent(ANY_FILE, workspace), await server.member('member', workspace)];
    expect(refusal(await agent.trySend(own, { taskId: randomUUID(), parts: [raw('x')] }))[2]).toBe('TASK_NOT_FOUND');
    expect(refusal(await agent.trySend(own, { parts: [raw('123456'), raw('12345')] }))).toEqual([
      429,
      -32000,
      'FILE_QUOTA_EXCEEDED',
    ]);
    expect([await stored(agent), (await usage(server, workspace)).bytes, await agent.look()]).toEqual([NOTHING, 0, []]);
    await agent.send(own, { parts: [raw('123456'), raw('1234')] });
  });

  test('for over 25 MiB inline, or over 1 MiB of anything but files', async () => {
    const agent = await server.agent(ANY_FILE);
    const half = raw(Buffer.alloc(12.5 * MiB), 'a.bin');
    for (const fields of [{ parts: [half, half, raw('x')] }, { parts: [raw('x')], unknown: Array(MiB).fill(0) }]) {
      const answer = await agent.trySend(member, fields);
      expect([answer.status, answer.body.error.message]).toEqual([
        413,
        expect.stringContaining('Upload larger files first'),
      ]);
    }
    expect(await stored(agent)).toEqual(NOTHING);
    await agent.send(member, { parts: [half, half] });
  });

  test('at an agent with default settings', async () => {
    const agent = await server.agent();
    expect(refusal(await agent.trySend(member, { parts: [raw('x')] }))).toEqual([
      200,
      -32005,
      'CONTENT_TYPE_NOT_SUPPORTED',
    ]);
    expect((await agent.trySend(member, { parts: [raw(Buffer.alloc(MiB))] })).body.error.message).toMatch(
      /takes no files/,
    );
    expect(turnedAway(await tryUpload(agent, member, 'x'))).toEqual([400, 'CONTENT_TYPE_NOT_SUPPORTED']);
  });
});

describe('an upload', () => {
  test('that is cut off, or outgrows the limit without having named its length, leaves nothing', async () => {
    const workspace = await server.workspace();
    const [agent, own] = [
      await server.agent({ ...ANY_FILE, maxFileBytes: MiB }, workspace),
      await server.member('member', workspace),
    ];
    const cut = beginPost(`${agent.url}/files`, own, { 'content-length': MiB });
    cut.request.write(Buffer.alloc(600 * KiB));
    await until(async () => (await stored(agent)).bytes > 0, 'its first chunks');
    cut.request.destroy();
    await until(async () => (await stored(agent)).files === 0, 'it to be erased');

    const endless = beginPost(`${agent.url}/files`, own, {});
    endless.request.write(Buffer.alloc(2 * MiB));
    expect(turnedAway(await endless.answer)).toEqual([413, 'FILE_TOO_LARGE']);
    expect([await stored(agent), (await usage(server, workspace)).bytes]).toEqual([NOTHING, 0]);
  });

  test('takes its type from its name where curl names none, and says what is wrong with a form', async () => {
    const agent = await server.agent(ANY_FILE);
    const type = 'application/x-www-form-urlencoded';
    expect(await upload(agent, member, 'x', { filename: 'a.pdf', type })).toMatchObject({
      mediaType: 'application/pdf',
    });
    expect(await upload(agent, member, 'x', { filename: '', type: 'image/png' })).toMatchObject({
      filename: 'file.png',
    });
    const form = await tryUpload(agent, member, 'x', { type: 'multipart/form-data; boundary=a' });
    expect([form.status, form.body.error.message]).toEqual([400, expect.stringContaining('--data-binary')]);
  });

  test('by an agent needs its lease, and is held to the same size', async () => {
    const agent = await server.agent({ maxFileBytes: 5 });
    await agent.send(member);
    const item = await agent.next();
    expect(failure(await tryAgentUpload(agent, { ...item, leaseToken: randomUUID() }, 'x'))).toEqual([
      409,
      'LEASE_LOST',
    ]);
    expect(failure(await tryAgentUpload(agent, { ...item, leaseToken: '' }, 'x'))).toEqual([400, 'INVALID_REQUEST']);
    expect(failure(await tryAgentUpload(await server.agent(), item, 'x'))).toEqual([404, 'NOT_FOUND']);
    expect(failure(await tryAgentUpload(agent, item, '123456'))).toEqual([413, 'FILE_TOO_LARGE']);
    await ok(replyWithFile(agent, item, '12345'));
    expect(await stored(agent)).toEqual({ files: 1, bytes: 5 });
  });
});

describe.each([
  ['an upload', '/files'],
  ['a large send', ''],
])('%s is refused before its body is sent', (_, path) => {
  const reasonOf = async (agent, caller) => {
    const { request, answer } = beginPost(agent.url + path, caller, {
      'content-length': 10 * MiB,
      expect: '100-continue',
    });
    const invited = once(request, 'continue').then(
      () => 'invited',
      () => answer,
    );
    const outcome = await Promise.race([answer, invited]);
    request.destroy();
    return outcome === 'invited' ? outcome : /"reason":"(\w+)"/.exec(outcome.text)[1];
  };

  test('from a stranger, with a wrong token, during a pause, over a limit and over the quota', async () => {
    const workspace = await server.workspace();
    const agent = await server.agent({ ...ANY_FILE, teamHourlyLimit: 1 }, workspace);
    const own = await server.member('member', workspace);
    expect(await reasonOf(agent, own)).toBe('invited');
    expect(await reasonOf(agent, undefined)).toBe('CALLER_NOT_ALLOWED');
    expect(await reasonOf(agent, { token: 'wrong' })).toBe('INVALID_TOKEN');
    await ok(server.admin('PATCH', `/workspaces/${workspace}`, { fileQuotaBytes: 5 * MiB }));
    expect(await reasonOf(agent, own)).toBe('FILE_QUOTA_EXCEEDED');
    await agent.send(own);
    expect(await reasonOf(agent, own)).toBe('TEAM_HOURLY_LIMIT');
    await agent.set({ paused: true });
    expect(await reasonOf(agent, own)).toBe('AGENT_PAUSED');
  });
});

describe('the quota', () => {
  test('is exact for uploads that come at once, and only the administrator sets it', async () => {
    const workspace = await server.workspace();
    const [agent, owner] = [await server.agent(ANY_FILE, workspace), await server.member('owner', workspace)];
    const set = (token) => server.as(token, 'PATCH', `/workspaces/${workspace}`, { fileQuotaBytes: 700 });
    expect(failure(await set(owner.token))).toEqual([403, 'FORBIDDEN']);
    await ok(set(server.adminToken));
    const answers = await times(20, () => tryUpload(agent, owner, 'x'.repeat(100)));
    expect(answers.filter(({ status }) => status === 201)).toHaveLength(7);
    expect(await usage(server, workspace)).toEqual({ bytes: 700, anonymousBytes: 0, quotaBytes: 700 });
  });

  test('gives anonymous callers a quarter, and half with the answers to them', async () => {
    const workspace = await server.workspace();
    await ok(server.admin('PATCH', `/workspaces/${workspace}`, { fileQuotaBytes: 400 }));
    const agent = await server.agent({ ...ANY_FILE, whoCanWrite: 'anyone' }, workspace);
    await agent.send(undefined, { parts: [raw('x'.repeat(100))] });
    expect(turnedAway(await tryUpload(agent, undefined, 'x'))).toEqual([429, 'FILE_QUOTA_EXCEEDED']);
    const item = await agent.next();
    expect(failure(await tryAgentUpload(agent, item, 'x'.repeat(101)))).toEqual([429, 'FILE_QUOTA_EXCEEDED']);
    await ok(replyWithFile(agent, item, 'x'.repeat(100)));
    await upload(agent, await server.guest(workspace), 'x'.repeat(200));
  });

  test('is no way to fill the database with empty files', async () => {
    const agent = await server.agent({ ...ANY_FILE, whoCanWrite: 'anyone' });
    await upload(agent, undefined, '');
    await server.sql(
      `INSERT INTO files SELECT gen_random_uuid(), workspace_id, agent_id, uploader, for_anonymous, filename, media_type,
         bytes, sha256, erase_at FROM files, generate_series(2, 200) WHERE agent_id = $1`,
      [agent.id],
    );
    expect(turnedAway(await tryUpload(agent, undefined, ''))).toEqual([429, 'TOO_MANY_UPLOADS']);
    await upload(agent, member, '');
  });
});
