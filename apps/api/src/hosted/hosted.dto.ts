import { LIMITS } from '#protocol';
import { Content, Flag, Nested, Text, Whole } from '../http/index.js';

const optional = true;

export class TryModel {
  @Text({ optional, min: 1, max: LIMITS.messageCharacters }) text = 'Introduce yourself in one sentence.';
}

export class ModelTrialView {
  @Flag() ok!: boolean;
  @Content({ optional, description: "The model's answer." }) text?: string;
  @Text({ optional, description: 'Why there is none.' }) problem?: string;
  @Whole({ optional }) inputTokens?: number;
  @Whole({ optional }) outputTokens?: number;
  @Whole() durationMs!: number;
}

export class ModelDayView {
  @Text({ description: 'A UTC date, such as 2026-01-31.' }) day!: string;
  @Whole() calls!: number;
  @Whole({ description: 'The calls that gave no answer.' }) failures!: number;
  @Whole() inputTokens!: number;
  @Whole() outputTokens!: number;
}

export class ModelUsageView {
  @Nested(ModelDayView, { list: 30, description: 'The last 30 days, oldest first.' }) days!: ModelDayView[];
}
