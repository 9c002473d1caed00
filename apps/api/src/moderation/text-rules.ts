import type { RE2JS } from 're2js';
import { lengthBegun, normalizeText } from '#protocol';
import { PatternStarts, type Step } from './pattern-starts.js';

const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const APOSTROPHES = /[‘’‚‛ʼʹʻ´′]/g;
const QUOTES = /[“”„‟«»″]/g;
const DASHES = /[\p{Dash}⁃]/gu;
const MARKDOWN_ESCAPE = /\\(?=[!-/:-@[\]-`{-~])/g;
/** The patterns share one cache of states. With the library's 8 MB for each, filling the caches was most of the work. */
const STATE_CACHE_BYTES = 256 * 1024;

/** Text without what only disguises it: compatibility forms, invisible characters, typography and Markdown's escapes. */
export function plainText(text: string): string {
  const typed = text.replace(INVISIBLE, '').replace(APOSTROPHES, "'").replace(QUOTES, '"');
  return normalizeText(typed).replace(DASHES, '-').replace(MARKDOWN_ESCAPE, '');
}

/** Plain text with its case and spacing folded away. The way through upper case joins ß with ss, as Unicode does. */
export function foldText(plain: string): string {
  return plain.toLowerCase().toUpperCase().toLowerCase().replaceAll('ς', 'σ').normalize('NFKC').replace(/\s+/g, ' ');
}

/** An operator's regular expression, in an engine that takes linear time. Throws on a syntax error. */
export async function compilePattern(pattern: string): Promise<RE2JS> {
  const { RE2JS } = await import('re2js');
  return RE2JS.compile(pattern, RE2JS.CASE_INSENSITIVE);
}

export interface TextRules {
  blockedTerms: string[];
  blockedPatterns: string[];
}

export interface RuleMatch {
  rule: 'term' | 'pattern';
  matched: string;
}

export interface RuleMatcher {
  /** The most that one character can cost, in steps of a pattern. */
  steps: number;
  find(texts: string[]): RuleMatch | undefined;
  /** How much of a blocked value any of these plain texts ends in: from 0, for none, to 1. */
  shareBegun(texts: string[]): number;
}

export async function compileRules({ blockedTerms, blockedPatterns }: TextRules): Promise<RuleMatcher> {
  const { RE2JS, RE2Set } = await import('re2js');
  const terms = blockedTerms.map((term) => ({ term, folded: foldText(plainText(term)).trim() }));
  const patterns = await Promise.all(blockedPatterns.map(compilePattern));
  const together = new RE2Set(RE2Set.UNANCHORED, RE2JS.CASE_INSENSITIVE, STATE_CACHE_BYTES);
  for (const pattern of blockedPatterns) together.add(pattern);
  const patternIn = (text: string) =>
    patterns.length > 0 ? blockedPatterns[together.match(text)[0] ?? -1] : undefined;
  const starts = patterns.map((pattern) => {
    const { inst, start } = pattern.re2().prog as { inst: Step[]; start: number };
    return new PatternStarts(inst, start);
  });
  return {
    steps: patterns.reduce((sum, pattern) => sum + pattern.programSize(), terms.length / 10),
    find(texts) {
      for (const text of texts) {
        const plain = plainText(text);
        const folded = terms.length > 0 ? foldText(plain) : '';
        const term = terms.find((candidate) => folded.includes(candidate.folded))?.term;
        if (term !== undefined) return { rule: 'term', matched: term };
        // Also as written, for a pattern that is after the very characters which plain text has lost.
        const pattern = patternIn(plain) ?? (plain === text ? undefined : patternIn(text));
        if (pattern !== undefined) return { rule: 'pattern', matched: pattern };
      }
      return undefined;
    },
    shareBegun(texts) {
      const shares = texts.flatMap((text) => {
        const end = foldText(text);
        const ofTerms = terms.map(({ folded }) => lengthBegun(end, folded) / folded.length);
        return [...ofTerms, ...starts.map((pattern) => pattern.shareAtEndOf(text))];
      });
      return Math.max(0, ...shares);
    },
  };
}

/** A thread's script, which answers each `RuleJob` with what the matcher returns. */
export const RULE_THREAD = new URL('./text-rules-thread.js', import.meta.url);

export type RuleQuestion = 'find' | 'shareBegun';

export interface RuleJob<Question extends RuleQuestion = RuleQuestion> {
  rules: TextRules;
  question: Question;
  texts: string[];
}
