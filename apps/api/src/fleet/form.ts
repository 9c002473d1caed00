import { isDeepStrictEqual } from 'node:util';
import type { Type } from '@nestjs/common';
import { isObject } from '#protocol';
import { RemoteSettings } from '../agents/index.js';
import { type FieldReader, fieldsOf } from '../http/index.js';

export type Values = Record<string, unknown>;

export interface FormField extends FieldReader {
  /** What leaving it out of the file means. Undefined leaves it as it is. */
  fallback: unknown;
  isSecret: boolean;
  /** A remote agent's URL is one if it is a link. */
  mayBeSecret: boolean;
  /** Of an object, or of each object in a list. */
  form?: Form;
}

/** For a secret `apiKey`, a view has `hasApiKey` and a stored row has `sealedApiKey`. */
export const prefixed = (prefix: 'has' | 'sealed', name: string) =>
  prefix + name.charAt(0).toUpperCase() + name.slice(1);

function impliedDefault({ options, schema }: FieldReader): unknown {
  if (!options.optional) return undefined;
  if (options.nullable) return null;
  if (options.list !== undefined) return [];
  return schema.type === Boolean ? false : undefined;
}

/** `change` applied to an object, or to each object of a list. */
export function eachObject(value: unknown, change: (object: Values, index?: number) => Values): unknown {
  if (Array.isArray(value))
    return value.map((entry: unknown, index) => (isObject(entry) ? change(entry, index) : entry));
  return isObject(value) ? change(value) : value;
}

/** A request's class, as a file holds it. All is read from the class's decorators, so a new setting is in the file too. */
export class Form<Body extends object = object> {
  readonly fields = new Map<string, FormField>();

  /** `leftOut` has the fields that are no part of the file, each with the reason. */
  constructor(
    readonly type: Type<Body>,
    readonly leftOut: Readonly<Record<string, string>> = {},
  ) {
    const declared = fieldsOf(type);
    const initial = new type() as Values;
    const flags = new Set([...declared.keys()].map((name) => prefixed('has', name)));
    for (const [name, field] of declared) {
      if (Object.hasOwn(leftOut, name) || flags.has(name)) continue;
      const isSecret = declared.has(prefixed('has', name));
      const mayBeSecret = type === (RemoteSettings as unknown) && name === 'url';
      const fallback = isSecret ? undefined : (field.options.default ?? initial[name] ?? impliedDefault(field));
      this.fields.set(name, {
        ...field,
        fallback,
        isSecret,
        mayBeSecret,
        form: field.nested && new Form(field.nested),
      });
    }
  }

  /** Every setting but the secrets spelled out, as a request has to say it. `defaults` go before the fields' own. */
  filled(values: object, defaults: Values = {}): Values {
    const filled: Values = {};
    for (const [name, { fallback, form }] of this.fields) {
      const given: unknown = Reflect.get(values, name);
      const value = given === undefined ? (defaults[name] ?? fallback) : given;
      if (value !== undefined) filled[name] = form ? eachObject(value, (object) => form.filled(object)) : value;
    }
    return filled;
  }

  /** A view as the file says it: without defaults, and with a mark in the place of each secret. */
  written(view: object, defaults: Values = {}): Values {
    const usual = this.filled({}, defaults);
    const written: Values = {};
    for (const [name, { isSecret, form }] of this.fields) {
      const value: unknown = Reflect.get(view, name);
      if (isSecret) {
        if (Reflect.get(view, prefixed('has', name))) written[name] = { stored: true };
      } else if (value !== undefined && !this.isSame(name, value, usual[name])) {
        written[name] = form ? eachObject(value, (object) => form.written(object)) : value;
      }
    }
    return written;
  }

  /** Whether two values of a field say the same, secrets apart. */
  isSame(name: string, one: unknown, other: unknown): boolean {
    return isDeepStrictEqual(this.comparable(name, one), this.comparable(name, other));
  }

  private comparable(name: string, value: unknown): unknown {
    const { form, fallback, isSecret } = this.fields.get(name) ?? {};
    if (isSecret) return undefined;
    if (!form) return value === undefined ? fallback : value;
    const names = [...form.fields.keys()];
    return eachObject(value ?? fallback, (object) =>
      Object.fromEntries(names.map((inner) => [inner, form.comparable(inner, object[inner])])),
    );
  }
}
