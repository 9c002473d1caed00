import { Injectable } from '@nestjs/common';
import { isId } from '#protocol';
import { invalidField } from '../../common/index.js';
import {
  type ApiKey,
  ApiKeysRepository,
  ApiKeysService,
  INVOKE_SCOPE,
  INVOKE_TIER,
  UpdateApiKey,
} from '../../keys/index.js';
import { type Entry, type EntryReader, within } from '../entry.js';
import { Form } from '../form.js';
import { Reconciler } from '../reconciler.js';
import type { Run } from '../run.js';
import { mapSchema, NO_EXPECTED, type Plan, readMap, type Section, sorted } from './section.js';

type Entries = Map<string, Entry<UpdateApiKey>>;

const FORM = new Form(UpdateApiKey, {
  ...NO_EXPECTED,
  expiresAt: 'it goes with the secret, so set it when you rotate',
});

const folded = (name: string) => name.trim().toLowerCase();

/** A key that names agents is meant to invoke them. */
function invokeDefaults({ agents = [] }: { agents?: string[] }) {
  return agents.length > 0 ? { tier: INVOKE_TIER, scopes: [INVOKE_SCOPE] } : {};
}

/** Names need not be unique, so an entry goes by a key's name or by its ID. */
@Injectable()
export class KeysSection implements Section {
  readonly name = 'keys';

  constructor(
    private readonly keys: ApiKeysService,
    private readonly rows: ApiKeysRepository,
    private readonly reconciler: Reconciler,
  ) {}

  schema = () => mapSchema(FORM, 'Each API key, under its name, or under its ID if several have that name.');

  async dump(run: Run): Promise<unknown> {
    const keys = await this.all(run);
    const uses = new Map<string, number>();
    for (const { name } of keys) uses.set(folded(name), (uses.get(folded(name)) ?? 0) + 1);
    return sorted(
      keys.map((key) => {
        const name = uses.get(folded(key.name)) === 1 && !isId(folded(key.name)) ? key.name : undefined;
        return [name ?? key.id, FORM.written(key, { name, ...invokeDefaults(key) })];
      }),
    );
  }

  read(written: unknown, reader: EntryReader): Plan {
    const entries = readMap(this.name, written, reader, (path, name, settings) => {
      const isByName = !isId(folded(name));
      const entry = reader.read(FORM, path, settings, isByName ? { name } : {});
      if (entry && isByName && entry.body.name !== name.trim()) {
        reader.refuse(within(path, 'name'), "must be the entry's name. To rename a key, list it under its ID");
      }
      return [folded(name), entry];
    });
    return { prune: (run) => this.prune(run, entries), apply: (run) => this.apply(run, entries) };
  }

  private async prune(run: Run, entries: Entries): Promise<void> {
    for (const { id, name } of await this.all(run)) {
      if (entries.has(id) || entries.has(folded(name))) continue;
      await run.leftOver(this.name, `API key "${name}"`, this.keys.revoking(id));
    }
  }

  private async apply(run: Run, entries: Entries): Promise<void> {
    const held = new Map<string, ApiKey[]>();
    for (const key of await this.all(run)) {
      const listedAs = entries.has(key.id) ? key.id : folded(key.name);
      held.set(listedAs, [...(held.get(listedAs) ?? []), key]);
    }
    for (const [listedAs, entry] of entries) {
      const [row, ...others] = held.get(listedAs) ?? [];
      if (others.length > 0) throw invalidField(entry.path, 'is the name of several keys, so list each under its ID');
      if (row) await this.update(run, entry, row);
      else if (isId(listedAs)) throw invalidField(entry.path, 'is the ID of no working key in this workspace');
      else await this.create(run, entry);
    }
  }

  private update(run: Run, entry: Entry<UpdateApiKey>, row: ApiKey): Promise<void> {
    return this.reconciler.update(
      run,
      FORM,
      entry,
      { row, view: row },
      {
        defaults: invokeDefaults(entry.body),
        updating: (fields) => async (transaction, record) => {
          await this.keys.updating(row.id, fields)(transaction, record);
          const saved = await this.rows.lock(transaction, row.id);
          return { row: saved, view: saved };
        },
      },
    );
  }

  private async create(run: Run, { path, body }: Entry<UpdateApiKey>): Promise<void> {
    const fields = { ...FORM.filled(body, invokeDefaults(body)), name: body.name ?? '' };
    const { name, key } = await run.take(path, () => this.keys.creating(run.who, run.workspace.id, fields));
    run.outcome.secrets.push({ of: 'key', target: name, secret: key });
  }

  private all({ transaction, workspace }: Run): Promise<ApiKey[]> {
    return this.rows.all(transaction, workspace.id);
  }
}
