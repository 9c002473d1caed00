import { existsSync, realpathSync } from 'node:fs';
import { delimiter, isAbsolute, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ENTRY = fileURLToPath(new URL('main.js', import.meta.url));

export function shellWord(word: string): string {
  if (process.platform === 'win32') return /^[\w@+=:,./\\-]+$/.test(word) ? word : `"${word.replaceAll('"', '\\"')}"`;
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** How to run this very program from any directory of the user's shell. */
export function selfCommand(): string {
  const found = (process.env.PATH ?? '')
    .split(delimiter)
    // `npx` and `npm run` put these on the PATH for one command only.
    .filter((directory) => isAbsolute(directory) && !directory.endsWith(`node_modules${sep}.bin`))
    .map((directory) => join(directory, 'restante'))
    .find((path) => existsSync(path));
  return found !== undefined && realpathSync(found) === ENTRY ? 'restante' : `node ${shellWord(ENTRY)}`;
}
