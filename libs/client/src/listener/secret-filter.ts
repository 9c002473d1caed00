import { isUtf8 } from 'node:buffer';
import { type ArtifactInput, type Part, replaceSpans, type Span } from '#protocol';
import type { SecretFinder } from './secret-finder.js';
import type { Progress, Reply } from './types.js';

const SHOWN_INSTEAD = '[secret removed]';
const REMEMBERED_LENGTH = 8000;
/** A chunk's end waits for the next chunk once it spells this much of a secret. A status cannot wait, and loses it. */
const BEGUN_LENGTH = { chunk: 4, status: 8 };

/** An artifact that is being streamed: the end of its text so far, and what of that has not gone out. */
interface Stream {
  artifact: ArtifactInput;
  sent: string;
  held: string;
}

const textOf = (parts: Part[]) => parts.map(({ text = '' }) => text).join('');

/** Takes secrets out of all that one job says, also where they are split over parts, chunks or lines of progress. */
export class SecretFilter {
  private readonly streams = new Map<string, Stream>();
  private readonly removed = new Set<string>();
  private statuses = '';

  /** `onRemoved` hears each variable's name once. */
  constructor(
    private readonly finder: SecretFinder,
    private readonly onRemoved: (name: string) => void,
  ) {}

  text(text: string): string {
    return replaceSpans(text, this.spansIn(text), SHOWN_INSTEAD);
  }

  reply(reply: Reply): Reply {
    const { text, parts, artifacts } = reply;
    return this.orAsJson(reply, () => ({
      ...reply,
      text: text && this.text(text),
      parts: parts && this.parts(parts),
      artifacts: artifacts?.map((artifact) => this.artifact(artifact)),
    }));
  }

  progress(progress: Progress): Progress {
    const { text, artifact } = progress;
    return this.orAsJson(progress, () => ({
      ...progress,
      text: text && this.status(text),
      artifact: artifact && this.chunk(artifact, progress),
    }));
  }

  /** A file's bytes. As Latin-1 each is one character, so all else comes through unchanged in any encoding. */
  async *stream(content: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let [held, isBinary] = ['', false];
    const takeUpTo = (least: number) => {
      const found = [...this.finder.findInBinary(held), ...(isBinary ? [] : this.finder.find(held))];
      const spans = this.told(found.filter(({ start }) => start < least));
      const cut = spans.reduce((last, { end }) => Math.max(last, end), least);
      const going = replaceSpans(held.slice(0, cut), spans, SHOWN_INSTEAD);
      held = held.slice(cut);
      return Buffer.from(going, 'latin1');
    };
    for await (const piece of content) {
      isBinary ||= piece.includes(0);
      held += Buffer.from(piece.buffer, piece.byteOffset, piece.length).toString('latin1');
      if (held.length > 8 * REMEMBERED_LENGTH) yield takeUpTo(held.length - REMEMBERED_LENGTH);
    }
    yield takeUpTo(held.length);
  }

  /** The ends of chunks that were held back, and turned out to be no secret. */
  rest(): Progress[] {
    const waiting = [...this.streams.values()].filter(({ held }) => held !== '');
    this.streams.clear();
    return waiting.map(({ artifact, held }) => ({ artifact: { ...artifact, parts: [{ text: held }] }, append: true }));
  }

  /** What has the wrong shape still goes to the server, whose refusal says what is wrong with it. */
  private orAsJson<Said>(said: Said, filtered: () => Said): Said {
    try {
      return filtered();
    } catch {
      return this.json(said);
    }
  }

  private status(text: string): string {
    const [all, offset] = [this.statuses + text, this.statuses.length];
    const begun = this.finder.begunAt(all, BEGUN_LENGTH.status) ?? all.length;
    const spans = [...this.spansIn(all), { start: begun, end: all.length }];
    // The line break keeps a short secret a word of its own.
    this.statuses = `${all}\n`.slice(-REMEMBERED_LENGTH);
    return withoutSpans(text, offset, spans);
  }

  private chunk(given: ArtifactInput, { append, lastChunk }: Progress): ArtifactInput {
    const { artifactId } = given;
    if (artifactId === undefined) return this.artifact(given);
    const { sent = '', held = '' } = (append && this.streams.get(artifactId)) || {};
    const [first, ...others] = given.parts;
    const parts =
      first?.text === undefined
        ? [...(held === '' ? [] : [{ text: held }]), ...given.parts]
        : [{ ...first, text: held + first.text }, ...others];
    const all = sent + textOf(parts);
    const begun = (lastChunk ? undefined : this.finder.begunAt(all, BEGUN_LENGTH.chunk)) ?? all.length;
    // One secret may be the start of another, and must not be cut in two.
    const cut = Math.max(begun, sent.length, ...this.finder.find(all).map(({ end }) => end));
    let room = cut - sent.length;
    const going = parts.map((part) => {
      const text = part.text?.slice(0, Math.max(room, 0));
      room -= part.text?.length ?? 0;
      return text === undefined ? part : { ...part, text };
    });
    const artifact = this.artifact({ ...given, parts: going }, sent);
    this.streams.set(artifactId, { artifact, sent: all.slice(0, cut).slice(-REMEMBERED_LENGTH), held: all.slice(cut) });
    return artifact;
  }

  private artifact({ parts, ...labels }: ArtifactInput, before?: string): ArtifactInput {
    return { ...this.json(labels), parts: this.parts(parts, before) };
  }

  private parts(parts: Part[], before = ''): Part[] {
    const spans = this.spansIn(before + textOf(parts));
    let offset = before.length;
    return parts.map(({ text, raw, ...rest }) => {
      const part: Part = this.json(rest);
      if (text !== undefined) part.text = this.text(withoutSpans(text, offset, spans));
      if (raw !== undefined) part.raw = this.file(raw);
      offset += text?.length ?? 0;
      return part;
    });
  }

  private file(base64: string): string {
    const bytes = Buffer.from(base64, 'base64');
    const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
    const [content, kept] = [bytes.toString(encoding), this.text(bytes.toString(encoding))];
    return kept === content ? base64 : Buffer.from(kept, encoding).toString('base64');
  }

  private json<T>(value: T): T {
    return JSON.parse(JSON.stringify(value), (_key, inner: unknown) => {
      if (typeof inner === 'string') return this.text(inner);
      if (typeof inner === 'number') return this.text(String(inner)) === String(inner) ? inner : SHOWN_INSTEAD;
      if (typeof inner !== 'object' || inner === null || Array.isArray(inner)) return inner;
      return Object.fromEntries(Object.entries(inner).map(([key, each]) => [this.text(key), each]));
    }) as T;
  }

  private spansIn(text: string): Span[] {
    return this.told(this.finder.find(text));
  }

  private told(spans: (Span & { name: string })[]): Span[] {
    for (const { name } of spans) {
      if (!this.removed.has(name)) this.onRemoved(name);
      this.removed.add(name);
    }
    return spans;
  }
}

/** The spans are those of a longer text, in which this one starts at `offset`. */
function withoutSpans(text: string, offset: number, spans: Span[]): string {
  const own = spans.map(({ start, end }) => ({ start: start - offset, end: end - offset }));
  return replaceSpans(text, own, SHOWN_INSTEAD);
}
