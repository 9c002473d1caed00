import { applyDecorators, type Type } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { Allow, isEmail, isISO8601, ValidateBy, ValidateIf } from 'class-validator';
import { countCharacters, HANDLE_RULE, isHandle, isId, isObject, normalizeHandle } from '#protocol';
import { aboutEntry } from '../common/index.js';

/**
 * One decorator for each kind of field in a request or a response. Each states the field once for three readers: the
 * tidying of what people type, class-validator, and the OpenAPI document.
 */

export interface FieldOptions {
  optional?: boolean;
  nullable?: boolean;
  description?: string;
  /** What it is unless it is set. A configuration file that leaves it out means this. */
  default?: unknown;
  /** Makes the field a list of at most this many. */
  list?: number;
  /** Lets a body give the list as a query does, in one text with commas. */
  commas?: boolean;
}

export interface FieldReader {
  tidy(value: unknown, fromQuery: boolean): unknown;
  nested?: Type<object>;
  options: FieldOptions;
  /** Of one value, as the OpenAPI document has it. */
  schema: Record<string, unknown>;
}

const readers = new Map<unknown, Map<string, FieldReader>>();

/** The declared fields of a class, inherited ones included. */
export function fieldsOf(type: unknown): Map<string, FieldReader> {
  if (typeof type !== 'function') return new Map();
  return new Map([...fieldsOf(Object.getPrototypeOf(type)), ...(readers.get(type) ?? [])]);
}

interface FieldKind extends Partial<Pick<FieldReader, 'tidy' | 'nested'>> {
  schema: FieldReader['schema'];
  rule: string;
  /** Which part of the rule a refused value breaks, if that says more than the whole rule. */
  fault?(value: unknown): string | undefined;
  /** An entry that may be given in place of its list. */
  standsAlone?: string;
  accepts(value: unknown): boolean;
}

function describeFault(kind: FieldKind, list: number | undefined, value: unknown): string {
  const faultOf = (one: unknown) => kind.fault?.(one) ?? kind.rule;
  if (value === undefined) return 'is required';
  if (list === undefined) return faultOf(value);
  if (!Array.isArray(value)) return `must be a list of at most ${list}, and each ${kind.rule}`;
  if (value.length > list) return `must have at most ${list} entries, and has ${value.length}`;
  const entry: unknown = value.find((one) => !kind.accepts(one));
  return typeof entry === 'string' ? aboutEntry(entry, faultOf(entry)) : `holds an entry that ${faultOf(entry)}`;
}

function field(options: FieldOptions, kind: FieldKind): PropertyDecorator {
  const { optional = false, nullable = false, description, list } = options;
  const tidyOne = (value: unknown, fromQuery: boolean) => (kind.tidy ? kind.tidy(value, fromQuery) : value);
  const reader: FieldReader = {
    nested: kind.nested,
    options,
    schema: kind.schema,
    tidy(value, fromQuery) {
      if (list === undefined) return tidyOne(value, fromQuery);
      const values =
        typeof value === 'string' && (fromQuery || options.commas || value === kind.standsAlone)
          ? value.split(',')
          : value;
      return Array.isArray(values) ? values.map((entry) => tidyOne(entry, fromQuery)) : values;
    },
  };
  const accepts = (value: unknown) =>
    list === undefined
      ? kind.accepts(value)
      : Array.isArray(value) && value.length <= list && value.every((entry) => kind.accepts(entry));
  const remember: PropertyDecorator = (target, key) => {
    const own = readers.get(target.constructor) ?? new Map<string, FieldReader>();
    readers.set(target.constructor, own.set(String(key), reader));
  };
  const schema = { ...kind.schema, isArray: list !== undefined, required: !optional, description };
  return applyDecorators(
    remember,
    Allow(),
    ValidateIf((_, value) => !(optional && value === undefined) && !(nullable && value === null)),
    ValidateBy({
      name: 'field',
      validator: { validate: accepts, defaultMessage: (given) => describeFault(kind, list, given?.value) },
    }),
    ApiProperty({ ...schema, ...(nullable && { nullable }), default: options.default }),
  );
}

const onText = (change: (text: string) => unknown) => (value: unknown) =>
  typeof value === 'string' ? change(value) : value;
