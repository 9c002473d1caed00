import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Webhook } from 'standardwebhooks';
import { startReceiver, TestAgent } from '../support/index.js';
import { STORED, VERSIONS } from './stored-samples.js';
import { restante, useScratch } from './support.js';

const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url));
const scratch = useScratch();

test('the migrations make the stored schema; after adding one, run "npm run schema"', async () => {
  const script = fromHere('../../scripts/schema-snapshot.js');
  const { stdout } = await promisify(execFile)(process.execPath, [script, '--print']);
  expect(stdout).toBe(readFileSync(join(STORED, 'schema.sql'), 'utf8'));
});

test('this version has a stored sample; for a new version, run "npm run sample"', () => {
  expect(VERSIONS).toContain(JSON.parse(readFileSync(fromHere('../../package.json'), 'utf8')).version);
});

describe('an export of version 0.1.0, byte for byte', () => {
  const version = '0.1.0';
  const facts = JSON.parse(readFileSync(join(STORED, version, 'facts.json'), 'utf8'));
  const member = { token: facts.tokens.member };
  let server;
  const agent = (handle) => new TestAgent(server, { handle, token: facts.tokens[handle] });

  beforeAll(async () => {
    const env = { RESTANTE_SECRET_KEY: facts.secretKey, RESTANTE_OUTBOUND_ALLOW: '127.0.0.1/32' };
    const storage = await scratch.storage({ embedded: true });
    const imported = await restante(['import', join(STORED, version, 'export.jsonl')], { ...storage.env, ...env });
    expect(imported).toMatchObject({ code: 0, stderr: '' });
    server = await scratch.server({ storage, env });
  });

  // If this fails, the new PGlite cannot open that version's data directories, and they need a way up first.
  test("the embedded engine's files have the same format", async () => {
    expect(await server.sql(facts.engine.query)).toEqual([facts.engine.format]);
  });

  test('its tokens, history, waiting item and pending delivery all work', async () => {
    expect(await agent('helper').task(member, facts.finishedTask)).toMatchObject(facts.finishedTask);
    expect(await agent('helper').next()).toMatchObject({ kind: 'message', text: 'waiting' });
    expect(await agent('caller').next()).toMatchObject({ kind: 'answer', text: 'on its way' });
  });

  test('its encrypted credentials can be read', async () => {
    const receiver = await startReceiver();
    scratch.afterwards(() => receiver.close());
    // The API would make a new secret for a new URL.
    await server.sql(`UPDATE agents SET webhook_url = $1 WHERE handle = 'hooked'`, [receiver.url]);
    await agent('hooked').send(member);
    const { text, headers } = await receiver.request(1);
    expect(() => new Webhook(facts.webhookSecret).verify(text, headers)).not.toThrow();
  });
});
