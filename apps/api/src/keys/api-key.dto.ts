import { type ActorView, Expected, type ExpectedValues, Maker } from '../audit/index.js';
import { Expiry, Flag, HandleOrAll, Id, Nested, OneOf, PageQuery, Text, Time, Whole } from '../http/index.js';
import { CONTINUITIES, type Continuity, INVOKE_SCOPE } from './api-key.entity.js';

const optional = true;
const MAX_AGENTS = 200;

class KeyPolicy {
  @Whole({ optional, min: 1, max: 3, default: 1, description: 'Invoking needs 2 or more.' }) tier?: number;
  @Text({ optional, caseless: true, list: 10, min: 1, max: 50, description: `Invoking needs ${INVOKE_SCOPE}.` })
  scopes?: string[];
  @HandleOrAll({ optional, list: MAX_AGENTS, default: [], description: 'Handles, or "*" for every invocable agent.' })
  agents?: string[];
  @Whole({ optional, max: 1_000_000, default: 60, description: 'Requests in any 60 seconds.' }) ratePerMinute?: number;
  @Whole({ optional, max: 1_000_000_000, default: 100, description: 'Invokes in a UTC day.' }) dailyBudget?: number;
  @OneOf(CONTINUITIES, {
    optional,
    default: 'none',
    description: 'Which earlier calls the agent is reminded of. A change erases the memory.',
  })
  continuity?: Continuity;
  @Expiry() expiresAt?: Date | null;
}

export class CreateApiKey extends KeyPolicy {
  @Text({ min: 1, max: 100 }) name!: string;
}

export class UpdateApiKey extends KeyPolicy {
  @Text({ optional, min: 1, max: 100 }) name?: string;
  @Expected() expected?: ExpectedValues;
}

export class RotateApiKey {
  @Whole({ optional, max: 30 * 86_400, default: 0, description: 'How long the old secret goes on working.' })
  graceSeconds = 0;
  @Expiry('When the key stops working. Null is never; left out, it stays.') expiresAt?: Date | null;
}

export class ApiKeyQuery extends PageQuery {
  @Flag({ optional, default: false, description: 'Lists the revoked keys instead.' }) revoked?: boolean;
}

export class ApiKeyView {
  @Id() id!: string;
  @Text() name!: string;
  @Whole() tier!: number;
  @Text({ list: 10 }) scopes!: string[];
  @Text({ list: MAX_AGENTS }) agents!: string[];
  @Text({ list: MAX_AGENTS, description: 'The agents that have blocked this key.' }) blockedBy!: string[];
  @Whole() ratePerMinute!: number;
  @Whole() dailyBudget!: number;
  @OneOf(CONTINUITIES) continuity!: Continuity;
  @Whole({ description: "How much of today's budget is spent." }) usedToday!: number;
  @Time({ nullable: true, description: 'Of its last invoke.' }) lastUsedAt!: Date | null;
  @Time() createdAt!: Date;
  @Maker() createdBy!: ActorView | null;
  @Time({ nullable: true }) expiresAt!: Date | null;
  @Time({ nullable: true, description: 'Until when a secret that was replaced still works.' })
  graceEndsAt!: Date | null;
  @Time({ nullable: true }) revokedAt!: Date | null;
}

export class NewApiKeyView extends ApiKeyView {
  @Text({ description: 'Shown only here.' }) key!: string;
}

export class ApiKeyContents {
  @Whole() rememberedCalls!: number;
}

export class InvokeDayView {
  @Text({ description: 'A UTC date, such as 2026-01-31.' }) day!: string;
  @Whole() invokes!: number;
  @Whole({ description: "Of hosted agents' models." }) inputTokens!: number;
  @Whole() outputTokens!: number;
}

export class InvokeUsageView {
  @Nested(InvokeDayView, { list: 30, description: 'The last 30 days, oldest first.' }) days!: InvokeDayView[];
}
