/**
 * A step of a compiled RE2 program. The library has no call for a match that is under way, so this follows its steps.
 * They are no public interface, which is why package.json names one exact version of re2js.
 */
export interface Step {
  op: number;
  out: number;
  arg: number;
  matchRune(rune: number): boolean;
}

const OP = { either: 1, eitherOrMatch: 2, assertion: 4, fail: 5, match: 6, firstRune: 8 };
const ASSERTS = { lineStart: 1, lineEnd: 2, textStart: 4, wordBorder: 16, noWordBorder: 32 };

const isWord = (character: string | undefined) => character !== undefined && /\w/.test(character);

function holdingBetween(before: string | undefined, after: string): number {
  const start = before === undefined ? ASSERTS.textStart | ASSERTS.lineStart : before === '\n' ? ASSERTS.lineStart : 0;
  const border = isWord(before) === isWord(after) ? ASSERTS.noWordBorder : ASSERTS.wordBorder;
  return start | border | (after === '\n' ? ASSERTS.lineEnd : 0);
}

function nextOf({ op, out, arg }: Step): number[] {
  if (op === OP.fail || op === OP.match) return [];
  return op === OP.either || op === OP.eitherOrMatch ? [out, arg] : [out];
}

/** Tells how much of a match of one pattern a text ends in. */
export class PatternStarts {
  /** For each step, the fewest characters that complete a match from there. */
  private readonly lacking: number[];

  constructor(
    private readonly steps: Step[],
    private readonly start: number,
  ) {
    this.lacking = steps.map(({ op }) => (op === OP.match ? 0 : Infinity));
    const lastFirst = [...steps.entries()].reverse();
    for (let changed = true; changed;) {
      changed = false;
      for (const [at, step] of lastFirst) {
        const fewest = this.fewestFrom(nextOf(step)) + (step.op >= OP.firstRune ? 1 : 0);
        if (fewest >= this.fewestFrom([at])) continue;
        this.lacking[at] = fewest;
        changed = true;
      }
    }
  }

  /** 0 if no match is under way, and up to 1 as the characters that one lacks get fewer. */
  shareAtEndOf(text: string): number {
    let [reached, before]: [number[], string | undefined] = [[], undefined];
    for (const character of text) {
      reached = this.advance([...reached, this.start], character, holdingBetween(before, character));
      before = character;
    }
    const [lacking, shortest] = [this.fewestFrom(reached), this.fewestFrom([this.start])];
    return lacking === Infinity ? 0 : Math.max(1 - lacking / Math.max(shortest, 1), Number.MIN_VALUE);
  }

  private advance(from: number[], character: string, holding: number): number[] {
    const [open, reached] = [new Set(from), [] as number[]];
    for (const at of open) {
      const step = this.steps[at];
      if (!step || (step.op === OP.assertion && (step.arg & ~holding) !== 0)) continue;
      if (step.op < OP.firstRune) for (const next of nextOf(step)) open.add(next);
      else if (step.matchRune(character.codePointAt(0) ?? 0)) reached.push(step.out);
    }
    return reached;
  }

  private fewestFrom(places: number[]): number {
    return Math.min(...places.map((at) => this.lacking[at] ?? Infinity));
  }
}
