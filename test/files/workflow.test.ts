import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GetTaskRequest, Task } from '@a2a-js/sdk';
import { removeScratchDirectories, runCli, scratchDirectory, startCli, stopPrograms } from '../cli/support/programs.js';
import { exportTo, restante, useScratch } from '../operations/support.js';
import { officialClient, sendRequest, until } from '../support/index.js';
import { beginPost, download, KiB, MiB, raw, sha, stored } from './support.js';

const env = { RESTANTE_SECRET_KEY: 'k'.repeat(32) };
const scratch = useScratch();
afterAll(() => stopPrograms().then(removeScratchDirectories));

const [pdf, log, padding] = [
  randomBytes(3_000_000),
  Buffer.from('a line of the log\r\n'.repeat(10_527)),
  randomBytes(1_800_000),
];
const report = Buffer.concat([pdf, log, padding]);
const WRITES_REPORT =
  'cat "$RESTANTE_FILES_DIR/contract.pdf" "$RESTANTE_FILES_DIR/app.log" padding >"$RESTANTE_OUT_DIR/report.pdf"; echo Done.';

test('a 3 MB PDF and a 200 KB log bring a 5 MB report, across kill -9 and an export, by the official client and the CLI', async () => {
  const server = await scratch.server({ env });
  const [cwd, guest] = [scratchDirectory(), await server.guest()];
  const agent = await server.agent({
    acceptedFileTypes: ['application/pdf', 'text/*'],
    whoCanWrite: 'listed',
    allowedHandles: [guest.handle],
  });
  for (const [name, bytes] of Object.entries({ 'contract.pdf': pdf, 'app.log': log, padding }))
    writeFileSync(join(cwd, name), bytes);
  const as = ({ token }) => ({ cwd, env: { RESTANTE_URL: server.url, RESTANTE_TOKEN: token } });

  const client = await officialClient(agent.url, guest.token);
  const parts = [
    { text: 'Check these.' },
    raw(pdf, 'contract.pdf', 'application/pdf'),
    raw(log, 'app.log', 'text/plain'),
  ];
  const { id } = await client.sendMessage(sendRequest({ parts }));
  const byCli = (
    await runCli(['send', agent.handle, 'Check these.', '--file', 'contract.pdf', '--file', 'app.log'], as(guest))
  ).stdout.trim();
  const sent = await stored(agent);
  beginPost(`${agent.url}/files?filename=a.pdf`, guest, { 'content-length': MiB }).request.write(
    Buffer.alloc(300 * KiB),
  );
  await until(async () => (await stored(agent)).bytes > sent.bytes, 'an upload to be under way');

  await server.crashAndRestart();
  await server.sql(`UPDATE files SET erase_at = erase_at - interval '5 minutes'; SELECT signal('files', '')`);
  await until(async () => (await stored(agent)).bytes === sent.bytes, 'the broken upload to be erased');
  const listener = startCli(['listen', '--exec', WRITES_REPORT], as(agent));
  for (const each of [id, byCli]) await agent.taskIn(guest, { id: each }, 'COMPLETED');
  await listener.stop();

  await server.crashAndRestart();
  const { artifacts } = Task.toJSON(await client.getTask(GetTaskRequest.fromJSON({ id })));
  expect(artifacts[0].parts[1]).toMatchObject({ filename: 'report.pdf', mediaType: 'application/pdf' });
  expect(sha(await download(artifacts[0].parts[1]))).toBe(sha(report));
  expect((await runCli(['task', 'show', agent.handle, byCli, '--save', 'out'], as(guest))).code).toBe(0);
  expect(sha(readFileSync(join(cwd, 'out/report.pdf')))).toBe(sha(report));

  const [file, storage] = [scratch.path('export.jsonl'), await scratch.emptyDatabase()];
  expect((await exportTo(server, file)).code).toBe(0);
  expect(readFileSync(file, 'utf8')).not.toContain('signature=');
  expect((await restante(['import', file], { ...storage.env, ...env })).code).toBe(0);
  const target = await scratch.server({ storage, env });
  expect(sha(await download((await agent.via(target).task(guest, { id })).artifacts[0].parts[1]))).toBe(sha(report));
  expect(await target.sql('SELECT bytes::int FROM file_usage')).toEqual([{ bytes: sent.bytes + 2 * report.length }]);
}, 300_000);
