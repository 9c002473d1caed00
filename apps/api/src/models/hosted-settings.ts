import type { SecretBox } from '../common/index.js';
import { Text, Whole } from '../http/index.js';
import { EndpointSettings, sealEndpoint, type StoredEndpoint } from './endpoint-settings.js';

const HOSTED_DEFAULTS = { concurrency: 8, timeoutSeconds: 120 };

/** As stored. The database reads `concurrency` too. */
export interface Hosted extends StoredEndpoint {
  instructions: string;
  concurrency: number;
  timeoutSeconds: number;
  maxOutputTokens?: number;
}

export class HostedSettings extends EndpointSettings {
  @Text({ optional: true, max: 32_000, description: "The model's system message." }) instructions = '';
  @Whole({ optional: true, min: 1, max: 32, default: HOSTED_DEFAULTS.concurrency, description: 'Calls at once.' })
  concurrency: number = HOSTED_DEFAULTS.concurrency;
  @Whole({
    optional: true,
    min: 1,
    max: 300,
    default: HOSTED_DEFAULTS.timeoutSeconds,
    description: 'How long the model may stay silent.',
  })
  timeoutSeconds: number = HOSTED_DEFAULTS.timeoutSeconds;
  @Whole({
    optional: true,
    nullable: true,
    min: 1,
    max: 1_000_000,
    description: 'The most tokens that one reply may use. Left out, it is kept; null removes it.',
  })
  maxOutputTokens?: number | null;
}

export function sealHosted(secrets: SecretBox, given: HostedSettings, before: Hosted | null): Hosted {
  const { instructions, concurrency, timeoutSeconds } = given;
  const maxOutputTokens =
    given.maxOutputTokens === null ? undefined : (given.maxOutputTokens ?? before?.maxOutputTokens);
  return {
    ...sealEndpoint(secrets, 'hosted', given, before),
    instructions,
    concurrency,
    timeoutSeconds,
    maxOutputTokens,
  };
}
