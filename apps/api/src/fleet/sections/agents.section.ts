import { Injectable } from '@nestjs/common';
import {
  type Agent,
  AgentsRepository,
  AgentsService,
  type AgentView,
  AgentViews,
  CreateAgent,
  defaultProfile,
} from '../../agents/index.js';
import { DeletionService } from '../../erasure/index.js';
import type { Entry, EntryReader } from '../entry.js';
import { Form } from '../form.js';
import { assertSecretsStored, Reconciler } from '../reconciler.js';
import type { Run } from '../run.js';
import { mapSchema, NAMED_BY_PLACE, type Plan, readByHandle, type Section, sorted } from './section.js';

type Entries = Map<string, Entry<CreateAgent>>;

const FORM = new Form(CreateAgent, NAMED_BY_PLACE);

/** The default skill is made from the name and the description, whatever those are. A remote agent has its card's. */
function profileDefaults(agent: Pick<CreateAgent, 'handle' | 'name' | 'description'>, { remote, cardProfile }: Agent) {
  const own = { ...defaultProfile(agent.handle, {}), skills: defaultProfile(agent.handle, agent).skills };
  return { ...own, ...(remote && cardProfile) };
}

function noteWebhookSecret(run: Run, view: AgentView): AgentView {
  if (view.webhookSecret) run.outcome.secrets.push({ of: 'agent', target: view.handle, secret: view.webhookSecret });
  return view;
}

@Injectable()
export class AgentsSection implements Section {
  readonly name = 'agents';

  constructor(
    private readonly agents: AgentsService,
    private readonly rows: AgentsRepository,
    private readonly views: AgentViews,
    private readonly deletion: DeletionService,
    private readonly reconciler: Reconciler,
  ) {}

  schema = () => mapSchema(FORM, 'Each agent, under its handle.');

  async dump(run: Run): Promise<unknown> {
    const held = await this.held(run);
    return sorted(held.map(({ row, view }) => [row.handle, FORM.written(view, profileDefaults(row, row))]));
  }

  read(written: unknown, reader: EntryReader): Plan {
    const entries = readByHandle(this.name, FORM, written, reader);
    return { prune: (run) => this.prune(run, entries), apply: (run) => this.apply(run, entries) };
  }

  private async prune(run: Run, entries: Entries): Promise<void> {
    for (const agent of await this.all(run)) {
      if (entries.has(agent.handle)) continue;
      const keptAs = agent.paused ? 'paused' : undefined;
      await run.leftOver(this.name, `agent @${agent.handle}`, this.deletion.deletingAgent(agent), keptAs);
    }
  }

  private async apply(run: Run, entries: Entries): Promise<void> {
    await this.createMissing(run, entries);
    for (const { row, view } of await this.held(run)) {
      const entry = entries.get(row.handle);
      if (!entry) continue;
      await this.reconciler.update(
        run,
        FORM,
        entry,
        { row, view },
        {
          defaults: profileDefaults(entry.body, row),
          updating: (fields) => async (transaction, record) => ({
            view: noteWebhookSecret(run, await this.agents.updating(row, fields)(transaction, record)),
            row: await this.rows.lock(transaction, row.id),
          }),
        },
      );
    }
  }

  private async createMissing(run: Run, entries: Entries): Promise<void> {
    const missing = new Map(entries);
    for (const { handle } of await this.all(run)) missing.delete(handle);
    for (const [handle, entry] of missing) {
      const { body } = entry;
      // An agent that comes later in the file is listed once it exists.
      const allowedHandles = body.allowedHandles?.filter((listed) => !missing.has(listed));
      const creating = () => this.agents.creating(run.workspace.id, Object.assign({}, body, { allowedHandles }));
      assertSecretsStored(entry, noteWebhookSecret(run, await run.take(entry.path, creating)));
      missing.delete(handle);
    }
  }

  private async held(run: Run): Promise<{ row: Agent; view: object }[]> {
    const rows = await this.all(run);
    const views = await this.views.many(rows, run.transaction);
    return rows.map((row, index) => ({ row, view: views[index] ?? {} }));
  }

  private async all({ transaction, workspace }: Run): Promise<Agent[]> {
    const agents = await this.rows.all(transaction, workspace.id);
    return agents.sort((one, other) => (one.handle < other.handle ? -1 : 1));
  }
}
