import { dirname, resolve } from 'node:path';
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseDocument,
  visit,
  YAMLParseError,
} from 'yaml';
import { errorMessage } from '#client';
import { isObject, LIMITS, unquoted } from '#protocol';
import { FileError } from './file-error.js';
import { readText } from './input.js';

/** `field` is a path such as `agents.billing.skills[0].id`. */
export interface Mistake {
  field: string;
  description: string;
}

export type Reference = { env: string } | { file: string };

/** Enough for every agent to use a few anchors, and too few for anchors that multiply. */
const MAX_ALIASES = 10_000;
const ADVICE: Record<string, string> = {
  MULTIPLE_DOCS: 'The file holds a second document: remove this "---"',
  BLOCK_AS_IMPLICIT_KEY: 'A value with ": " in it needs quotes, or this line or the next is indented wrongly',
  BAD_SCALAR_START: 'A value that starts with this sign needs quotes',
  BAD_ALIAS: 'A value that starts with "*" needs quotes',
  TAG_RESOLVE_FAILED: 'A value that starts with "!" needs quotes',
};

/** Text that is copied from a web page has these where YAML needs a space, and they look the same. */
const NO_BREAK_SPACE = /^(?: *- )? *(?:[\w-]+:)?\u00a0/m;

export function asReference(value: unknown): Reference | undefined {
  if (!isObject(value) || Object.keys(value).length !== 1) return undefined;
  return typeof (value.env ?? value.file) === 'string' ? (value as Reference) : undefined;
}

/** An invalid name is not quoted in the error: it is often the secret itself, filled in by a template. */
export function nameOf(reference: Reference): string {
  if ('file' in reference) return `the file ${reference.file}`;
  if (!/^[A-Za-z_]\w*$/.test(reference.env)) throw new Error('must have the bare name of a variable after "env:"');
  return `the variable ${reference.env}`;
}

/** The parser's own check compares each name with every other, which takes minutes for a large file. */
function repeatedNames(document: Document): YAMLParseError[] {
  const faults: YAMLParseError[] = [];
  visit(document, {
    Map: (_key, { items }) => {
      const names = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        const [start = 0, end = 0] = key.range ?? [];
        if (names.has(key.value))
          faults.push(new YAMLParseError([start, end], 'DUPLICATE_KEY', 'This name is here twice'));
        names.add(key.value);
      }
    },
  });
  return faults;
}

/** A YAML file of settings, which knows the line of each. */
export class YamlFile {
  /** Where its relative paths start. */
  readonly directory: string;
  private readonly name: string;
  private readonly lines = new LineCounter();
  private readonly document: Document;
  private readonly hints: string[] = [];
  readonly value: Record<string, unknown>;

  static async read(path: string): Promise<YamlFile> {
    return new YamlFile(path, await readText(path));
  }

  private constructor(path: string, text: string) {
    this.directory = resolve(dirname(path));
    this.name = path === '-' ? 'standard input' : path;
    // Plain errors, since the pretty ones quote the line, and somebody may have put a secret there.
    const options = { lineCounter: this.lines, prettyErrors: false, stringKeys: true, merge: true, uniqueKeys: false };
    const source = text.replace(/\r\n?/g, '\n');
    this.document = parseDocument(source, options);
    const hidden = source.search(NO_BREAK_SPACE);
    if (hidden !== -1) {
      this.hints.push(
        `${this.name}:${this.lines.linePos(hidden).line}: This line has a no-break space: type a plain one.`,
      );
    }
    const [fault] = [...this.document.errors, ...this.document.warnings, ...repeatedNames(this.document)];
    if (fault) {
      const { line } = this.lines.linePos(fault.pos[0]);
      throw new FileError([`${this.name}:${line}: ${ADVICE[fault.code] ?? fault.message}.`, ...this.hints], [{ line }]);
    }
    const value = this.plainValue();
    if (!isObject(value)) throw new FileError([`${this.name} ${value === null ? 'is empty' : 'must be a YAML map'}.`]);
    this.value = Object.fromEntries(Object.entries(value).filter(([key]) => !key.startsWith('x-')));
  }

  errorOf(mistakes: Mistake[], code?: string): FileError {
    const details = mistakes.map((mistake) => ({ ...mistake, line: this.lineOf(mistake) }));
    details.sort((one, other) => one.line - other.line);
    const lines = details.map(({ field, description, line }) => `${this.name}:${line}: ${field} ${description}.`);
    return new FileError([...lines, ...this.hints], details, code);
  }

