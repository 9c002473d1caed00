import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { normalizeHandle } from '#protocol';
import { type Principal, Reach } from '../access/index.js';
import { AgentsRepository } from '../agents/index.js';
import { actorOf, AuditService, type RecordChange } from '../audit/index.js';
import { invalidFields, notFound } from '../common/index.js';
import { Settings } from '../config/index.js';
import { ApiKeysRepository } from '../keys/index.js';
import { WorkspacesRepository } from '../workspaces/index.js';
import type { ApplyConfig, ConfigOutcome, ConfigView } from './config.dto.js';
import { EntryReader, MAX_PROBLEMS } from './entry.js';
import type { JsonSchema } from './json-schema.js';
import { Run, WouldChange } from './run.js';
import { AgentsSection } from './sections/agents.section.js';
import { AlertsSection } from './sections/alerts.section.js';
import { GuestsSection } from './sections/guests.section.js';
import { KeysSection } from './sections/keys.section.js';
import type { Plan, Section } from './sections/section.js';
import { ModerationSection, SettingsSection } from './sections/workspace.sections.js';

/** Thrown to end a transaction without a trace. */
class RolledBack extends Error {
  constructor(readonly outcome: ConfigOutcome) {
    super('Rolled back.');
  }
}

/** A workspace's settings as one file. It changes nothing itself: each section takes the steps that single calls take. */
@Injectable()
export class ConfigService {
  /** Each may name what those before it make. */
  private readonly sections: Section[];

  constructor(
    private readonly database: Database,
    private readonly reach: Reach,
    private readonly audit: AuditService,
    private readonly workspaces: WorkspacesRepository,
    private readonly keyRows: ApiKeysRepository,
    private readonly agentRows: AgentsRepository,
    private readonly server: Settings,
    settings: SettingsSection,
    moderation: ModerationSection,
    guests: GuestsSection,
    agents: AgentsSection,
    keys: KeysSection,
    alerts: AlertsSection,
  ) {
    this.sections = [settings, moderation, guests, agents, keys, alerts];
  }

  schema(): JsonSchema {
    return {
      $schema: 'http://json-schema.org/draft-07/schema#',
      title: "A Restante workspace's settings",
      type: 'object',
      properties: {
        workspace: { type: 'string', description: 'The slug. The file is refused by any other workspace.' },
        ...Object.fromEntries(this.sections.map((section) => [section.name, section.schema()])),
      },
      patternProperties: { '^x-': { description: 'Ignored: a place for YAML anchors.' } },
      additionalProperties: false,
    };
  }

  async dump(who: Principal, slug: string): Promise<ConfigView> {
    const config = await this.looking(who, await this.reach.workspaceId(who, slug), false, async (run) => {
      const dumped: Record<string, unknown> = { workspace: run.workspace.slug };
      for (const section of this.sections) dumped[section.name] = await section.dump(run);
      return dumped;
    });
    const { stringify } = await import('yaml');
    const forEditors = `# yaml-language-server: $schema=${this.server.publicUrl}/api/v1/config-schema.json\n`;
    // Many tools read YAML 1.1, where an unquoted `no` is false.
    const options = { aliasDuplicateObjects: false, lineWidth: 0, compat: 'yaml-1.1' };
    return { config, yaml: forEditors + stringify(config, options) };
  }

  /** An apply that is rolled back, so the two cannot disagree. */
  async diff(who: Principal, slug: string, body: ApplyConfig): Promise<ConfigOutcome> {
    return Object.assign(await this.apply(who, slug, body, false), { secrets: [] });
  }

  async apply(who: Principal, slug: string, { config, prune }: ApplyConfig, commits = true): Promise<ConfigOutcome> {
    const workspaceId = await this.reach.workspaceId(who, slug);
    const plans = this.read(config, normalizeHandle(slug));
    const follow = async (run: Run) => {
      for (const plan of plans.toReversed()) await plan.prune?.(run);
      for (const plan of plans) await plan.apply(run);
      return run.outcome;
    };
    try {
      return await this.looking(who, workspaceId, prune, follow);
    } catch (error) {
      if (!(error instanceof WouldChange)) throw error;
    }
    return this.changing(who, workspaceId, prune, async (run, record) => {
      const outcome = await follow(run);
      if (!commits || outcome.changes.length === 0) throw new RolledBack(outcome);
      await record(workspaceId, 'workspace.apply', run.workspace.slug, {
        changes: { from: null, to: outcome.changes.length },
      });
      return outcome;
    }).catch((error: unknown) => {
      if (error instanceof RolledBack) return error.outcome;
      throw error;
    });
  }

  private read(config: Record<string, unknown>, slug: string): Plan[] {
    const reader = new EntryReader();
    const names = ['workspace', ...this.sections.map(({ name }) => name)];
    for (const name of Object.keys(config).filter((each) => !names.includes(each) && !each.startsWith('x-'))) {
      reader.refuse(name.slice(0, 100), `is not one of ${names.join(', ')}`);
    }
    const { workspace = slug } = config;
    if (typeof workspace !== 'string' || normalizeHandle(workspace) !== slug) {
      reader.refuse('workspace', `must be "${slug}", the slug of the workspace that it is applied to`);
    }
    const given = this.sections.filter(({ name }) => config[name] !== undefined);
    const plans = given.map((section) => section.read(config[section.name], reader));
    if (reader.problems.length > 0) throw invalidFields(reader.problems.slice(0, MAX_PROBLEMS));
    return plans;
  }

  /** Takes no lock, so that the workspace's messages need not wait. */
  private looking<Result>(
    who: Principal,
    workspaceId: string,
    prunes: boolean,
    work: (run: Run) => Promise<Result>,
  ): Promise<Result> {
    return this.database.snapshot(async (transaction) => {
      const workspace = await this.workspaces.find(workspaceId, transaction);
      if (!workspace) throw notFound('workspace');
      return work(new Run(who, workspace, transaction, prunes));
    });
  }

  /** Takes the locks in the order that everything else does, since a file may change rows in any. */
  private changing<Result>(
    who: Principal,
    workspaceId: string,
    prunes: boolean,
    work: (run: Run, record: RecordChange) => Promise<Result>,
  ): Promise<Result> {
    return this.audit.change(actorOf(who), async (transaction, record) => {
      const workspace = await this.workspaces.lock(transaction, workspaceId);
      await this.keyRows.lockAll(transaction, workspaceId);
      await this.agentRows.lockAll(transaction, workspaceId);
      return work(new Run(who, workspace, transaction, prunes, record), record);
    });
  }
}
