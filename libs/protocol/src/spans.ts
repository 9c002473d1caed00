/** A stretch of a text, up to and not including `end`. */
export interface Span {
  start: number;
  end: number;
}

/** A text without the noise that may stand between a value's characters, such as a line wrap. */
export class BareText {
  readonly bare: string;
  private places?: Uint32Array;

  /** `noise` has the flag `g`. */
  constructor(
    private readonly text: string,
    private readonly noise: RegExp,
  ) {
    this.bare = text.replace(noise, '');
  }

  /** Where a value without noise stands in the text. */
  spansOf(value: string): Span[] {
    const spans: Span[] = [];
    for (let at = this.bare.indexOf(value); at !== -1 && value; at = this.bare.indexOf(value, at + value.length)) {
      spans.push({ start: this.placeOf(at), end: this.placeOf(at + value.length - 1) + 1 });
    }
    return spans;
  }

  /** Where a character of the bare text stands in the text. */
  placeOf(index: number): number {
    this.places ??= this.findPlaces();
    return this.places[index] ?? this.text.length;
  }

  private findPlaces(): Uint32Array {
    const places = new Uint32Array(this.bare.length);
    let [count, place] = [0, 0];
    for (const { index, 0: skipped } of this.text.matchAll(this.noise)) {
      while (place < index) places[count++] = place++;
      place += skipped.length;
    }
    while (count < places.length) places[count++] = place++;
    return places;
  }
}

/** How many characters of a value's start the text ends in, short of the whole value. */
export function lengthBegun(text: string, value: string): number {
  const end = text.slice(Math.max(text.length - value.length + 1, 0));
  for (let at = end.indexOf(value.charAt(0)); at !== -1 && value; at = end.indexOf(value.charAt(0), at + 1)) {
    if (value.startsWith(end.slice(at))) return end.length - at;
  }
  return 0;
}

/** The spans may overlap, and may reach past either end of the text. */
export function replaceSpans(text: string, spans: readonly Span[], replacement: string): string {
  let [result, done] = ['', 0];
  const inside = spans.filter(({ start, end }) => Math.max(start, 0) < Math.min(end, text.length));
  for (const [index, { start, end }] of inside.sort((a, b) => a.start - b.start).entries()) {
    if (index === 0 || start > done) result += text.slice(done, Math.max(start, 0)) + replacement;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}
