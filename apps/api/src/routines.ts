import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Routines, sqlList } from '#database';
import { thisRelease } from '#protocol';
import { CLOSED_ITEM_STATES, OPEN_TASK_STATES, UNTRIED_ITEM_STATES } from './common/index.js';
import { FAILING_DAYS } from './inbox/index.js';
import { HOLD_STATUSES } from './tasks/index.js';

const MODULES = fileURLToPath(new URL('.', import.meta.url));

/** What a routine can write as `:NAME`. */
const CONSTANTS: Record<string, string> = {
  OPEN_TASK_STATES: sqlList(OPEN_TASK_STATES),
  CLOSED_ITEM_STATES: sqlList(CLOSED_ITEM_STATES),
  UNTRIED_ITEM_STATES: sqlList(UNTRIED_ITEM_STATES),
  HOLD_STATUSES: `$json$${JSON.stringify(HOLD_STATUSES)}$json$::json`,
  LONGEST_FAILING: `interval '${FAILING_DAYS * 24} hours'`,
  // The settings of a function on the hot path, and of all that it calls. Its plans are cached, often while the tables
  // are still tiny, so they are pinned to the index probes that stay right as the tables grow.
  HOT_PATH: `SET plan_cache_mode = force_generic_plan SET jit = off SET enable_seqscan = off SET enable_bitmapscan = off
    SET enable_hashjoin = off SET enable_mergejoin = off`,
};

function sourceOf(file: string): string {
  return readFileSync(join(MODULES, file), 'utf8').replace(/(?<=[\s([]):([A-Z_]+)/g, (_, name: string) => {
    const sql = CONSTANTS[name];
    if (sql === undefined) throw new Error(`${file} names the constant :${name}, and there is none.`);
    return sql;
  });
}

/** Every `.sql` file of the modules. */
export function readRoutines(): Routines {
  const files = readdirSync(MODULES, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.sql'));
  return { version: thisRelease().version, sources: Object.fromEntries(files.map((file) => [file, sourceOf(file)])) };
}
