import { isDeepStrictEqual } from 'node:util';
import type { ConfigOutcome } from '#client';
import { isObject } from '#protocol';
import { jsonText, oneLine } from '../output.js';

type Change = ConfigOutcome['changes'][number];

const NOUNS: Record<string, string> = { agent: 'agent @', guest: 'guest @', key: 'API key ' };
const SIGNS: Record<string, string> = { create: '+', update: '~' };

export const named = (of: string, target: string) => oneLine(`${NOUNS[of] ?? `${of.replace('-', ' ')} `}${target}`);

export const isDeletion = ({ action }: Change) => /\.(delete|revoke)$/.test(action);

/** A line for each setting that differs, however deep it lies. */
function settingLines(field: string, from: unknown, to: unknown, isNew: boolean): string[] {
  if (isDeepStrictEqual(from ?? null, to ?? null)) return [];
  if (isObject(to)) {
    const before = isObject(from) ? from : {};
    const names = [...new Set([...Object.keys(to), ...Object.keys(before)])];
    return names.flatMap((name) => settingLines(`${field}.${name}`, before[name], to[name], isNew));
  }
  return [`    ${field}: ${isNew ? '' : `${jsonText(from ?? null)} -> `}${jsonText(to ?? null)}`];
}

export function changeLines({ action, target, changes }: Change): string[] {
  const [of = '', verb = ''] = action.split('.');
  const settings = Object.entries(changes).flatMap(([field, change]) =>
    isObject(change) ? settingLines(field, change.from, change.to, verb === 'create') : [],
  );
  return [`${SIGNS[verb] ?? '-'} ${named(of, target)}`, ...settings];
}

const ANEW = {
  key: '"restante key rotate NAME" prints a new one',
  agent: '"restante agent set HANDLE --webhook-url URL" prints a new one',
  'alert-channel': '"restante alert delete", then "alert add", prints a new one',
};

export function secretLine({ of, target, secret }: ConfigOutcome['secrets'][number], isShown: boolean): string {
  const whose = `The ${of === 'key' ? '' : 'webhook '}secret of ${named(of, target)}`;
  return isShown ? `${whose}, shown only now: ${secret}` : `${whose} is kept out of this output: ${ANEW[of]}.`;
}
