import { BareText, lengthBegun, type Span } from '#protocol';
import type { Secret } from './secret-variables.js';

/** What wrapping, escaping and colouring put between a value's characters. */
// eslint-disable-next-line no-control-regex -- a terminal's colour codes start with ESC
const NOISE = /\x1b\[[\d;]{0,20}[mK]|[\s\\\p{Cc}\p{Default_Ignorable_Code_Point}]/gu;
/** A shorter value could be part of any word, and one shorter than a word could stand anywhere. */
const DISTINCT_LENGTH = 8;
const WORD_LENGTH = 4;

const literal = (text: string) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

/** The characters of Base64 that depend on the value alone, for each place that it can take in a group of three bytes. */
function inBase64(value: string): string[] {
  return [0, 1, 2].map((offset) => {
    const bytes = Buffer.from(' '.repeat(offset) + value);
    return bytes.toString('base64').slice(Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3));
  });
}

function spellingsOf(value: string): string[] {
  const spellings = [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed())];
  return [...new Set([...spellings, ...inBase64(value)].map((each) => each.replace(NOISE, '')))];
}

/** Finds a value as a word of its own. One that could stand anywhere counts only where the text says what it is. */
function wordPattern({ name, value, isOrdinary }: Secret): RegExp {
  const word = `${literal(value)}(?![A-Za-z\\d])`;
  if (!isOrdinary && value.length >= WORD_LENGTH) return new RegExp(`(?<![A-Za-z\\d])${word}`, 'g');
  const label = `${literal(name)}\\W{1,4}|(?:password|pwd|secret|token|key)(?:=|": ?")|password(?::| is) `;
  return new RegExp(`(?<=${label})${word}|(?<=://[^\\s:/@]{0,64}:)${word}(?=@)`, 'gi');
}

/** Finds known secrets in text, also where they are wrapped, escaped or encoded. */
export class SecretFinder {
  private readonly spellings: Secret[] = [];
  private readonly words: { name: string; pattern: RegExp }[] = [];

  constructor(secrets: Secret[]) {
    for (const secret of secrets) {
      const { name, value, isOrdinary } = secret;
      if (isOrdinary || value.replace(NOISE, '').length < DISTINCT_LENGTH)
        this.words.push({ name, pattern: wordPattern(secret) });
      else this.spellings.push(...spellingsOf(value).map((spelling) => ({ name, value: spelling })));
    }
  }

  /** Each span has its variable's name. */
  find(text: string): (Span & { name: string })[] {
    const bare = new BareText(text, NOISE);
    return [
      ...this.spellings.flatMap(({ name, value }) => bare.spansOf(value).map((span) => ({ name, ...span }))),
      ...this.words.flatMap(({ name, pattern }) =>
        [...text.matchAll(pattern)].map(({ index, 0: found }) => ({ name, start: index, end: index + found.length })),
      ),
    ];
  }

  /** In bytes read as Latin-1, only what could not be there by chance. */
  findInBinary(bytes: string): (Span & { name: string })[] {
    return this.spellings.flatMap(({ name, value }) => {
      const pattern = new RegExp(literal(Buffer.from(value).toString('latin1')), 'g');
      return [...bytes.matchAll(pattern)].map(({ index, 0: found }) => ({
        name,
        start: index,
        end: index + found.length,
      }));
    });
  }

  /** Where the text's end starts to spell a secret, if it has come at least this far. */
  begunAt(text: string, leastLength: number): number | undefined {
    const bare = new BareText(text, NOISE);
    const length = Math.max(...this.spellings.map(({ value }) => lengthBegun(bare.bare, value)));
    return length >= leastLength ? bare.placeOf(bare.bare.length - length) : undefined;
  }
}
