import { checkPartners } from '../../drill/check-partners.js';

const clean = () =>
  [
    ['arrived', 'start'],
    ['landed', 'question'],
    ['arrived', 'file'],
    ['landed', 'answer'],
  ].map(([event, step]) => ({ event, step, key: 'c', itemId: step, hasItsFile: true }));

test.each([
  ['an item that is leased twice', (ledger) => ledger.push(ledger[0]), []],
  ['a second item', (ledger) => ledger.push({ ...ledger[0], itemId: 'x' }), ['no message twice between servers']],
  ['a missing answer', (ledger) => ledger.pop(), ['no answer lost between servers']],
  ['other bytes', (ledger) => (ledger[2].hasItsFile = false), ['no file changed']],
])('the checker of the stage with two servers judges %s', (_name, change, rules) => {
  const ledger = clean();
  change(ledger);
  expect(checkPartners({ keys: ['c'], ledger, open: 0 }).map(({ rule }) => rule)).toEqual(rules);
});
