import { PageQuery, Text } from '../http/index.js';

export class AuditQuery extends PageQuery {
  @Text({
    optional: true,
    caseless: true,
    max: 100,
    description: 'Such as "agent.update", or "agent" for all of those.',
  })
  action?: string;
  @Text({ optional: true, max: 300, description: "Part of the actor's name or of the target, in any case." })
  q?: string;
}
