export const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

export const isTextList = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((entry) => typeof entry === 'string');

/** My list, with what the other person added to `base` and without what they took out. */
function mergeLists(base: string[], mine: string[], theirs: string[]): string[] {
  const [before, now] = [new Set(base), new Set(theirs)];
  const kept = mine.filter((entry) => now.has(entry) || !before.has(entry));
  return [...kept, ...theirs.filter((entry) => !before.has(entry) && !mine.includes(entry))];
}

export function editedFields<Values extends object>(base: Values, typed: Values): (keyof Values & string)[] {
  return (Object.keys(typed) as (keyof Values & string)[]).filter((name) => !isSame(typed[name], base[name]));
}

export interface Versions<Values> {
  /** What the editing began from. */
  base: Values;
  typed: Values;
  /** As the server has them now. */
  stored: Values;
}

/**
 * What to save so that nobody else's change is undone. Lists are merged, as are the `lineLists`: texts with an entry on
 * each line. Any other field that both people changed is a clash.
 */
export function mergeEdits<Values extends object>(
  { base, typed, stored }: Versions<Values>,
  lineLists: readonly (keyof Values)[] = [],
): { changes: Partial<Values>; clashes: (keyof Values & string)[] } {
  const changes: Partial<Record<keyof Values, unknown>> = {};
  const clashes: (keyof Values & string)[] = [];
  const lines = (text: unknown) => String(text).split('\n');
  for (const name of editedFields(base, typed)) {
    const [before, mine, theirs] = [base[name], typed[name], stored[name]];
    if (isSame(before, theirs) || isSame(mine, theirs)) changes[name] = mine;
    else if (lineLists.includes(name)) changes[name] = mergeLists(lines(before), lines(mine), lines(theirs)).join('\n');
    else if (isTextList(before) && isTextList(mine) && isTextList(theirs))
      changes[name] = mergeLists(before, mine, theirs);
    else clashes.push(name);
  }
  return { changes: changes as Partial<Values>, clashes };
}