  /** Throws a description of what is wrong with the reference. */
  async secretAt(reference: Reference, environment = process.env): Promise<string> {
    const named = nameOf(reference);
    const text =
      'env' in reference
        ? environment[reference.env]
        : await readText(resolve(this.directory, reference.file)).catch((error: unknown) => {
            throw new Error(`names ${named}, which cannot be read (${errorMessage(error).replace(/[,.].*/, '')})`);
          });
    // An empty one is more often a failed export than a wish to have no secret.
    if (!unquoted(text ?? '')) throw new Error(`names ${named}, which is ${text === undefined ? 'not set' : 'empty'}`);
    return unquoted(text ?? '');
  }

  private plainValue(): unknown {
    try {
      const value: unknown = this.document.toJS({ maxAliasCount: MAX_ALIASES });
      let size = 0;
      // An anchor can hold itself, and JSON would turn an infinity into null, which means no limit.
      const json = JSON.stringify(value, function (this: unknown, key, each: unknown) {
        size += (Array.isArray(this) ? 1 : key.length) + (typeof each === 'string' ? each.length : 0);
        if (size > LIMITS.requestBytes) throw new Error('With its aliases written out, the file is over 1 MiB');
        return isEndless(each) ? String(each) : each;
      });
      return JSON.parse(json);
    } catch (error) {
      throw new FileError([`${this.name}:${this.lineOfBadAlias()}: ${errorMessage(error).replace(/\n.*/s, '')}.`]);
    }
  }

  /** The parser does not say where an alias is that has no anchor before it, or that lies inside its anchor. */
  private lineOfBadAlias(): number {
    let offset = 0;
    const anchors = new Map<string | undefined, Node>();
    visit(this.document, {
      Value: (_key, node) => void anchors.set(node.anchor, node),
      Alias: (_key, alias, within) => {
        const anchored = anchors.get(alias.source);
        if (anchored && !within.includes(anchored)) return undefined;
        offset = alias.range?.[0] ?? 0;
        return visit.BREAK;
      },
    });
    return this.lines.linePos(offset).line;
  }

  /** The line of the field, or of as much of its path as the file has. */
  private lineOf({ field, description }: Mistake): number {
    let [node, marked, rest]: [unknown, unknown, string] = [this.document.contents, undefined, field];
    for (let next; (next = this.stepInto(node, rest));) [node, marked, rest] = next;
    // The server knows a list's entry by its text.
    const [, quoted = '', isCut] = /^holds "(.*?)(…)?", which/.exec(description.toLowerCase()) ?? [];
    const isQuoted = (text: string) => text === quoted || text === `@${quoted}` || (isCut && text.startsWith(quoted));
    const holds = (item: unknown) => isScalar(item) && isQuoted(String(item.value).trim().toLowerCase());
    const found = (isSeq(node) && quoted ? node.items.find(holds) : undefined) ?? marked;
    return isNode(found) ? this.lines.linePos(found.range?.[0] ?? 0).line : 1;
  }

  /** The value that the path starts with, the node that marks its line, and the rest of the path. */
  private stepInto(from: unknown, path: string): [unknown, unknown, string] | undefined {
    const node = isAlias(from) ? from.resolve(this.document) : (from as Node | null);
    const [bracket, index] = /^\[(\d+)\]\.?/.exec(path) ?? [];
    if (isSeq(node) && bracket) return [node.get(index, true), node.get(index, true), path.slice(bracket.length)];
    if (!isMap(node) || path === '') return undefined;
    const pairs = node.items.map(({ key, value }) => ({ key, value, name: isScalar(key) ? (key.source ?? '') : '' }));
    // The longest, since a key's name may hold a dot.
    const [pair] = pairs
      .filter(({ name }) => path.startsWith(name) && /^([.[]|$)/.test(path.slice(name.length)))
      .sort((one, other) => other.name.length - one.name.length);
    if (pair) return [pair.value, pair.key, path.slice(pair.name.length).replace(/^\./, '')];
    const merged = pairs.find(({ name }) => name === '<<')?.value;
    return (isSeq(merged) ? merged.items : [merged]).map((each) => this.stepInto(each, path)).find(Boolean);
  }
}

const isEndless = (value: unknown) => typeof value === 'number' && !Number.isFinite(value);
