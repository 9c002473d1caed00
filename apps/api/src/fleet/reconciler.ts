import { Injectable } from '@nestjs/common';
import { isObject, unquoted } from '#protocol';
import type { RecordChange, Step } from '../audit/index.js';
import { invalidField, SecretBox } from '../common/index.js';
import { type Entry, type GivenSecret, within } from './entry.js';
import { type Form, prefixed, type Values } from './form.js';
import type { Run } from './run.js';

/** Each with the value that stops things. Somebody set it in an emergency, of which a file knows nothing. */
const KILL_SWITCHES = { paused: true, externalAgentInvokeEnabled: false };

/** Something that exists: as it is stored, and as its GET shows it. */
export interface Held {
  row: object;
  view: object;
}

export interface Update<Body> {
  defaults?: Values;
  /** Returns what results. */
  updating: (fields: Body) => Step<Held>;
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
    const isNew = (secret: GivenSecret) => secret.value !== undefined && secret.value !== this.stored(secret, row);
    const hasNewSecret = (name: string) => entry.secrets.some((secret) => secret.path[0] === name && isNew(secret));
    const differing = new Map(
      Object.entries(form.filled(entry.body, defaults)).filter(
        ([name, value]) => hasNewSecret(name) || !form.isSame(name, value, Reflect.get(view, name)),
      ),
    );
    for (const [name, stops] of Object.entries(KILL_SWITCHES)) {
      if (Reflect.get(view, name) !== stops || !differing.delete(name)) continue;
      run.outcome.notes.push(`${within(entry.path, name)} stays ${stops}: a file never lifts a kill switch.`);
    }
    const step = () => this.withoutSameSecrets(updating(Object.fromEntries(differing) as Body), entry, row);
    assertSecretsStored(entry, differing.size > 0 ? (await run.take(entry.path, step)).view : view);
  }

  /** A secret is sent again with whatever changes beside it. That it is the same shows only once it is stored. */
  private withoutSameSecrets(step: Step<Held>, { secrets }: Entry, before: object): Step<Held> {
    return async (transaction, record) => {
      const logged: Parameters<RecordChange>[] = [];
      const after = await step(transaction, (...entry) => Promise.resolve(void logged.push(entry)));
      const same = secrets.filter((secret) => this.stored(secret, before) === this.stored(secret, after.row));
      for (const [workspaceId, action, target, all = {}] of logged) {
        const changes = Object.entries(all).filter(([field]) => !same.some(({ path }) => path.join('.') === field));
        if (changes.length > 0) await record(workspaceId, action, target, Object.fromEntries(changes));
      }
      return after;
    };
  }

  private stored(secret: GivenSecret, row: object): string | null {
    const sealed = beside(row, secret, 'sealed');
    return typeof sealed === 'string' ? unquoted(this.secrets.open(sealed)) : null;
  }
}
