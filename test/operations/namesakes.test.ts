import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Browser } from '../accounts/browser.js';
import { failure, ok } from '../support/index.js';
import { STORED } from './stored-samples.js';
import { restante, rewritten, useScratch } from './support.js';

// Written by version 0.1.0: one email in four workspaces. Two of them have the same password, and one is only invited.
const stored = (ending) => readFileSync(join(STORED, '0.1.0', `namesakes.${ending}`), 'utf8');
const { env, email, members } = JSON.parse(stored('json'));
const [first, second, third, invited] = members;
const scratch = useScratch();
let server;

beforeAll(async () => {
  const [file, storage] = [scratch.path(), await scratch.emptyDatabase()];
  // Its sessions and invitations must not have expired, whatever the date.
  const unexpired = (line) =>
    line.replace(/^(\[.*"[0-9a-f]{64}",.*")\d{4}(-[^"]+"\])$/, (_all, start, end) => `${start}2999${end}`);
  writeFileSync(
    file,
    rewritten(stored('export.jsonl'), (lines) => lines.map(unexpired)),
  );
  expect(await restante(['import', file], { ...storage.env, ...env })).toMatchObject({ code: 0, stderr: '' });
  server = await scratch.server({ storage, env });
});

const sessionOf = ({ cookie }) => Object.assign(new Browser(server), { cookie });

test('each stored password and session reaches what it reached before, and no more', async () => {
  for (const member of [first, second, third]) {
    const { id, workspace, role, password } = member;
    const fresh = new Browser(server);
    await ok(fresh.signIn(email, password, workspace));
    for (const browser of [fresh, sessionOf(member)]) {
      expect(await ok(browser.call('GET', '/me'))).toMatchObject({ id, workspace, role });
      expect(await browser.workspaces()).toEqual([workspace]);
      for (const other of members.filter((each) => each !== member)) {
        expect(failure(await browser.inTab(other.workspace, 'GET', '/me'))).toEqual([403, 'NOT_A_MEMBER']);
      }
    }
  }
  expect((await new Browser(server).signIn(email, first.password, second.workspace)).status).toBe(401);
  expect((await ok(server.admin('GET', '/accounts'))).items.map((each) => each.mayCreateWorkspaces)).toEqual([
    false,
    false,
    false,
  ]);
});

test('a member who had a token is told from one who was invited again', async () => {
  const { items } = await ok(server.admin('GET', '/workspaces/main/members'));
  expect(items.map((member) => `${member.email} ${member.status}`)).toEqual([
    'had-a-token@example.com token-only',
    'invited-again@example.com invited',
    `${email} joined`,
  ]);
});

test('proof joins two of them and takes the stored invitation, and the third stays apart', async () => {
  const browser = sessionOf(first);
  const other = { email, password: second.password };
  await ok(
    browser.call('POST', '/account/join', { other, currentPassword: first.password, password: 'for two of them' }),
  );
  await ok(browser.accept(invited.inviteUrl, { currentPassword: 'for two of them', password: 'for three of them' }));
  expect(await browser.workspaces()).toEqual(['main', 'second', 'invited']);
  expect([await sessionOf(second).workspaces(), await sessionOf(third).workspaces()]).toEqual([401, ['third']]);
  expect((await ok(new Browser(server).signIn(email, first.password))).workspace).toBe('third');
});
