import { hash, hkdfSync, randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SecretBox } from '../../dist/apps/api/src/common/secrets.js';
import { openEndpoint } from '../../dist/apps/api/src/models/endpoint-settings.js';
import { Browser } from '../accounts/browser.js';
import { call, ok } from '../support/index.js';
import { STORED } from './stored-samples.js';
import { restante, rewritten, useScratch } from './support.js';

const KEY = 'k'.repeat(40);
const ADMIN = 'a'.repeat(40);
const METRICS = 'm'.repeat(40);
const scratch = useScratch();
let server, env;

const workspace = randomUUID();
const person = (name) => ({ kind: 'member', id: randomUUID(), name: `${name}@example.com` });
const [owner, demoted, removed] = ['owner', 'demoted', 'removed'].map(person);
const admin = { kind: 'admin', name: 'administrator' };
const keyIds = {};

/** The rows that version 0.1.0 would have written for a workspace with a past. */
function history() {
  const tables = {};
  const add = (table, row) => (tables[table] ??= []).push(row);
  let seconds = 0;
  const later = () => new Date(Date.UTC(2026, 0, 1, 0, 0, ++seconds)).toISOString();
  const own = (at) => ({ workspace_id: workspace, created_at: at });
  const log = (actor, action, target, changes = {}, at = later()) => {
    add('audit_entries', {
      id: 1000 + (tables.audit_entries?.length ?? 0),
      ...own(at),
      actor,
      action,
      target,
      changes,
    });
    return at;
  };
  add('workspaces', { id: workspace, slug: 'past', name: 'past' });
  const member = ({ id, name }, role, at = later()) => add('members', { id, ...own(at), email: name, role });
  member(owner, 'owner');
  member(demoted, 'member');

  const agent = randomUUID();
  add('agents', { id: agent, ...own(later()), handle: 'reborn', name: 'reborn', description: '', skills: [] });
  add('handles', { handle: 'reborn', workspace_id: workspace, holder_id: agent });
  const token = (name, at) => add('tokens', { ...own(at), holder_kind: 'agent', holder_id: agent, name, hash: name });
  for (const maker of [owner, demoted, removed]) token(`cli on ${maker.name}`, log(maker, 'token.create', 'reborn'));
  token('production', log(removed, 'token.create', 'reborn'));
  token('one of two', log(owner, 'token.create', 'reborn', {}, log(admin, 'token.create', 'reborn')));

  const invitation = (name, maker) => {
    const invited = person(name);
    member(invited, 'member', log(maker, 'member.invite', invited.name));
    add('password_links', { hash: hash('sha256', name), member_id: invited.id, expires_at: '2999-01-01' });
  };
  for (const name of ['waiting', 'overtaken', 'reset']) invitation(name, owner);
  invitation('by-demoted', demoted);
  invitation('by-removed', removed);
  for (const name of ['overtaken', 'reset']) log(admin, 'token.create', `${name}@example.com`);
  log(admin, 'member.link', 'reset@example.com');

  const key = (name, continuity) => {
    const id = (keyIds[name] = randomUUID());
    add('api_keys', {
      id,
      ...own(log(owner, 'key.create', name)),
      name,
      hash: name,
      agents: '{reborn,other}',
      continuity,
    });
  };
  const turn = (name, input) =>
    add('invoke_memory', {
      id: 1000 + seconds,
      key_id: keyIds[name],
      agent_id: agent,
      context_id: 'x',
      invocation_id: randomUUID(),
      input: JSON.stringify(input),
      answer: '"re"',
      characters: 5,
      created_at: later(),
    });
  key('stale', 'none');
  key('added, then renamed', 'none');
  key('added again', 'key');
  log(owner, 'agent.delete', 'reborn');
  log(owner, 'key.update', 'added again', { agents: { from: ['other'], to: ['reborn', 'other'] } });
  log(owner, 'key.update', 'first name', { agents: { from: ['other'], to: ['reborn', 'other'] } });
  log(owner, 'key.update', 'first name', { name: { from: 'first name', to: 'second name' } });
  log(owner, 'key.update', 'second name', { name: { from: 'second name', to: 'added, then renamed' } });
  for (const name of ['newer', 'narrowed', 'paused']) key(name, 'context');
  key('untouched', 'key');
  for (const name of Object.keys(keyIds)) turn(name, 'before');
  log(owner, 'key.update', 'added again', { continuity: { from: 'context', to: 'key' } });
  turn('added again', 'after');
  log(owner, 'key.update', 'narrowed', { continuity: { from: 'key', to: 'context' } });
  log(owner, 'key.update', 'paused', { continuity: { from: 'context', to: 'none' } });
  log(owner, 'key.update', 'paused', { continuity: { from: 'none', to: 'context' } });
  key('renamed', 'key');
  turn('renamed', 'before');
  log(owner, 'key.update', 'old name', { continuity: { from: 'context', to: 'key' } });
  log(owner, 'key.update', 'old name', { name: { from: 'old name', to: 'renamed' } });
  return tables;
}

