import { aboutEntry, invalidField, type SecretBox } from '../common/index.js';
import { Nested, Text } from '../http/index.js';
import { EndpointSettings, endpointView, sealEndpoint, type StoredEndpoint } from '../models/index.js';
import { compilePattern, foldText, plainText } from './text-rules.js';

/** At worst, matching takes the text's length times a pattern's steps, on the thread that serves every workspace. */
const MAX_STEPS = { each: 500, together: 2500 };

/** As stored. A workspace without any rule stores null. */
export interface Moderation {
  blockedTerms: string[];
  blockedPatterns: string[];
  endpoint?: StoredEndpoint;
}

export class ModerationSettings {
  @Text({ optional: true, list: 1000, min: 1, max: 200, description: 'Blocked wherever they occur, in any case.' })
  blockedTerms: string[] = [];
  @Text({ optional: true, list: 50, min: 1, max: 500, exact: true, description: 'Regular expressions in RE2 syntax.' })
  blockedPatterns: string[] = [];
  @Nested(EndpointSettings, { optional: true, nullable: true, description: 'An OpenAI-compatible moderation service.' })
  endpoint?: EndpointSettings | null;
}

export function moderationView(stored: Moderation | null): ModerationSettings {
  const { blockedTerms = [], blockedPatterns = [], endpoint } = stored ?? {};
  return { blockedTerms, blockedPatterns, endpoint: endpoint && endpointView(endpoint) };
}

/** Refuses a rule that cannot run, or that would block everything. */
export async function checkRules({ blockedTerms, blockedPatterns }: ModerationSettings): Promise<void> {
  const blank = blockedTerms.findIndex((term) => foldText(plainText(term)).trim() === '');
  if (blank !== -1) throw invalidField(`moderation.blockedTerms[${blank}]`, 'holds a term with no visible character');
  let steps = 0;
  for (const [index, pattern] of blockedPatterns.entries()) {
    const refusal = (fault: string) => invalidField(`moderation.blockedPatterns[${index}]`, aboutEntry(pattern, fault));
    const compiled = await compilePattern(pattern).catch((error: unknown) => {
      const cause = /error parsing regexp: ([^:]*)/.exec(String(error))?.[1] ?? String(error);
      throw refusal(`is not in RE2 syntax: ${cause}. RE2 has no lookaround or backreference`);
    });
    if (compiled.programSize() > MAX_STEPS.each) throw refusal('is too complex: repeat less');
    steps += compiled.programSize();
    if (steps > MAX_STEPS.together) throw refusal('makes the patterns too complex together');
    if (compiled.test('')) throw refusal('matches empty text, and so would block everything');
  }
}

export function sealModeration(
  secrets: SecretBox,
  given: ModerationSettings | null,
  before: Moderation | null,
): Moderation | null {
  if (!given) return null;
  const { blockedTerms, blockedPatterns, endpoint } = given;
  if (blockedTerms.length + blockedPatterns.length === 0 && !endpoint) return null;
  return {
    blockedTerms,
    blockedPatterns,
    endpoint: endpoint ? sealEndpoint(secrets, 'moderation.endpoint', endpoint, before?.endpoint) : undefined,
  };
}
