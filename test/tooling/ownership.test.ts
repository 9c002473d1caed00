import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { ITEM_STATES, STORED_TASK_STATES } from '../../dist/apps/api/src/common/states.js';
import { foreignWrites, OWNERS, upwardCalls } from './ownership.js';

const API = 'apps/api/src';
const files = Object.fromEntries(
  readdirSync(API, { recursive: true })
    .filter((path) => /\.(ts|sql)$/.test(path))
    .map((path) => [path.replaceAll(sep, '/'), readFileSync(join(API, path), 'utf8')]),
);
const schema = readFileSync('test/operations/stored/schema.sql', 'utf8');
const quotedIn = (text) => [...text.matchAll(/'([\w-]+)'/g)].map(([, word]) => word);
const modules = quotedIn(/MODULES = \[[^\]]+/.exec(readFileSync('.dependency-cruiser.cjs', 'utf8'))[0]);

test('every table has one owner', () => {
  const tables = [...schema.matchAll(/^CREATE TABLE (\w+)/gm)].map(([, table]) => table);
  expect(Object.values(OWNERS).flat().sort()).toEqual(tables.sort());
});

test("no module writes another's table", () => {
  expect(foreignWrites(files)).toEqual([]);
});

test.each([
  ['desk/a.ts', "query(`UPDATE inbox_items SET state = 'done'`)", 'inbox_items'],
  ['erasure/a.ts', 'WITH gone AS (DELETE FROM\n  tasks RETURNING id) SELECT 1', 'tasks'],
  ['hosted/routines/a.sql', 'insert into deliveries VALUES (1)', 'deliveries'],
  ['agents/a.ts', 'manager.update(Member, { id }, fields)', 'members'],
  ['a.ts', 'INSERT INTO workspaces VALUES (1)', 'workspaces'],
])('a write in %s is reported: %s', (path, text, table) => {
  expect(foreignWrites({ ...files, [path]: text })).toEqual([`${path} writes ${table}`]);
});

test("nothing calls a later module's database function", () => {
  expect(upwardCalls(files, modules)).toEqual([]);
  const upward = { ...files, 'outbox/routines/a.sql': 'PERFORM wake_agent(a, ids);' };
  expect(upwardCalls(upward, modules)).toEqual(['outbox/routines/a.sql calls wake_agent']);
});

test.each([
  ['tasks', STORED_TASK_STATES],
  ['task_events', STORED_TASK_STATES],
  ['inbox_items', ITEM_STATES],
])('%s takes exactly the listed states', (table, states) => {
  const [check] = new RegExp(`ALTER TABLE ${table} ADD CHECK \\(\\(state = .*`).exec(schema);
  expect(quotedIn(check).sort()).toEqual([...states].sort());
});
