import { isObject, normalizeHandle } from '#protocol';
import { invalidField } from '../../common/index.js';
import { type Entry, type EntryReader, within } from '../entry.js';
import type { Form } from '../form.js';
import { formSchema, type JsonSchema, orNull } from '../json-schema.js';
import type { Run } from '../run.js';

/** What a section that has been read does to a workspace. */
export interface Plan {
  /** Runs for every section before any `apply`, so that nothing comes to name what is then deleted. */
  prune?(run: Run): Promise<void>;
  apply(run: Run): Promise<void>;
}

/** One top-level key of the file. */
export interface Section {
  readonly name: string;
  schema(): JsonSchema;
  dump(run: Run): Promise<unknown>;
  read(written: unknown, reader: EntryReader): Plan;
}

/** An apply holds up its workspace's messages, so its length is bounded. */
const MAX_ENTRIES = 1000;

export const NO_EXPECTED = { expected: 'a file says what is wanted, whatever was there' };
export const NAMED_BY_PLACE = { handle: "it is the entry's name" };

export const mapSchema = (form: Form, description: string): JsonSchema => ({
  type: 'object',
  description,
  additionalProperties: orNull(formSchema(form)),
});

/** A map in the order of its names, so that two dumps compare line by line. */
export const sorted = (entries: [string, unknown][]) =>
  Object.fromEntries(entries.toSorted(([one], [other]) => (one < other ? -1 : 1)));

/** A section's entries, by the name that `read` makes of each. Two spellings of one name are refused. */
export function readMap<Body extends object>(
  section: string,
  written: unknown,
  reader: EntryReader,
  read: (path: string, typed: string, settings: unknown) => [string, Entry<Body> | null],
): Map<string, Entry<Body>> {
  const entries = new Map<string, Entry<Body>>();
  // A section whose lines were all removed by mistake must not prune everything.
  if (!isObject(written)) reader.refuse(section, 'must be a map with an entry for each, or {} for none');
  const listed = Object.entries(isObject(written) ? written : {});
  if (listed.length > MAX_ENTRIES) throw invalidField(section, `must have at most ${MAX_ENTRIES} entries`);
  for (const [typed, settings] of listed) {
    const path = within(section, typed);
    const [name, entry] = read(path, typed, settings);
    const earlier = entries.get(name);
    if (earlier) reader.refuse(path, `is the same as ${earlier.path}`);
    else if (entry) entries.set(name, entry);
  }
  return entries;
}

/** A map whose keys are handles. */
export function readByHandle<Body extends object>(
  section: string,
  form: Form<Body>,
  written: unknown,
  reader: EntryReader,
): Map<string, Entry<Body>> {
  return readMap(section, written, reader, (path, handle, settings) => [
    normalizeHandle(handle),
    reader.read(form, path, settings, { handle }),
  ]);
}
