const FIRST_TAG = 0xe0000;
/** Tag characters are invisible twins of ASCII, which models read. A flag such as Scotland's is made of a few. */
const FLAG_OR_TAGS = /(\u{1F3F4}[\u{E0061}-\u{E007A}]{5}\u{E007F})|[\u{E0000}-\u{E007F}]+/gu;
/** These show letters in another order than the agent gets them. */
const DIRECTION_OVERRIDES = /[\u202D\u202E]/g;

const asAscii = (tags: string) =>
  tags.replace(/./gu, (tag) => String.fromCodePoint((tag.codePointAt(0) ?? 0) - FIRST_TAG));

/** So that the person who approves a text reads what its recipient will. */
export function reveal(text: string): string {
  return text
    .replace(FLAG_OR_TAGS, (tags, flag?: string) => flag ?? `[hidden text: ${asAscii(tags)}]`)
    .replace(DIRECTION_OVERRIDES, '[direction override]');
}