beforeAll(async () => {
  const tables = Object.entries(history());
  const text = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
  const added = tables.flatMap(([table, rows]) => [
    { table, columns: Object.keys(rows[0]) },
    ...rows.map((row) => Object.values(row).map(text)),
  ]);
  const keyFingerprint = Buffer.from(hkdfSync('sha256', `"${KEY}"`, 'restante', 'fingerprint', 32)).toString('hex');
  const exported = rewritten(readFileSync(join(STORED, '0.1.0', 'export.jsonl'), 'utf8'), ([first]) => {
    const header = {
      ...JSON.parse(first),
      keyFingerprint,
      sequences: { audit_entries_id_seq: '2000' },
      rows: added.length - tables.length + 1,
    };
    const facts = [{ table: 'server_facts', columns: ['name', 'value'] }, ['secret-key-fingerprint', keyFingerprint]];
    return [header, ...facts, ...added].map((line) => JSON.stringify(line));
  });
  const [file, storage] = [scratch.path(), await scratch.emptyDatabase()];
  writeFileSync(file, exported);
  const secrets = {
    RESTANTE_SECRET_KEY: `"${KEY}"`,
    RESTANTE_ADMIN_TOKEN: `"${ADMIN}"`,
    RESTANTE_METRICS_TOKEN: `'${METRICS}'`,
  };
  env = { ...storage.env, ...secrets };
  expect(await restante(['import', file], env)).toMatchObject({ code: 0, stderr: '' });
  server = await scratch.server({ storage, env });
}, 240_000);

const listed = async (path) => (await ok(server.as(ADMIN, 'GET', path))).items;
const makers = (items) => Object.fromEntries(items.map(({ name, createdBy }) => [name, createdBy?.name ?? null]));

test("former operators' listeners end, and tokens of a former or uncertain maker are shown", async () => {
  const orphans = { production: removed.name, 'one of two': null };
  expect(makers(await listed('/agents/reborn/tokens'))).toEqual({ [`cli on ${owner.name}`]: owner.name, ...orphans });
  expect(makers(await listed('/workspaces/past/credentials?orphaned=true'))).toEqual(orphans);
});

test('a key loses the agents that were deleted under it, and what it heard under more privacy than it has now', async () => {
  const state = {};
  for (const { id, name, agents } of await listed('/workspaces/past/api-keys')) {
    state[name] = [agents, (await listed(`/api-keys/${id}/memory`)).map(({ input }) => input)];
  }
  expect(state).toEqual({
    stale: [['other'], []],
    'added again': [['reborn', 'other'], ['after']],
    renamed: [['reborn', 'other'], []],
    'added, then renamed': [['reborn', 'other'], []],
    newer: [['reborn', 'other'], ['before']],
    narrowed: [['reborn', 'other'], ['before']],
    paused: [['reborn', 'other'], []],
    untouched: [['reborn', 'other'], ['before']],
  });
});

test('only invitations that still have their reason work, and they end with their maker', async () => {
  const living = async () => {
    const names = [];
    for (const secret of ['waiting', 'overtaken', 'reset', 'by-demoted', 'by-removed']) {
      if ((await new Browser(server).call('POST', '/password-link/holder', { secret })).status === 200)
        names.push(secret);
    }
    return names;
  };
  expect(await living()).toEqual(['waiting', 'reset']);
  await ok(server.as(ADMIN, 'DELETE', `/members/${owner.id}`));
  expect(await living()).toEqual(['reset']);
});

test('quotes are no part of a token, at either end', async () => {
  for (const token of [ADMIN, `"${ADMIN}"`]) await ok(server.as(token, 'GET', '/me'));
  expect((await call('GET', `${server.url}/metrics`, { token: METRICS })).status).toBe(200);
  const list = (token) => restante(['workspace', 'list'], { RESTANTE_URL: server.url, RESTANTE_TOKEN: token });
  expect(await list(`“${ADMIN}”`)).toMatchObject({ code: 0, stdout: expect.stringContaining('past') });
  expect(await list('""')).toMatchObject({ code: 1, stderr: expect.stringContaining('nothing but quotes') });
});

test('data that was tied to a quoted secret key opens without the quotes too', async () => {
  await server.crashAndRestart({ env: { RESTANTE_SECRET_KEY: KEY } });
  await ok(server.as(ADMIN, 'GET', '/me'));
});

test("a model's key that was stored with its quotes is sent without them", () => {
  const secrets = SecretBox.matching(KEY, undefined);
  expect(openEndpoint(secrets, { sealedApiKey: secrets.seal('"sk-made-up"') }).apiKey).toBe('sk-made-up');
});
