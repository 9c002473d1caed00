import { tally } from '../test/support/until.js';
import { groupBy } from './ledger.js';

const DETAILS_SHOWN = 10;

const listed = (counts) => Object.entries(counts).map(([name, times]) => `${name}: ${times}`);

export function printStage({ name, seconds, struck, accepted, traffic, facts, broken }) {
  console.log(`\n== ${name}: ${accepted} messages accepted`);
  for (const [heading, counts] of Object.entries({ Faults: tally(struck), Traffic: traffic, ...facts }))
    console.log(`${heading}: ${listed(counts).join('; ') || 'none'}`);
  for (const [rule, entries] of groupBy(broken, ({ rule }) => rule)) {
    console.log(`Broken ${entries.length} times: ${rule}`);
    const details = tally(entries.map(({ detail }) => detail));
    for (const line of listed(details).slice(0, DETAILS_SHOWN)) console.log(`  ${line}`);
  }
  console.log(`${broken.length} violations in ${seconds} s\n`);
}

/** The Result table of docs/failures.md, with a column for each stage. */
export function printTable(results) {
  const columns = results.map(({ struck, accepted, traffic, failed, broken }) => ({
    Faults: struck.length,
    'Messages accepted': accepted,
    'Tasks that failed': failed,
    'Rules broken': broken.length,
    ...traffic,
  }));
  const rows = [...new Set(columns.flatMap(Object.keys))].map((name) => {
    const counts = columns.map((column) => column[name]);
    const all = counts.reduce((sum, count = 0) => sum + count, 0);
    return [name, ...[...counts, all].map((count) => count?.toLocaleString('en-US') ?? '')];
  });
  const head = ['Count', ...results.map(({ name }) => `\`${name}\``), 'All'];
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column].length)));
  for (const row of [head, widths.map((width) => '-'.repeat(width)), ...rows])
    console.log(`| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`);
}
