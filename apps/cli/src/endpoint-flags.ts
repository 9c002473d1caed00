import type { Command } from 'commander';
import type { ModelEndpoint } from '#client';
import { readFilled } from './input.js';

export interface EndpointOptions {
  baseUrl?: string;
  model?: string;
  apiKeyFile?: string;
}

export function addEndpointFlags(command: Command): Command {
  return command
    .option('--base-url <url>', 'an OpenAI-compatible service, such as https://api.openai.com/v1')
    .option('--model <name>', 'the model to ask there')
    .option('--api-key-file <path>', 'a file with its API key, or - for standard input');
}

/** The flags laid over the current settings. The server keeps a key that is left out, unless the URL changes. */
export async function changedEndpoint(
  current: ModelEndpoint | null | undefined,
  { baseUrl = current?.baseUrl, model = current?.model, apiKeyFile }: EndpointOptions,
): Promise<ModelEndpoint> {
  if (baseUrl === undefined || model === undefined) throw new Error('Give both --base-url and --model.');
  return { baseUrl, model, apiKey: apiKeyFile === undefined ? undefined : await readFilled(apiKeyFile) };
}
