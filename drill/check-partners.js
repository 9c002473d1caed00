const STEPS = [
  ['arrived', 'start', 'message'],
  ['landed', 'question', 'answer'],
  ['arrived', 'file', 'message', 'with a file'],
  ['landed', 'answer', 'answer', 'with a file'],
];

/** Each `{ rule, detail }` that is broken. An item may be leased again after a kill, so it is items that are counted. */
export function checkPartners({ keys, ledger, open }) {
  const broken = [];
  const must = (holds, rule, detail) => holds || broken.push({ rule, detail });
  for (const key of keys) {
    for (const [event, step, what, withFile] of STEPS) {
      const noted = ledger.filter((entry) => entry.event === event && entry.step === step && entry.key === key);
      const items = new Set(noted.map(({ itemId }) => itemId)).size;
      must(items > 0, `no ${what} lost between servers`, `${step} ${key}`);
      must(items < 2, `no ${what} twice between servers`, `${step} ${key}`);
      must(!withFile || noted.every(({ hasItsFile }) => hasItsFile), 'no file changed', `${step} ${key}`);
    }
  }
  must(open === 0, 'nothing stuck', `${open} tasks or items are still open`);
  for (const { event, what } of ledger) must(event !== 'broke', 'no crash, hang or internal error', what);
  return broken;
}
