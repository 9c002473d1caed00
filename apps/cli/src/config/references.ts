import { errorMessage } from '#client';
import { isObject } from '#protocol';
import { asReference, type Mistake, type Reference, type YamlFile } from '../yaml-file.js';
import { assertAllowed } from './allowed-secrets.js';

/** The file as the server takes it: each reference has become `{ secret }`. Only the server knows where one may stand. */
export async function withSecrets(file: YamlFile, allowed: string[]): Promise<Record<string, unknown>> {
  const mistakes: Mistake[] = [];
  const refuse = (field: string, description: string) => mistakes.push({ field, description });
  const read = async (reference: Reference) => {
    assertAllowed(reference, file.directory, allowed);
    return await file.secretAt(reference);
  };
  const resolved = async (value: unknown, field: string): Promise<unknown> => {
    if (Array.isArray(value)) return Promise.all(value.map((each, index) => resolved(each, `${field}[${index}]`)));
    if (!isObject(value)) return value;
    if (typeof value.secret === 'string') return refuse(field, 'must be { env: NAME } or { file: PATH }');
    const reference = asReference(value);
    if (reference) {
      const secret = await read(reference).catch((error: unknown) => refuse(field, errorMessage(error)));
      return { secret };
    }
    const entries = Object.entries(value).map(async ([key, each]) => [
      key,
      await resolved(each, field ? `${field}.${key}` : key),
    ]);
    return Object.fromEntries(await Promise.all(entries));
  };
  const config = await resolved(file.value, '');
  if (mistakes.length > 0) throw file.errorOf(mistakes);
  return config as Record<string, unknown>;
}
