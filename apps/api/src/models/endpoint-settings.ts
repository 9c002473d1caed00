import type { Endpoint } from '#models';
import { unquoted } from '#protocol';
import { invalidField, type SecretBox } from '../common/index.js';
import { Flag, HttpUrl, Text } from '../http/index.js';

/** An OpenAI-compatible service, as stored. */
export interface StoredEndpoint {
  baseUrl: string;
  model: string;
  sealedApiKey?: string;
}

export class EndpointSettings {
  @HttpUrl({ description: 'Such as https://api.openai.com/v1.' }) baseUrl!: string;
  @Text({ min: 1, max: 200 }) model!: string;
  @Text({
    optional: true,
    nullable: true,
    max: 4000,
    description: 'Never returned. Left out, it is kept unless baseUrl changes; null erases it.',
  })
  apiKey?: string | null;
  @Flag({ optional: true, description: 'Set by the server, and ignored when sent.' }) hasApiKey?: boolean;
}

/** For a URL that is stored and shown as it is. `secret` names the field that a credential belongs in. */
export function assertShowable(field: string, url: string, secret: string): void {
  if (url.includes('#')) throw invalidField(field, 'must have no fragment: leave out "#" and what follows it');
  if ([...new URL(url).searchParams.keys()].some((name) => /key|token|secret|password|^(sig|code)$/i.test(name))) {
    throw invalidField(field, `must have no credential in its query, since it is shown: give it as ${secret}`);
  }
}

/** A stored key is never carried over to another address, where whoever runs that address could read it. */
export function sealEndpoint(
  secrets: SecretBox,
  field: string,
  { baseUrl, model, apiKey: writtenKey }: EndpointSettings,
  before: StoredEndpoint | null | undefined,
): StoredEndpoint {
  const apiKey = writtenKey && unquoted(writtenKey);
  assertShowable(`${field}.baseUrl`, baseUrl, 'the API key');
  if (/\/(chat\/completions|moderations)\/?$/.test(new URL(baseUrl).pathname)) {
    throw invalidField(`${field}.baseUrl`, 'must end before the name of the call, as https://api.openai.com/v1 does');
  }
  if (apiKey && /[^!-~]/.test(apiKey))
    throw invalidField(`${field}.apiKey`, 'must be printable ASCII: no spaces, accents or line breaks');
  const kept = apiKey === undefined && before?.baseUrl === baseUrl ? before.sealedApiKey : undefined;
  return { baseUrl, model, sealedApiKey: apiKey ? secrets.seal(apiKey) : kept };
}

export function endpointView<Stored extends StoredEndpoint>({ sealedApiKey, ...shown }: Stored) {
  return { ...shown, hasApiKey: sealedApiKey !== undefined };
}

/** The audit log's entry for a new key, which a view cannot show. */
export const NEW_API_KEY = { from: '(hidden)', to: '(new)' };

/** The endpoint, ready to be called. A key that version 0.1.0 stored may still have its quotes. */
export function openEndpoint(secrets: SecretBox, { baseUrl, model, sealedApiKey }: StoredEndpoint): Endpoint {
  return { baseUrl, model, apiKey: sealedApiKey && unquoted(secrets.open(sealedApiKey)) };
}
