import type { StoredEndpoint } from '../models/index.js';
import type { Moderation } from './moderation-settings.js';
import { compileRules, plainText, type RuleMatcher, type TextRules } from './text-rules.js';

/** The most work, in characters times steps, for the thread that serves requests. */
const QUICK_STEPS = 200_000;
const FOLDING_STEPS = 10;

export const RULE_KINDS = ['credential', 'term', 'pattern', 'endpoint'] as const;

/** Why text was blocked. Only operators are told. */
export interface Finding {
  rule: (typeof RULE_KINDS)[number];
  /** The term, the pattern, or the service's categories. */
  matched: string;
}

/** A workspace's rules, ready to run. */
export class RuleSet {
  private constructor(
    readonly source: TextRules,
    readonly matcher: RuleMatcher,
    readonly endpoint: StoredEndpoint | undefined,
  ) {}

  static async compile({ blockedTerms, blockedPatterns, endpoint }: Moderation): Promise<RuleSet> {
    const source = { blockedTerms, blockedPatterns };
    return new RuleSet(source, await compileRules(source), endpoint);
  }

  /** NFKC can make 18 characters of one, so the texts must be short after it too. */
  isQuickOn(texts: string[]): boolean {
    const longest = QUICK_STEPS / (FOLDING_STEPS + this.matcher.steps);
    const fit = (all: string[]) => all.reduce((sum, text) => sum + text.length, 0) <= longest;
    return fit(texts) && fit(texts.map(plainText));
  }
}
