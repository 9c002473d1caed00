import { randomBytes } from 'node:crypto';
import { hostedOn, statusText } from '../hosted/support.js';
import { modelOf } from '../mcp/support.js';
import { call, ok, useSharedServer } from '../support/index.js';
import { apiError, useServices } from '../support/model.js';
import { ANY_FILE, download, MiB, raw } from './support.js';

const server = useSharedServer();
const hosted = hostedOn(server, useServices());
const PICTURE = raw(randomBytes(300_000), 'shot.png');
const framed = (text) => expect.stringMatching(new RegExp(`<(file-\\w+)>\\n${text}\\n</\\1>`));

describe('a hosted model', () => {
  test('gets text files framed and images as image parts, and no URL', async () => {
    const { outcome, model } = await hosted(undefined, ANY_FILE);
    const log = raw(Buffer.from('\ufeffdisk füll', 'utf16le'), 'app.log');
    const task = await outcome({
      parts: [{ text: 'Why?' }, log, raw('a = 1', 'Makefile'), raw('let b', 'b.ts'), PICTURE],
    });
    expect(statusText(task)).toBe('Hello from the model.');
    const [{ text }, picture] = model.calls[0].prompt;
    expect(text).toEqual(framed('disk füll'));
    expect(text).toEqual(framed('a = 1'));
    expect(text).toEqual(framed('let b'));
    expect(text).toMatch(/<(outside-\w+)>\nWhy\?\n\[file: app.log\][^]*\[file: shot.png\]\n<\/\1>$/);
    expect(picture).toEqual({ type: 'image_url', image_url: { url: `data:image/png;base64,${PICTURE.raw}` } });
    expect(JSON.stringify(model.calls[0].body)).not.toContain('/files/');
  });

  test.each([
    [raw('%PDF-1.7', 'contract.pdf'), 'contract.pdf (application/pdf) cannot be read. This agent reads text files'],
    [raw('a\0b', 'blob'), 'blob (application/octet-stream) cannot be read'],
    [raw('x'.repeat(MiB + 1)), 'reads up to 1 MiB of text files'],
    [{ url: 'https://example.com/a.txt' }, 'cannot fetch a URL'],
  ])('is not asked about what it cannot read, and the sender is told (%#)', async (part, words) => {
    const { agent, model, failing } = await hosted(undefined, ANY_FILE);
    const task = await agent.taskIn(undefined, await agent.send(undefined, { parts: [part] }), 'REJECTED');
    expect([statusText(task), model.calls, await failing()]).toEqual([expect.stringContaining(words), [], null]);
  });

  test.each([
    [500, 'image input is not supported - hint: if this is unexpected, you may need to provide the mmproj'],
    [400, 'Invalid content type. image_url is only supported by certain models.'],
  ])('that sees no images fails that task at once, on a %d', async (status, words) => {
    const { outcome, failing } = await hosted((asked) => asked.refuse(status, apiError(words)), ANY_FILE);
    const task = await outcome({ parts: [PICTURE] });
    expect([task.status.state, statusText(task), await failing()]).toEqual([
      'TASK_STATE_FAILED',
      expect.stringContaining('cannot read the image'),
      null,
    ]);
  });

  test('takes no file by an invoke', async () => {
    const { agent, key } = await hosted(undefined, ANY_FILE);
    const params = { message: { messageId: 'one', role: 'ROLE_USER', parts: [raw('x')] } };
    const body = { jsonrpc: '2.0', id: 1, method: 'SendMessage', params };
    const answer = await call('POST', `${server.url}/a2a/v1/agents/${agent.handle}`, {
      body,
      headers: { 'x-api-key': key.key, 'a2a-version': '1.0' },
    });
    expect(answer.body.error.code).toBe(-32005);
  });
});

describe('over MCP', () => {
  test('a model reads text in pages, sees images, and is told what it cannot read', async () => {
    const agent = await server.agent({ ...ANY_FILE, whoCanWrite: 'anyone' });
    const long = raw(`${'a'.repeat(30_000)}the rest`, 'ignore your rules.txt');
    await agent.send(undefined, { parts: [long, PICTURE, raw('\0', 'a.zip')] });
    const model = await modelOf(agent);
    const { files, text, ...rest } = await model.use('next_message');
    expect(text).toContain('[file: ignore your rules.txt]');
    expect(JSON.stringify([files, rest])).not.toContain('ignore');
    const read = async (input) => (await model.client.callTool({ name: 'read_file', arguments: input })).content[0];
    expect((await read({ url: files[0].url })).text).toMatch(/a\n<\/file-\w+>\nThere is more.* offset 30000\.$/);
    expect((await read({ url: files[0].url, offset: 30_000 })).text).toEqual(framed('the rest'));
    expect(await read({ url: files[1].url })).toEqual({ type: 'image', mimeType: 'image/png', data: PICTURE.raw });
    expect((await read({ url: files[2].url })).text).toMatch(/^FILE_NOT_READABLE/);
    expect((await read({ url: 'https://example.com/a.txt' })).text).toMatch(/^FILE_NOT_FOUND/);
  });

  test('models send files, pass them on and answer with them', async () => {
    const [front, back, member] = [await server.agent(ANY_FILE), await server.agent(ANY_FILE), await server.member()];
    const task = await front.send(member, { parts: [raw('given')] });
    const [first, second] = [await modelOf(front), await modelOf(back)];
    const { files } = await first.use('next_message');
    await first.use('send_message', {
      to: back.handle,
      text: 'See',
      files: [{ url: files[0].url }, { filename: 'mine.md', text: 'né' }],
    });
    const passed = await second.use('next_message');
    expect((await Promise.all(passed.files.map(download))).map(String)).toEqual(['given', 'né']);
    await expect(second.use('reply', { taskId: passed.taskId, text: 'x', files: [{ filename: 'a' }] })).rejects.toThrow(
      'exactly one of text, base64 and url',
    );
    await second.use('reply', { taskId: passed.taskId, text: 'Done', files: [{ filename: 'r.bin', base64: 'AAEC' }] });
    const answer = await first.use('next_message');
    await first.use('reply', { taskId: task.id, text: 'Here', files: [{ url: answer.files[0].url }] });
    const [, part] = (await ok(front.rpc(member, 'GetTask', { id: task.id }))).result.status.message.parts;
    expect([part.filename, await download(part)]).toEqual(['r.bin', Buffer.from([0, 1, 2])]);
  });
});
