const NO_TERM = /^(#+(\s.*)?|\/\/\s.*|[-=*_]{3,}|`{3}\w*|sep=.|[-*•[\],;\s]+)$/;
/** Text that was pasted from a page brings zero-width characters along. */
const UNSEEN_AT_START = /^[\s\p{Default_Ignorable_Code_Point}]+/u;
const BULLET = /^([-*+•–]|\d{1,4}[.)])\s+/;
const CLOSING_QUOTES: Record<string, string> = { '"': '"', "'": "'", '`': '`', '“': '”', '„': '“', '‘': '’', '«': '»' };
const SEPARATOR = /[,;\t]|\s#\s/;
/** As from a spreadsheet's cell with a line break in it. */
const UNPAIRED_QUOTE = /^"[^"]*$/;

/** The quoted terms that a line consists of, or undefined if it holds anything else. */
function quotedTerms(line: string): string[] | undefined {
  const terms: string[] = [];
  for (let rest = line.replace(/^\[(.*)\]$/, '$1').trim(); rest !== '';) {
    const quote = CLOSING_QUOTES[rest.charAt(0)];
    // As in CSV, a doubled quote stands for one.
    const found = quote && new RegExp(`^.((?:${quote}${quote}|.)*?)${quote}(?:\\s*[,;\\t]\\s*|\\s+#.*|$)`).exec(rest);
    if (!found) return undefined;
    terms.push((found[1] ?? '').replaceAll(quote + quote, quote));
    rest = rest.slice(found[0].length);
  }
  return terms.length > 0 ? terms : undefined;
}

/** Undefined if the line could be one term or several. */
function termsOfLine(line: string): string[] | undefined {
  if (line === '' || NO_TERM.test(line)) return [];
  const bare = line
    .replace(BULLET, '')
    .replace(/^[,;\s]+/, '')
    .replace(/(?<![,;\s])[,;\s]+$/, '');
  return quotedTerms(bare) ?? (SEPARATOR.test(bare) || UNPAIRED_QUOTE.test(bare) ? undefined : [bare]);
}

/** The terms of a list as people keep one: a term on each line, perhaps with a bullet, quotes or a final comma. */
export function readTermList(list: string): string[] {
  const terms = list.split(/\r\n|[\r\n\u0085\u2028\u2029]/).flatMap((typed, index) => {
    const line = typed.replace(UNSEEN_AT_START, '').trimEnd();
    const found = termsOfLine(line);
    if (found) return found;
    const advice = 'Put each term on a line of its own, or double quotes around a term that holds a separator.';
    throw new Error(`Line ${index + 1} could be one term or more: ${line.slice(0, 80)}. ${advice}`);
  });
  return [...new Set(terms.map((term) => term.trim()).filter(Boolean))];
}

/** A list that reads back as these terms. */
export function writeTermList(terms: readonly string[]): string {
  const quoted = (term: string) => `"${term.replaceAll('"', '""')}"`;
  return terms
    .map((term) => term.replace(/[\s\u0085]+/g, ' '))
    .map((term) => (termsOfLine(term.replace(UNSEEN_AT_START, ''))?.[0] === term ? term : quoted(term)))
    .join('\n');
}
