import { groupBy } from './ledger.js';

const STEPS = [
  ['arrived', 'start', 'message'],
  ['landed', 'question', 'answer'],
  ['arrived', 'file', 'message', 'with a file'],
  ['landed', 'answer', 'answer', 'with a file'],
];

/** An item may be leased again after a kill, so it is items that are counted. */
const itemsIn = (entries) => new Set(entries.map(({ itemId }) => itemId)).size;

export function countPartnersTraffic(ledger) {
  return {
    'Messages to a second server': itemsIn(ledger.filter(({ event }) => event === 'arrived')),
    'Answers from a second server': itemsIn(ledger.filter(({ event }) => event === 'landed')),
    'Files between servers': itemsIn(ledger.filter(({ hasItsFile }) => hasItsFile)),
  };
}

/** Each `{ rule, detail }` that is broken. */
export function checkPartners({ keys, ledger, open }) {
  const broken = [];
  const must = (holds, rule, detail) => holds || broken.push({ rule, detail });
  const steps = groupBy(ledger, ({ event, step, key }) => `${event} ${step} ${key}`);
  for (const key of keys) {
    for (const [event, step, what, withFile] of STEPS) {
      const noted = steps.get(`${event} ${step} ${key}`) ?? [];
      const items = itemsIn(noted);
      must(items > 0, `no ${what} lost between servers`, `${step} ${key}`);
      must(items < 2, `no ${what} twice between servers`, `${step} ${key}`);
      must(!withFile || noted.every(({ hasItsFile }) => hasItsFile), 'no file changed', `${step} ${key}`);
    }
  }
  must(open === 0, 'nothing stuck', `${open} tasks or items are still open`);
  for (const { event, what } of ledger) must(event !== 'broke', 'no crash, hang or internal error', what);
  return broken;
}
