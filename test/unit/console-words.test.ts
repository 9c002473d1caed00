import { asSentence, inputPaths, withName } from '../../apps/console/src/api/problems.js';
import { actionInWords } from '../../apps/console/src/audit/actions.js';
import { changeLines } from '../../apps/console/src/audit/change-lines.js';
import { mergeEdits } from '../../apps/console/src/components/merge-edits.js';
import { reasonInWords } from '../../apps/console/src/components/reasons.js';
import { timeTicks } from '../../apps/console/src/overview/time-ticks.js';

test("a form keeps both people's additions and removals, and reports any other clash", () => {
  const base = { list: ['a', 'b', 'c'], lines: 'a\nb', name: 'old', limit: 1, same: 1, untouched: 1 };
  const typed = {
    list: ['b', 'c', 'mine', 'both'],
    lines: 'a\nb\nmine',
    name: 'mine',
    limit: 2,
    same: 2,
    untouched: 1,
  };
  const stored = {
    list: ['a', 'c', 'both', 'theirs'],
    lines: 'b\ntheirs',
    name: 'theirs',
    limit: 1,
    same: 2,
    untouched: 2,
  };
  expect(mergeEdits({ base, typed, stored }, ['lines'])).toEqual({
    changes: { list: ['c', 'mine', 'both', 'theirs'], lines: 'b\nmine\ntheirs', limit: 2, same: 2 },
    clashes: ['name'],
  });
});

test.each([
  ['skills[1].id', 'skills.1.id'],
  ['hosted.baseUrl', 'baseUrl'],
  ['moderation.endpoint.model', 'model'],
  ['moderation.blockedPatterns[1]', 'blockedPatterns'],
])('a problem with %s finds the input %s', (field, input) => {
  expect(inputPaths(field)).toContain(input);
});

test("a skill's problem is never put at the agent's own field of that name", () => {
  expect(inputPaths('skills[1].name')).not.toContain('name');
});

test('problems, reasons and actions are put in words, unknown ones too', () => {
  expect([
    asSentence('must be a whole number from 1 to 5, or null'),
    withName({ field: 'moderation.blockedPatterns[1]', description: 'holds "x*", which matches empty text' }),
    reasonInWords('EXIT_127'),
    reasonInWords('DISK_FULL'),
    actionInWords('file-quota.raise'),
  ]).toEqual([
    'This must be a whole number from 1 to 5, or empty.',
    'Blocked patterns: "x*" matches empty text.',
    'Its command ended with code 127',
    'Disk full',
    'File quota raise:',
  ]);
});

test('the audit log shows only what differs', () => {
  const rules = (...blockedTerms) => ({ blockedTerms, blockedPatterns: ['x+'] });
  const skill = { id: 'pay', name: 'Pay', description: 'Old', tags: [] };
  expect(
    changeLines({
      moderation: { from: rules('a', 'b'), to: rules('b', 'c') },
      skills: { from: [skill], to: [{ ...skill, description: 'New' }] },
      whoCanWrite: { from: 'anyone', to: 'team' },
      taskTtlSeconds: { from: null, to: 60 },
      hosted: { from: { model: 'm' }, to: null },
      scopes: { from: null, to: [] },
    }),
  ).toEqual([
    { name: 'Blocked terms', added: ['c'], removed: ['a'] },
    { name: 'Skills, Pay: Description', from: 'Old', to: 'New' },
    { name: 'Who can write', from: 'Anyone', to: 'Only the team' },
    { name: 'Time limit, in seconds', to: '60' },
    { name: 'Hosted model', to: 'removed' },
  ]);
});

test.each([
  [0, [0, 1]],
  [80_000, [0, 30_000, 60_000, 90_000]],
  [5 * 86_400_000, [0, 2, 4, 6].map((days) => days * 86_400_000)],
])('the time axis up to %d ms has round ticks', (longest, ticks) => {
  expect(timeTicks(longest)).toEqual(ticks);
});
