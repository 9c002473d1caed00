import { keysOf } from '../../dist/apps/api/src/desk/search/index-keys.js';
import { hasAllTerms, termsOf } from '../../dist/apps/api/src/desk/search/terms.js';
import { wordsOf } from '../../dist/apps/api/src/common/words.js';

const task = (text) => ({
  id: '0b5e7c1a-9d42-4f6e-8a3b-2c1d0e9f8a7b',
  agentId: '6f1c2d3e-0000-4000-8000-000000000000',
  contextId: 'Support/Ticket_4711',
  callerId: null,
  handle: 'acme-billing',
  state: 'TASK_STATE_COMPLETED',
  trust: 'team',
  text,
});

test.each([
  ['Où est la FACTURE?', 'ou est la facture'],
  ['Straße STRASSE ẞ Œuvre Łódź Søren', 'strasse strasse ss oeuvre lodz soren'],
  ['İSTANBUL ısı', 'istanbul isi'],
  ['ΟΔΌΣ οδός Ёлка', 'οδοσ οδοσ елка'],
  ['Việt'.normalize('NFD'), 'viet'],
  ['שָׁלוֹם مَرْحَـبًا', 'שלום مرحبا'],
  ['किताब', 'किताब'],
  ['ＯＲＤＥＲ１２ ﬁle ｶﾞｽ', 'order12 file ガ ス'],
  ['“don’t” donʼt re\u00adfund zero\u200bwidth', 'don t don t refund zero width'],
  ['a\0b \ud800 c_d', 'a b c d'],
  ['请退款。OK吗👍', '请 退 款 ok 吗 👍'],
  ['x'.repeat(40), `${'x'.repeat(32)} ${'x'.repeat(8)}`],
])('the words of %j are %j', (text, words) => {
  expect(wordsOf(text).join(' ')).toBe(words);
});

test.each([
  ['refund order', true],
  ['"Refund," & ORD', true],
  ['refund missing', false],
  ['fund', false],
  ['a-17', true],
  ['17-a', false],
  ['refund-order', false],
  ['退款', true],
  ['款退', false],
  ['0B5E7C', true],
  ['0b5e7c1a-9d', true],
  ['0b5e7', false],
  ['9d42-4f6e', false],
  ['support/ticket_4711', true],
  ['@acme refund', true],
  ['me-bill', true],
  ['lli', true],
  ['ll', false],
])('%j finds the task: %s', (q, found) => {
  expect(hasAllTerms(task('Refund my order A‑17, 请退款'), termsOf(q))).toBe(found);
});

test('a text with too many different words gets no keys for them', () => {
  const numbers = (count) => Array.from({ length: count }, (_, n) => n).join(' ');
  expect(keysOf(task(numbers(40_000))).split(' ').length).toBeGreaterThan(40_000);
  expect(keysOf(task(numbers(60_000))).split(' ').length).toBeLessThan(30);
});
