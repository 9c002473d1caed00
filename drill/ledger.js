import { openSync, writeSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

const fileIn = (directory) => join(directory, 'ledger');

/** For a process that may be killed: each entry is written at once, so that it survives. */
export function noteIn(directory) {
  const file = openSync(fileIn(directory), 'a');
  return (entry) => writeSync(file, `\n${JSON.stringify(entry)};`);
}

export async function notedIn(directory) {
  // A line without its semicolon was cut off by a kill.
  const lines = (await readFile(fileIn(directory), 'utf8')).split('\n').filter((line) => line.endsWith(';'));
  return lines.map((line) => JSON.parse(line.slice(0, -1)));
}

/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy(entries, keyOf) {
  const groups = new Map();
  for (const entry of entries) {
    const key = keyOf(entry);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(entry);
  }
  return groups;
}
