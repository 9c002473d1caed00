import { Injectable } from '@nestjs/common';
import { isObject, unquoted } from '#protocol';
import {
  type Channel,
  ChannelsRepository,
  ChannelsService,
  CreateAlertChannel,
  readTarget,
} from '../../alerts/index.js';
import { invalidField } from '../../common/index.js';
import { type Entry, type EntryReader, secretIn, USE_A_REFERENCE, within } from '../entry.js';
import { Form } from '../form.js';
import { formSchema, references } from '../json-schema.js';
import type { Run } from '../run.js';
import type { Plan, Section } from './section.js';

interface ChannelEntry extends Entry<CreateAlertChannel> {
  /** Where its alerts go. Undefined for a stored Slack URL, whose entry has only the ends that are shown. */
  whole?: string;
}

const FORM = new Form(CreateAlertChannel);

function readEntry(path: string, written: unknown, reader: EntryReader): ChannelEntry | null {
  if (!isObject(written)) return reader.refuse(path, 'must be a map with kind and target');
  const secret = secretIn(written.target);
  const stored = isObject(written.target) ? written.target.stored : undefined;
  const entry = reader.read(FORM, path, {
    ...written,
    target: (secret && unquoted(secret)) ?? stored ?? written.target,
  });
  if (!entry || stored !== undefined) return entry;
  const { kind, target } = entry.body;
  if (kind === 'slack' && secret === undefined) return reader.refuse(within(path, 'target'), USE_A_REFERENCE);
  if (kind !== 'slack' && secret !== undefined) {
    return reader.refuse(within(path, 'target'), 'is shown to operators, so it cannot be a reference');
  }
  return reader.attempt(path, () => ({ ...entry, whole: readTarget(kind, target).whole }));
}

/** A channel has no name, so it is known by its kind and target. */
@Injectable()
export class AlertsSection implements Section {
  readonly name = 'alerts';

  constructor(
    private readonly channels: ChannelsService,
    private readonly rows: ChannelsRepository,
  ) {}

  schema = () => ({
    type: 'array',
    description: 'Where people are told.',
    items: formSchema(FORM, { target: { anyOf: [{ type: 'string' }, ...references({ type: 'string' })] } }),
  });

  async dump(run: Run): Promise<unknown> {
    return (await this.all(run)).map((channel) => ({
      ...FORM.written(channel),
      target: channel.kind === 'slack' ? { stored: channel.target } : channel.target,
    }));
  }

  read(written: unknown, reader: EntryReader): Plan {
    if (!Array.isArray(written)) reader.refuse(this.name, 'must be a list of channels, or [] for none');
    const entries: ChannelEntry[] = [];
    const wholes = new Set<string>();
    for (const [index, each] of (Array.isArray(written) ? written : []).entries()) {
      const entry = readEntry(`${this.name}[${index}]`, each, reader);
      if (!entry) continue;
      if (entry.whole && wholes.has(entry.whole)) reader.refuse(entry.path, 'has the target of an earlier channel');
      if (entry.whole) wholes.add(entry.whole);
      entries.push(entry);
    }
    return { prune: (run) => this.prune(run, entries), apply: (run) => this.apply(run, entries) };
  }

  private async prune(run: Run, entries: ChannelEntry[]): Promise<void> {
    const channels = await this.all(run);
    const listed = new Set(this.match(entries, channels).values());
    for (const channel of channels.filter((each) => !listed.has(each))) {
      await run.leftOver(this.name, `alert channel ${channel.target}`, this.channels.deleting(channel));
    }
  }

  private async apply(run: Run, entries: ChannelEntry[]): Promise<void> {
    const matched = this.match(entries, await this.all(run));
    for (const entry of entries) {
      const { path, body } = entry;
      const channel = matched.get(entry);
      if (channel) {
        if (channel.patienceSeconds === body.patienceSeconds) continue;
        await run.take(path, () => this.channels.settingPatience(channel, body.patienceSeconds));
        continue;
      }
      const { target, secret } = await run.take(path, () => this.channels.creating(run.workspace.id, body));
      if (secret) run.outcome.secrets.push({ of: 'alert-channel', target, secret });
    }
  }

  private match(entries: ChannelEntry[], channels: Channel[]): Map<ChannelEntry, Channel> {
    const matched = new Map<ChannelEntry, Channel>();
    const free = ({ body }: ChannelEntry) =>
      channels.filter((channel) => channel.kind === body.kind && ![...matched.values()].includes(channel));
    for (const entry of entries.filter(({ whole }) => whole !== undefined)) {
      const channel = free(entry).find((each) => this.channels.wholeTarget(each) === entry.whole);
      if (channel) matched.set(entry, channel);
    }
    const stored = entries.filter(({ whole }) => whole === undefined);
    for (const [index, entry] of stored.entries()) {
      // Two URLs can have the same ends. If the file has them all, they go by their order.
      const alike = free(entry).filter(({ target }) => target === entry.body.target);
      const asked = stored.slice(index).filter(({ body }) => body.target === entry.body.target);
      if (!alike[0] || alike.length > asked.length) {
        const fault = alike[0] ? 'fits several stored URLs' : 'is not stored';
        throw invalidField(within(entry.path, 'target'), `${fault}, so write it as { env: NAME } or { file: PATH }`);
      }
      matched.set(entry, alike[0]);
    }
    return matched;
  }

  /** Channels that one apply made have one time, and so no order of their own. */
  private async all({ transaction, workspace }: Run): Promise<Channel[]> {
    const channels = await this.rows.list(workspace.id, transaction);
    return channels.sort((one, other) =>
      `${one.kind} ${one.target}`.localeCompare(`${other.kind} ${other.target}`, 'en'),
    );
  }
}
