import { Option, type Command } from 'commander';
import { errorMessage } from '#client';
import { isObject } from '#protocol';
import { readText } from './input.js';
import { shellWord } from './self.js';

export interface SettingFlag {
  /** The flag's argument, as the help shows it. */
  value: string;
  help: string;
  /** A value to copy, for a flag whose form the help cannot put in a few words. */
  example?: string;
  parse?: (typed: string) => unknown;
  /** Whether the word `none` clears the setting. */
  clearable?: boolean;
}

/** A flag for each field of `T`: the field `hourlyLimit` is `--hourly-limit`. */
export type SettingFlags<T> = Record<keyof T & string, SettingFlag>;

// Commander turns a parser's `null` into an empty string.
const CLEARED = Symbol('none');

export function addSettingFlags<T>(command: Command, flags: SettingFlags<T>): Command {
  const examples: string[] = [];
  for (const [field, { value, help, example, parse = String, clearable }] of Object.entries<SettingFlag>(flags)) {
    const name = field.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    const option = new Option(`--${name} <${value}>`, clearable ? `${help}; "none" clears it` : help);
    const read = (typed: string) => (clearable && typed.trim().toLowerCase() === 'none' ? CLEARED : parse(typed));
    command.addOption(option.argParser(read));
    if (example) examples.push(`  --${name} ${shellWord(example)}`);
  }
  if (examples.length > 0) command.addHelpText('after', `\nExamples:\n${examples.join('\n')}`);
  return command.option('--from-file <path>', 'a JSON object of settings, or - for standard input; flags win');
}

/** The settings that were given. The server checks their values. */
export async function givenSettings<T>(command: Command, flags: SettingFlags<T>): Promise<Partial<T>> {
  const options = command.opts<{ fromFile?: string } & Record<string, unknown>>();
  const settings = options.fromFile === undefined ? {} : await readSettings(options.fromFile);
  for (const field of Object.keys(flags)) {
    if (options[field] !== undefined) settings[field] = options[field] === CLEARED ? null : options[field];
  }
  return settings as Partial<T>;
}

export async function changedSettings<T>(command: Command, flags: SettingFlags<T>): Promise<Partial<T>> {
  const settings = await givenSettings(command, flags);
  if (Object.keys(settings).length === 0) throw new Error('Name a setting to change. --help lists them.');
  return settings;
}

async function readSettings(path: string): Promise<Record<string, unknown>> {
  const text = await readText(path);
  let settings: unknown;
  try {
    settings = JSON.parse(text);
  } catch (error) {
    // The parser quotes the text around the fault, which may be a model's key.
    const place = /position \d+/.exec(errorMessage(error));
    throw new Error(`${path} is not JSON${place ? ` (at ${place[0]})` : ''}.`, { cause: error });
  }
  if (!isObject(settings)) throw new Error(`${path} must hold a JSON object.`);
  return settings;
}