const textThat = (test: (text: string) => boolean) => (value: unknown) => typeof value === 'string' && test(value);
const trim = onText((text) => text.trim());
const lowerCase = onText((text) => text.trim().toLowerCase());

/** Whether a `text` column can hold it unchanged. */
export function isStorable(text: string): boolean {
  return text.isWellFormed() && !text.includes('\0');
}

/** Text for a `text` column, trimmed unless `exact`, and put in lower case if `caseless`. */
export function Text(
  options: FieldOptions & { min?: number; max?: number; exact?: boolean; caseless?: boolean } = {},
): PropertyDecorator {
  const { min = 0, max = 10_000 } = options;
  const fault = (text: string) => {
    const length = countCharacters(text);
    if (length < min) return min === 1 ? 'must not be empty' : `must have at least ${min} characters`;
    if (length > max) return `must have at most ${max} characters, and has ${length}`;
    return isStorable(text) ? undefined : 'must not hold a null character or a broken one';
  };
  return field(options, {
    schema: { type: String },
    rule: `must be text of ${min > 0 ? `${min} to` : 'at most'} ${max} characters`,
    fault: (value) => (typeof value === 'string' ? fault(value) : undefined),
    tidy: options.exact ? undefined : options.caseless ? lowerCase : trim,
    accepts: textThat((text) => fault(text) === undefined),
  });
}

/** A message's text: any code points, kept exactly. */
export function Content(options: FieldOptions = {}): PropertyDecorator {
  return field(options, { schema: { type: String }, rule: 'must be a string', accepts: textThat(() => true) });
}

export function Whole(options: FieldOptions & { min?: number; max?: number } = {}): PropertyDecorator {
  const { min = 0, max = 2 ** 31 - 1 } = options;
  return field(options, {
    schema: { type: 'integer', minimum: options.min, maximum: options.max },
    rule: `must be a whole number from ${min} to ${max}${options.nullable ? ', or null' : ''}`,
    tidy: (value, fromQuery) =>
      fromQuery && typeof value === 'string' && /^\s*\d+\s*$/.test(value) ? Number(value) : value,
    accepts: (value) => typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max,
  });
}

export function Flag(options: FieldOptions = {}): PropertyDecorator {
  const spelled = new Map<unknown, boolean>([
    ['true', true],
    ['false', false],
  ]);
  return field(options, {
    schema: { type: Boolean },
    rule: 'must be true or false',
    tidy: (value, fromQuery) => (fromQuery ? (spelled.get(lowerCase(value)) ?? value) : value),
    accepts: (value) => typeof value === 'boolean',
  });
}

export function OneOf(values: readonly string[], options: FieldOptions = {}): PropertyDecorator {
  return field(options, {
    schema: { type: String, enum: values },
    rule: `must be one of ${values.join(', ')}`,
    tidy: onText((text) => values.find((value) => value.toLowerCase() === text.trim().toLowerCase()) ?? text),
    accepts: textThat((text) => values.includes(text)),
  });
}

export function Handle(options: FieldOptions = {}): PropertyDecorator {
  return field(options, {
    schema: { type: String },
    rule: HANDLE_RULE,
    tidy: onText(normalizeHandle),
    accepts: textThat(isHandle),
  });
}

/** A list of handles, in which `*` stands for all. A bare `"*"` is read as that list. */
export function HandleOrAll(options: FieldOptions & { list: number }): PropertyDecorator {
  return field(options, {
    schema: { type: String },
    rule: `${HANDLE_RULE}, or be "*"`,
    tidy: onText(normalizeHandle),
    accepts: textThat((text) => text === '*' || isHandle(text)),
    standsAlone: '*',
  });
}

/** A name for programs, which is safe as a metric's label. */
export function Code(options: FieldOptions = {}): PropertyDecorator {
  return field(options, {
    schema: { type: String },
    rule: 'must be 1 to 50 of A-Z, 0-9 and "_"',
    tidy: onText((text) => text.trim().toUpperCase()),
    accepts: textThat((text) => /^\w{1,50}$/.test(text)),
  });
}

