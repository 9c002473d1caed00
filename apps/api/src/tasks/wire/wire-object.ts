import { countCharacters, isObject, type JsonObject, LIMITS } from '#protocol';
import { type DomainError, invalidField } from '../../common/index.js';
import { isInstant, isStorable } from '../../http/index.js';

const INT32_MAX = 2 ** 31 - 1;
const snakeNames = new Map<string, string>();

function snakeCase(name: string): string {
  let snake = snakeNames.get(name);
  if (snake === undefined) {
    snake = name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
    snakeNames.set(name, snake);
  }
  return snake;
}

/**
 * Reads one object of a request by ProtoJSON's rules: either spelling of a name, `null` for unset, enum numbers and
 * quoted integers. Unknown fields are ignored, and every refusal names its field.
 */
export class WireObject {
  readonly fields: JsonObject;

  /** `path` is empty for the request itself. */
  constructor(
    value: unknown,
    readonly path = '',
  ) {
    if (!isObject(value)) throw invalidField(path || 'params', 'must be an object');
    this.fields = value;
  }

  refuse(name: string, problem: string): DomainError {
    return invalidField(this.pathOf(name), problem);
  }

  missing(name: string): never {
    throw this.refuse(name, 'is required');
  }

  value(name: string): unknown {
    const camel = this.fields[name] ?? undefined;
    const snake = snakeCase(name);
    if (snake === name) return camel;
    const other = this.fields[snake] ?? undefined;
    if (camel !== undefined && other !== undefined) throw this.refuse(name, `is given twice, also as ${snake}`);
    return camel ?? other;
  }

  /** Keeps the empty string, which is a value only inside a `oneof`. */
  exactString(name: string): string | undefined {
    const value = this.value(name);
    if (value !== undefined && typeof value !== 'string') throw this.refuse(name, 'must be a string');
    return value;
  }

  string(name: string): string | undefined {
    const value = this.exactString(name);
    return value === '' ? undefined : value;
  }

  id(name: string): string | undefined {
    const id = this.string(name);
    if (id !== undefined) this.checkId(name, id);
    return id;
  }

  requiredId(name: string): string {
    return this.id(name) ?? this.missing(name);
  }

  ids(name: string): string[] | undefined {
    const ids = this.strings(name);
    for (const id of ids ?? []) this.checkId(name, id);
    return ids;
  }

  strings(name: string): string[] | undefined {
    const list = this.list(name);
    if (list.some((entry) => typeof entry !== 'string')) throw this.refuse(name, 'must be a list of strings');
    return list.length > 0 ? (list as string[]) : undefined;
  }

  boolean(name: string): boolean {
    const value = this.value(name) ?? false;
    if (typeof value !== 'boolean') throw this.refuse(name, 'must be true or false');
    return value;
  }

  integer(name: string, min: number, max = INT32_MAX): number | undefined {
    const value = this.value(name);
    if (value === undefined) return undefined;
    const number = typeof value === 'string' && /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(value) ? Number(value) : value;
    if (typeof number !== 'number' || !Number.isInteger(number) || number < min || number > max) {
      throw this.refuse(name, `must be a whole number from ${min} to ${max}`);
    }
    return number;
  }

  /** `names` is in the order of the enum's numbers; the first means unset. */
  enum<Name extends string>(name: string, names: readonly Name[]): Name | undefined {
    const value = this.value(name) ?? 0;
    const found = typeof value === 'number' ? names[value] : names.find((candidate) => candidate === value);
    if (found === undefined) throw this.refuse(name, `must be one of ${names.slice(1).join(', ')}`);
    return found === names[0] ? undefined : found;
  }

  timestamp(name: string): Date | undefined {
    const text = this.string(name);
    if (text !== undefined && !isInstant(text)) throw this.refuse(name, 'must be a time such as 2026-01-31T12:00:00Z');
    return text === undefined ? undefined : new Date(text);
  }

  /** Users' own JSON, passed on untouched. */
  struct(name: string): JsonObject | undefined {
    return this.child(name)?.fields;
  }

  child(name: string): WireObject | undefined {
    const value = this.value(name);
    return value === undefined ? undefined : new WireObject(value, this.pathOf(name));
  }

  children(name: string, max: number): WireObject[] {
    const list = this.list(name);
    if (list.length > max) throw this.refuse(name, `holds ${list.length} entries; the limit is ${max}`);
    return list.map((entry, index) => new WireObject(entry, `${this.pathOf(name)}[${index}]`));
  }

  private list(name: string): unknown[] {
    const value = this.value(name) ?? [];
    if (!Array.isArray(value)) throw this.refuse(name, 'must be a list');
    return value;
  }

  private checkId(name: string, id: string): void {
    if (countCharacters(id) > LIMITS.idCharacters) throw this.refuse(name, `is over ${LIMITS.idCharacters} characters`);
    if (!isStorable(id)) throw this.refuse(name, 'must not hold U+0000 or a lone surrogate');
  }

  private pathOf(name: string): string {
    return this.path ? `${this.path}.${name}` : name;
  }
}
