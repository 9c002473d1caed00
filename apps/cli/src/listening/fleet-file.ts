import { resolve } from 'node:path';
import { errorMessage, parseHttpUrl } from '#client';
import { HANDLE_RULE, isHandle, isObject, normalizeHandle } from '#protocol';
import { commaList, positiveNumber, timeLimit, yesOrNo } from '../flag-values.js';
import { asReference, type Mistake, type Reference, type YamlFile } from '../yaml-file.js';

const REFERENCE = '{ env: NAME } or { file: PATH }';

function fail(description: string): never {
  throw new Error(description);
}

/** Reads a value as its flag would be read. */
const asFlag =
  <Value>(parse: (typed: string) => Value) =>
  (value: unknown) =>
    parse(typeof value === 'string' ? value : JSON.stringify(value));

const text = (value: unknown) =>
  typeof value === 'string' && value.trim() !== '' && !value.includes('\0') ? value : fail('must be text');

function variable(name: string, value: unknown): string | Reference {
  if (!/^[A-Za-z_]\w*$/.test(name)) fail(`holds "${name}", which is no name of a variable`);
  if (/^RESTANTE_/i.test(name)) fail(`holds ${name}, and the listener sets all of RESTANTE_ itself`);
  if (typeof value === 'string') return value;
  // YAML would turn 3.10 into 3.1, and 007 into 7.
  return asReference(value) ?? fail(`holds ${name}, which must be text in quotes, or ${REFERENCE}`);
}

const READERS = {
  exec: text,
  forward: (value: unknown) => parseHttpUrl(text(value)).href,
  token: (value: unknown) => asReference(value) ?? fail(`is a secret, so write it as ${REFERENCE}`),
  cwd: text,
  env: (value: unknown) =>
    Object.fromEntries(
      Object.entries(isObject(value) ? value : fail('must be a map of variables')).map(([name, each]) => [
        name,
        variable(name, each),
      ]),
    ),
  concurrency: asFlag(positiveNumber),
  timeout: asFlag(timeLimit),
  lease: asFlag(timeLimit),
  history: asFlag(yesOrNo),
  answers: asFlag(yesOrNo),
  frame: asFlag(yesOrNo),
  takeSkills: asFlag(yesOrNo),
  notSecret: (value: unknown) => [value].flat().map(text).flatMap(commaList),
};

type Settings = { [Name in keyof typeof READERS]?: ReturnType<(typeof READERS)[Name]> };

export interface FleetAgent extends Settings {
  handle: string;
  /** Its place in the file. */
  path: string;
  cwd: string;
}

function readSettings(path: string, written: unknown, mistakes: Mistake[]): Settings {
  const settings: Record<string, unknown> = {};
  if (!isObject(written ?? {})) mistakes.push({ field: path, description: 'must be a map of settings' });
  for (const [name, value] of Object.entries(isObject(written) ? written : {})) {
    try {
      if (!Object.hasOwn(READERS, name)) fail(`is not one of ${Object.keys(READERS).join(', ')}`);
      settings[name] = READERS[name as keyof Settings](value);
    } catch (error) {
      const description = errorMessage(error).replace(/^(It|The URL) |\.$/g, '');
      mistakes.push({ field: `${path}.${name}`, description });
    }
  }
  return settings;
}

/** An agent's own `exec` or `forward` replaces the other in the defaults, and its variables add to theirs. */
function merged(defaults: Settings, own: Settings): Settings {
  const { exec, forward } = own.exec === undefined && own.forward === undefined ? defaults : own;
  return { ...defaults, ...own, exec, forward, env: { ...defaults.env, ...own.env } };
}

/** The agents of a file for `listen --config`. */
export function readFleet(file: YamlFile): FleetAgent[] {
  const mistakes: Mistake[] = [];
  const refuse = (field: string, description: string) => mistakes.push({ field, description });
  const { defaults: shared, agents, ...unknown } = file.value;
  for (const name of Object.keys(unknown)) refuse(name, 'is not one of defaults, agents');
  const entries = Object.entries(isObject(agents) ? agents : {});
  if (entries.length === 0) refuse('agents', 'must be a map with an entry for each agent');
  const defaults = readSettings('defaults', shared, mistakes);
  const members = new Map<string, FleetAgent>();
  const defaultsAreRight = mistakes.length === 0;
  for (const [typed, written] of entries) {
    const [handle, path, before] = [normalizeHandle(typed), `agents.${typed}`, mistakes.length];
    const settings = merged(defaults, readSettings(path, written, mistakes));
    if (!isHandle(handle)) refuse(path, HANDLE_RULE);
    const earlier = members.get(handle);
    if (earlier) refuse(path, `is the same as ${earlier.path}`);
    const hasOneAnswerer = (settings.exec === undefined) !== (settings.forward === undefined);
    if (!hasOneAnswerer && defaultsAreRight && mistakes.length === before) refuse(path, 'needs either exec or forward');
    members.set(handle, { ...settings, handle, path, cwd: resolve(file.directory, settings.cwd ?? '.') });
  }
  if (mistakes.length > 0) throw file.errorOf(mistakes);
  return [...members.values()];
}