/** A media type without parameters, or a family of them. */
export function MediaRange(options: FieldOptions = {}): PropertyDecorator {
  return field(options, {
    schema: { type: String },
    rule: 'must be a media type such as application/pdf, image/* or */*',
    tidy: lowerCase,
    accepts: textThat((text) => /^(\*\/\*|[a-z]{1,30}\/(\*|[\w!#$&^.+-]{1,127}))$/.test(text)),
  });
}

export function Id(options: FieldOptions = {}): PropertyDecorator {
  return field(options, {
    schema: { type: String, format: 'uuid' },
    rule: 'must be an ID',
    tidy: lowerCase,
    accepts: textThat(isId),
  });
}

export function Email(options: FieldOptions = {}): PropertyDecorator {
  return field(options, {
    schema: { type: String, format: 'email' },
    rule: 'must be an email address',
    tidy: lowerCase,
    accepts: textThat((text) => isStorable(text) && isEmail(text, { require_tld: false })),
  });
}

export function isHttpUrl(text: string): boolean {
  const url = text.length <= 2000 && isStorable(text) ? URL.parse(text) : null;
  return url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password;
}

export function HttpUrl(options: FieldOptions = {}): PropertyDecorator {
  return field(options, {
    schema: { type: String, format: 'uri' },
    rule: 'must be an http or https URL of at most 2000 characters, without a user name or password',
    fault: (value) =>
      typeof value === 'string' && !/^https?:\/\/./i.test(value)
        ? 'must be an http or https URL, such as https://example.com/path'
        : undefined,
    tidy: trim,
    accepts: textThat(isHttpUrl),
  });
}

/** As a browser would send it, or undefined if the text holds more than a scheme, a host and a port. */
function originOf(text: string): string | undefined {
  const url = text.length <= 300 && /^[a-z][\w+.-]*:\/\/[^\s/\\?#@*]+\/?$/i.test(text) ? URL.parse(text) : null;
  return url ? `${url.protocol}//${url.host}`.toLowerCase() : undefined;
}

/** A list of web origins, in which `*` stands for all. A bare `"*"` is read as that list. */
export function OriginOrAll(options: FieldOptions & { list: number }): PropertyDecorator {
  return field(options, {
    schema: { type: String },
    rule: 'must be an origin such as https://app.example.com, with no path or wildcard, or be "*"',
    tidy: onText((text) => originOf(text.trim()) ?? text.trim()),
    accepts: textThat((text) => text === '*' || originOf(text) === text),
    standsAlone: '*',
  });
}

/** Whether text names one instant: a time without its zone would be ambiguous. */
export function isInstant(text: string): boolean {
  const shaped = /^[1-9]\d{3}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/.test(text);
  return shaped && isISO8601(text, { strict: true }) && !Number.isNaN(Date.parse(text));
}

const TIME = {
  schema: { type: String, format: 'date-time' },
  tidy: onText((text) => (isInstant(text.trim().toUpperCase()) ? new Date(text.trim().toUpperCase()) : text)),
};

/** A `Date` in the code, ISO 8601 on the wire. */
export function Time(options: FieldOptions = {}): PropertyDecorator {
  return field(options, {
    ...TIME,
    rule: 'must be a time with its zone, such as 2026-01-31T12:00:00Z',
    accepts: (value) => value instanceof Date,
  });
}

/** When a credential is to stop working. */
export function Expiry(description = 'When it stops working. Null is never.'): PropertyDecorator {
  return field(
    { optional: true, nullable: true, description },
    {
      ...TIME,
      rule: 'must be a time in the future with its zone, such as 2040-01-31T12:00:00Z, or null',
      fault: (value) => (value instanceof Date ? 'must be in the future' : undefined),
      accepts: (value) => value instanceof Date && value.getTime() > Date.now(),
    },
  );
}

export function Nested(type: Type<object>, options: FieldOptions = {}): PropertyDecorator {
  return field(options, { schema: { type }, rule: 'must be an object', nested: type, accepts: isObject });
}

/** A JSON object that is passed on untouched. */
export function Json(options: FieldOptions = {}): PropertyDecorator {
  return field(options, {
    schema: { type: Object, additionalProperties: true },
    rule: 'must be an object',
    accepts: isObject,
  });
}
