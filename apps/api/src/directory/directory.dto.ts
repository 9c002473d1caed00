import { type AgentSkill, type Trust, TRUST_MARKS } from '#protocol';
import { Skill } from '../agents/index.js';
import { Handle, HttpUrl, Nested, OneOf, PageQuery, Text } from '../http/index.js';

export class DirectoryQuery extends PageQuery {
  @Text({ optional: true, max: 200, description: 'Words that must all begin a word of the entry.' }) q?: string;
  @Handle({ optional: true, description: 'For the administrator, who has none. The default is "main".' })
  workspace?: string;
}

export class DirectoryEntry {
  @Handle() handle!: string;
  @Text() name!: string;
  @HttpUrl() address!: string;
  @Text() description!: string;
  @Nested(Skill, { list: 50 }) skills!: AgentSkill[];
  @OneOf(TRUST_MARKS, { description: 'Whether your own workspace wrote these texts.' }) trust!: Trust;
}
