import { Injectable } from '@nestjs/common';
import { isObject } from '#protocol';
import { Settings } from '../../config/index.js';
import { ModerationSettings, moderationView } from '../../moderation/index.js';
import { UpdateWorkspace, WorkspacesService, workspaceView } from '../../workspaces/index.js';
import type { Entry, EntryReader } from '../entry.js';
import { Form } from '../form.js';
import { formSchema } from '../json-schema.js';
import { Reconciler } from '../reconciler.js';
import type { Run } from '../run.js';
import { NO_EXPECTED, type Plan, type Section } from './section.js';

const SETTINGS = new Form(UpdateWorkspace, {
  ...NO_EXPECTED,
  moderation: 'it is a section of its own',
  fileQuotaBytes: 'only the administrator sets it',
});
const RULES = new Form(ModerationSettings);
/** The rules as the one field of a change to the workspace. */
const ONLY_RULES = new Form(UpdateWorkspace);
for (const name of ONLY_RULES.fields.keys()) if (name !== 'moderation') ONLY_RULES.fields.delete(name);

@Injectable()
export class SettingsSection implements Section {
  readonly name = 'settings';

  constructor(
    private readonly workspaces: WorkspacesService,
    private readonly reconciler: Reconciler,
    private readonly server: Settings,
  ) {}

  schema = () => ({ ...formSchema(SETTINGS), description: "The workspace's own settings." });

  dump({ who, workspace }: Run): Promise<unknown> {
    return Promise.resolve(SETTINGS.written(workspaceView(who, workspace, this.server), { name: workspace.slug }));
  }

  read(written: unknown, reader: EntryReader): Plan {
    return this.plan(SETTINGS, reader.read(SETTINGS, this.name, written));
  }

  plan(form: Form<UpdateWorkspace>, entry: Entry<UpdateWorkspace> | null): Plan {
    return {
      apply: async (run) => {
        const { who, workspace } = run;
        if (!entry) return;
        await this.reconciler.update(
          run,
          form,
          entry,
          { row: workspace, view: workspaceView(who, workspace, this.server) },
          {
            defaults: { name: workspace.slug },
            updating: (fields) => async (transaction, record) => {
              const row = await this.workspaces.updating(who, workspace.id, fields)(transaction, record);
              return { row, view: workspaceView(who, row, this.server) };
            },
          },
        );
      },
    };
  }
}

/** Apart from `settings`, so that a file which only names the workspace does not remove its rules. */
@Injectable()
export class ModerationSection implements Section {
  readonly name = 'moderation';

  constructor(private readonly settings: SettingsSection) {}

  schema = () => ({ ...formSchema(RULES), description: 'The rules for what enters and leaves the workspace.' });

  dump({ workspace }: Run): Promise<unknown> {
    return Promise.resolve(RULES.written(moderationView(workspace.moderation)));
  }

  read(moderation: unknown, reader: EntryReader): Plan {
    const entry = isObject(moderation)
      ? reader.read(ONLY_RULES, '', { moderation })
      : reader.refuse(this.name, 'must be a map of rules, or {} for none');
    return this.settings.plan(ONLY_RULES, entry);
  }
}
