import { Content, Flag, Json, Nested, OneOf, Text } from '../http/index.js';
import type { Changes } from '../audit/index.js';

const MANY = 100_000;

export class ConfigView {
  @Json({ description: 'The settings that differ from their defaults. It holds no secret.' }) config!: object;
  @Content({ description: 'The same, as the text of a file.' }) yaml!: string;
}

export class ApplyConfig {
  @Json({ description: 'The file as JSON, with { "secret": VALUE } in the place of each reference.' })
  config!: Record<string, unknown>;
  @Flag({ optional: true, default: false, description: "Deletes what the file's sections do not list." }) prune = false;
}

class ConfigChange {
  @Text({ description: 'As in the audit log, such as agent.update.' }) action!: string;
  @Text() target!: string;
  @Json({ description: 'For each field, `from` and `to`.' }) changes!: Changes;
}

class NewSecret {
  @OneOf(['agent', 'key', 'alert-channel']) of!: 'agent' | 'key' | 'alert-channel';
  @Text() target!: string;
  @Text({ description: "An API key, or what a webhook's calls are signed with. Shown only here." }) secret!: string;
}

export class ConfigOutcome {
  @Nested(ConfigChange, { list: MANY }) changes!: ConfigChange[];
  @Text({ list: MANY, description: 'What differs from the file and is left alone.' }) notes!: string[];
  @Nested(NewSecret, { list: MANY, description: 'Made by this apply.' }) secrets!: NewSecret[];
}
