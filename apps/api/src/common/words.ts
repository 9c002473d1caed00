import { normalizeText } from '#protocol';

/** A longer run of letters and digits is cut into words of this length. */
const LONGEST_WORD = 32;

const LETTER = String.raw`[\p{L}\p{M}\p{N}]`;
const SCRIPTS_WITHOUT_SPACES = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar'];
const IN_THOSE_SCRIPTS = SCRIPTS_WITHOUT_SPACES.map((script) => String.raw`\p{scx=${script}}`).join('');
/** A character that is a word by itself, since nothing in its text shows where words end. Emoji too. */
const SIGN = String.raw`[[${LETTER}&&[${IN_THOSE_SCRIPTS}]]\p{Extended_Pictographic}]`;
const WORD = new RegExp(`[${LETTER}--${SIGN}]{1,${LONGEST_WORD}}|${SIGN}`, 'gv');
const ONE_SIGN = new RegExp(`^${SIGN}$`, 'v');

/** Accents, the vowel points of Hebrew and Arabic, and what cannot be seen. */
const IGNORED = /(?=\p{Mn})[\u0300-\u06ff]|\u0640|(?!\u200b)\p{Default_Ignorable_Code_Point}/gu;
const LATIN_GREEK_CYRILLIC = /[\u00c0-\u02af\u0370-\u0481\u1e00-\u1fff]+/g;
/** What Unicode does not take apart. The last is an apostrophe that counts as a letter. */
const PLAIN: Record<string, string> = { æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ß: 'ss', ς: 'σ', ı: 'i', ʼ: "'" };
const NOT_PLAIN = new RegExp(`[${Object.keys(PLAIN).join('')}]`, 'g');

/** The words of a text, without case, accents or punctuation. Made here, so that the database's locale has no say. */
export function wordsOf(text: string): string[] {
  const plain = normalizeText(text)
    .toLowerCase()
    .replace(LATIN_GREEK_CYRILLIC, (letters) => letters.normalize('NFD'))
    .replace(IGNORED, '')
    .replace(NOT_PLAIN, (letter) => PLAIN[letter] ?? letter);
  return plain.match(WORD) ?? [];
}

export const isSign = (word: string | undefined) => word !== undefined && word.length <= 2 && ONE_SIGN.test(word);

/** Joins each sign to the next, since one alone is in too many texts to narrow a search. */
export function withSignsPaired(words: string[]): string[] {
  return words.map((word, at) => (isSign(word) && isSign(words[at + 1]) ? words.slice(at, at + 2).join('') : word));
}
