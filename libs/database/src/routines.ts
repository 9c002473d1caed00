import { hash } from 'node:crypto';
import type { Reader } from './catalog.js';

/** In the order in which they can be made. */
const KINDS = ['TYPE', 'VIEW', 'FUNCTION', 'TRIGGER'];
const DEFINITION = /^CREATE (TYPE|VIEW|FUNCTION) (\w+)|^CREATE (TRIGGER) (\w+)\s[^;]*?\bON (\w+)/gm;

/** What a release runs inside the database: functions and triggers, with the views and types that they use. */
export interface Routines {
  /** The release's, such as 1.2.0. */
  version: string;
  /** Each makes one object, by file name. */
  sources: Record<string, string>;
}

interface Installed {
  version: string;
  digest: string;
  objects: string[];
}

function routineOf([file, sql]: [string, string]): { rank: number; object: string; sql: string } {
  const [found, another] = sql.matchAll(DEFINITION);
  if (!found || another) throw new Error(`${file} must create exactly one function, trigger, view or type.`);
  const [, kind = 'TRIGGER', name, , trigger = '', table = ''] = found;
  return { rank: KINDS.indexOf(kind), object: `${kind} ${name ?? `${trigger} ON ${table}`}`, sql };
}

/** A prerelease counts as its release. */
function compareReleases(a: string, b: string): number {
  return a.replace(/-.*/, '').localeCompare(b.replace(/-.*/, ''), 'en', { numeric: true });
}

async function installedRoutines(transaction: Reader): Promise<Installed | undefined> {
  const recorded = await transaction.query(`SELECT WHERE to_regclass('installed_routines') IS NOT NULL`);
  if (recorded.length === 0) return undefined;
  return (await transaction.query<Installed>('SELECT * FROM installed_routines'))[0];
}

/** The transaction holds `lockSchema`. */
export async function removeRoutines(transaction: Reader): Promise<void> {
  const installed = await installedRoutines(transaction);
  if (!installed) return;
  const drops = installed.objects.toReversed().map((object) => `DROP ${object.replace(' ', ' IF EXISTS ')};`);
  await transaction.query([...drops, 'DELETE FROM installed_routines'].join('\n'));
}

/**
 * Replaces the database's routines with these, unless they are the same or a later release's. Returns whether it did.
 * The transaction holds `lockSchema`.
 */
export async function installRoutines(transaction: Reader, { version, sources }: Routines): Promise<boolean> {
  const routines = Object.entries(sources)
    .map(routineOf)
    .sort((a, b) => a.rank - b.rank || (a.object < b.object ? -1 : 1));
  const script = routines.map(({ sql }) => sql).join('\n');
  const digest = hash('sha256', script);
  const installed = await installedRoutines(transaction);
  const age = installed ? compareReleases(version, installed.version) : 1;
  if (age < 0) return false;
  if (installed?.digest === digest) {
    if (age > 0) await transaction.query('UPDATE installed_routines SET version = $1', [version]);
    return false;
  }
  await removeRoutines(transaction);
  // Unchecked, a function may come before one that it calls.
  await transaction.query(`SET LOCAL check_function_bodies = off;\n${script}`);
  const objects = routines.map(({ object }) => object);
  await transaction.query('INSERT INTO installed_routines VALUES ($1, $2, $3)', [version, digest, objects]);
  return true;
}
