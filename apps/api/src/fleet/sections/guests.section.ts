import { Injectable } from '@nestjs/common';
import { AgentsRepository } from '../../agents/index.js';
import { GuestDeletionService } from '../../desk/index.js';
import { CreateGuest, type Guest, GuestsRepository, GuestsService, guestView } from '../../workspaces/index.js';
import type { Entry, EntryReader } from '../entry.js';
import { Form } from '../form.js';
import type { Run } from '../run.js';
import { mapSchema, NAMED_BY_PLACE, type Plan, readByHandle, type Section, sorted } from './section.js';

type Entries = Map<string, Entry<CreateGuest>>;

const FORM = new Form(CreateGuest, NAMED_BY_PLACE);

@Injectable()
export class GuestsSection implements Section {
  readonly name = 'guests';

  constructor(
    private readonly guests: GuestsService,
    private readonly rows: GuestsRepository,
    private readonly agentRows: AgentsRepository,
    private readonly deletion: GuestDeletionService,
  ) {}

  schema = () => mapSchema(FORM, 'Each guest, under its handle.');

  async dump(run: Run): Promise<unknown> {
    return sorted((await this.all(run)).map((guest) => [guest.handle, FORM.written(guestView(guest))]));
  }

  read(written: unknown, reader: EntryReader): Plan {
    const entries = readByHandle(this.name, FORM, written, reader);
    return { prune: (run) => this.prune(run, entries), apply: (run) => this.apply(run, entries) };
  }

  private async prune(run: Run, entries: Entries): Promise<void> {
    const agents = await this.agentRows.all(run.transaction, run.workspace.id);
    const blocked = new Set(agents.flatMap(({ blockedSenders }) => blockedSenders.map(({ id }) => id)));
    for (const guest of await this.all(run)) {
      if (entries.has(guest.handle)) continue;
      // Tokens end with their guest, but its issuer's JWTs would open the next one.
      const keptAs = blocked.has(guest.id) && guestView(guest).identity ? 'blocked' : undefined;
      await run.leftOver(this.name, `guest @${guest.handle}`, this.deletion.deleting(guest), keptAs);
    }
  }

  private async apply(run: Run, entries: Entries): Promise<void> {
    const held = new Map((await this.all(run)).map((guest) => [guest.handle, guest]));
    // Those that give an identity up come first, so that another can take it.
    const turn = ([handle, { body }]: [string, Entry<CreateGuest>]) => (held.has(handle) ? Number(!!body.identity) : 2);
    for (const [handle, { path, body }] of [...entries].sort((one, other) => turn(one) - turn(other))) {
      const [guest, identity = null] = [held.get(handle), body.identity];
      if (guest && FORM.isSame('identity', identity, guestView(guest).identity)) continue;
      await run.take(path, () =>
        guest ? this.guests.identifying(guest, identity) : this.guests.creating(run.workspace.id, handle, identity),
      );
    }
  }

  private all({ transaction, workspace }: Run): Promise<Guest[]> {
    return this.rows.all(transaction, workspace.id);
  }
}
