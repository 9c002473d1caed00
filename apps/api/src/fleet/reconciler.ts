import { Injectable } from '@nestjs/common';
import { isObject, unquoted } from '#protocol';
import type { Step } from '../audit/index.js';
import { invalidField, SecretBox } from '../common/index.js';
import { type Entry, type GivenSecret, within } from './entry.js';
import { type Form, prefixed, type Values } from './form.js';
import type { Run } from './run.js';

/** Each with the value that stops things. Somebody set it in an emergency, of which a file knows nothing. */
const KILL_SWITCHES = { paused: true, externalAgentInvokeEnabled: false };

/** Something that exists: as it is stored, and as its GET shows it. */
export interface Held<Row extends object = object> {
  row: Row;
  view: object;
}

export interface Update<Body> {
  defaults?: Values;
  /** Returns the view that results. */
  updating: (fields: Body) => Step<object>;
}

function beside(root: object, { path }: GivenSecret, prefix: 'has' | 'sealed'): unknown {
  const names = path.map((name, index) => (index === path.length - 1 ? prefixed(prefix, name) : name));
  return names.reduce<unknown>((value, name) => (isObject(value) ? value[name] : undefined), root);
}

/** A secret that the file counts on may never have been set, or may just have been erased with its URL. */
export function assertSecretsStored({ path, secrets }: Entry, view: object): void {
  const lost = secrets.find((secret) => secret.value === undefined && !beside(view, secret, 'has'));
  if (!lost) return;
  throw invalidField(
    within(path, lost.path.join('.')),
    'is not stored for this URL, so write it as { env: NAME } or { file: PATH }',
  );
}

/** Brings one thing that exists to what its entry says, by sending only the settings that differ. */
@Injectable()
export class Reconciler {
  constructor(private readonly secrets: SecretBox) {}

  async update<Body extends object>(
    run: Run,
    form: Form<Body>,
    entry: Entry<Body>,
    { row, view }: Held,
    { defaults, updating }: Update<Body>,
  ): Promise<void> {
    const same = entry.secrets.filter((secret) => this.isStored(secret, row));
    const hasNewSecret = (name: string) => entry.secrets.some((each) => each.path[0] === name && !same.includes(each));
    const differing = new Map(
      Object.entries(form.filled(entry.body, defaults)).filter(
        ([name, value]) => hasNewSecret(name) || !form.isSame(name, value, Reflect.get(view, name)),
      ),
    );
    for (const [name, stops] of Object.entries(KILL_SWITCHES)) {
      if (Reflect.get(view, name) !== stops || !differing.delete(name)) continue;
      run.outcome.notes.push(`${within(entry.path, name)} stays ${stops}: a file never lifts a kill switch.`);
    }
    const step = () => updating(Object.fromEntries(differing) as Body);
    const sameNames = same.map(({ path }) => path.join('.'));
    assertSecretsStored(entry, differing.size > 0 ? await run.take(entry.path, step, sameNames) : view);
  }

  private isStored(secret: GivenSecret, row: object): boolean {
    const sealed = beside(row, secret, 'sealed');
    const stored = typeof sealed === 'string' ? unquoted(this.secrets.open(sealed)) : null;
    return secret.value === undefined || secret.value === stored;
  }
}
