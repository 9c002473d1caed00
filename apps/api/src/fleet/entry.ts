import { hideLinkSecrets, isObject, unquoted } from '#protocol';
import { DomainError, type FieldProblem } from '../common/index.js';
import { ValidationPipe } from '../http/index.js';
import { eachObject, type Form, type Values } from './form.js';

export const USE_A_REFERENCE = 'is a secret, so write it as { env: NAME } or { file: PATH }';

export const MAX_PROBLEMS = 30;

export interface GivenSecret {
  /** From the entry, such as `['hosted', 'apiKey']`. */
  path: string[];
  /** Null erases it. Undefined counts on the one that is stored. */
  value: string | null | undefined;
}

/** One agent, guest, key or the like, as the file wants it. */
export interface Entry<Body extends object = object> {
  /** Its place in the file, such as `agents.billing`. */
  path: string;
  body: Body;
  secrets: GivenSecret[];
}

const isLink = (url: unknown) => typeof url === 'string' && hideLinkSecrets(url) !== url;

const pipe = new ValidationPipe();

export const within = (path: string, field: string) => (path ? `${path}.${field}` : field);

/** What a client has put in the place of a reference. */
export function secretIn(written: unknown): string | undefined {
  return isObject(written) && typeof written.secret === 'string' ? written.secret : undefined;
}

/** Gathers a file's mistakes, so that one run names them all. */
export class EntryReader {
  readonly problems: FieldProblem[] = [];

  /** Returns null, which stands for an entry that could not be read. */
  refuse(field: string, description: string): null {
    this.problems.push({ field, description });
    return null;
  }

  /** Validates as the single call does. `named` is what the entry's place says, such as its handle. */
  read<Body extends object>(form: Form<Body>, path: string, written: unknown, named = {}): Entry<Body> | null {
    const given = written ?? {};
    if (!isObject(given)) return this.refuse(path, 'must be a map of settings');
    const secrets: GivenSecret[] = [];
    const plain = this.unwrap(form, given, { path, secrets }, []);
    const body = this.attempt(path, () =>
      pipe.transform({ ...named, ...plain }, { type: 'body', metatype: form.type }),
    );
    return body === null ? null : { path, body: body as Body, secrets };
  }

  attempt<Result>(path: string, check: () => Result): Result | null {
    try {
      return check();
    } catch (error) {
      if (!(error instanceof DomainError) || !error.extra.fields) throw error;
      // A field that is refused already has been taken out, and would be missed too.
      const isNamed = (field: string) => this.problems.slice(-MAX_PROBLEMS).some((named) => named.field === field);
      for (const { field, description } of error.extra.fields) {
        if (!isNamed(within(path, field))) this.refuse(within(path, field), description);
      }
      return null;
    }
  }

  /** Takes secrets out of their wrapping, and refuses one in any field that is shown. */
  private unwrap(form: Form, given: Values, entry: Omit<Entry, 'body'>, at: string[]): Values {
    const unwrapOne = (name: string, value: unknown): unknown => {
      const path = [...at, name];
      const refuse = (description: string): unknown =>
        void this.refuse(within(entry.path, path.join('.')), description);
      const { isSecret, mayBeSecret, form: inner, options } = form.fields.get(name) ?? {};
      const secret = secretIn(value);
      if (Object.hasOwn(form.leftOut, name)) return refuse(`is not set here: ${form.leftOut[name] ?? ''}`);
      if (isSecret || (mayBeSecret && isLink(secret ?? value))) {
        const isStored = isObject(value) && value.stored === true;
        if (secret === undefined && value !== null && !isStored) return refuse(USE_A_REFERENCE);
        entry.secrets.push({ path, value: value === null ? null : secret && unquoted(secret) });
        return value === null ? null : secret;
      }
      if (options && secret !== undefined) return refuse('is shown to operators, so it cannot be a reference');
      return inner ? eachObject(value, (object) => this.unwrap(inner, object, entry, path)) : value;
    };
    const unwrapped = Object.entries(given).map(([name, value]) => [name, unwrapOne(name, value)] as const);
    return Object.fromEntries(unwrapped.filter(([, value]) => value !== undefined));
  }
}
