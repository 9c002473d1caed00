import { hash } from 'node:crypto';

/** Random choices that follow from the seed alone. */
export function dice(...seed) {
  let rolls = 0;
  const roll = () => hash('sha256', `${seed} ${rolls++}`, 'buffer').readUInt32BE() / 2 ** 32;
  const between = (low, high) => low + roll() * (high - low);
  const pick = (choices) => choices[Math.floor(between(0, choices.length))];
  return {
    between,
    pick,
    chance: (likelihood) => roll() < likelihood,
    /** `weights` maps each name to its whole-number share. */
    weighted: (weights) => pick(Object.entries(weights).flatMap(([name, share]) => Array(share).fill(name))),
    shuffled: (list) =>
      list
        .map((entry) => [roll(), entry])
        .sort(([a], [b]) => a - b)
        .map(([, entry]) => entry),
  };
}
