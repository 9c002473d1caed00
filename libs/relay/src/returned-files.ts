import { hash } from 'node:crypto';
import { AgentFault, hasCode, RestanteError } from '#client';
import {
  LIMITS,
  nameInUrl,
  storedFilePath,
  type Part,
  type StreamResponse,
  type Task,
  type TaskStatus,
} from '#protocol';
import { getFile, type Target } from './http.js';
import type { OpenLink } from './link.js';
import type { RelayJob } from './message.js';

/** A reply may hold each part twice: as its words, and as an artifact. */
const INLINE_LENGTH = LIMITS.requestBytes / 4;
/** What signs a URL of Amazon's, Google's or a CDN's, and so changes between two reads. */
const SIGNING = /^(x-amz-.*|x-goog-.*|expires|signature|sig)$/i;
const NO_FILE_THERE = ['HTTP_400', 'HTTP_401', 'HTTP_403', 'HTTP_404', 'HTTP_405', 'HTTP_410', 'REDIRECTED'];

function withoutSignature(given: URL): string {
  const url = new URL(given);
  for (const name of [...url.searchParams.keys()]) {
    if (SIGNING.test(name) || storedFilePath(given.href)) url.searchParams.delete(name);
  }
  return url.href;
}

/** Stores the files in a downstream task, each once, and puts parts of ours in their place. */
export class ReturnedFiles {
  private readonly inline = new Set<string>();
  private inlineLength = 0;

  constructor(
    private readonly target: Target,
    private readonly job: RelayJob,
    private readonly link: OpenLink,
  ) {}

  async inEvent(event: StreamResponse): Promise<StreamResponse> {
    if ('task' in event) return { task: await this.inTask(event.task) };
    if ('message' in event) return { message: await this.in(event.message) };
    if ('statusUpdate' in event)
      return { statusUpdate: { ...event.statusUpdate, status: await this.inStatus(event.statusUpdate.status) } };
    return { artifactUpdate: { ...event.artifactUpdate, artifact: await this.in(event.artifactUpdate.artifact) } };
  }

  async inTask(task: Task): Promise<Task> {
    const status = await this.inStatus(task.status);
    const artifacts = [];
    for (const artifact of task.artifacts ?? []) artifacts.push(await this.in(artifact));
    return { ...task, status, artifacts: task.artifacts && artifacts };
  }

  async in<Holder extends { parts: Part[] }>(holder: Holder): Promise<Holder> {
    const parts = [];
    for (const part of holder.parts) parts.push(await this.ours(part));
    return { ...holder, parts };
  }

  private async inStatus(status: TaskStatus): Promise<TaskStatus> {
    return status.message?.role === 'ROLE_AGENT' ? { ...status, message: await this.in(status.message) } : status;
  }

  private async ours(part: Part): Promise<Part> {
    const { raw, filename, mediaType, metadata } = part;
    const url = this.urlToFetch(part);
    const source = raw ?? (url && withoutSignature(url));
    if (source === undefined) return part;
    const key = hash('sha256', source, 'base64url');
    let stored = this.link.now.files?.[key];
    if (!stored) {
      if (raw !== undefined && this.staysInline(key, raw)) return part;
      stored = url
        ? await this.fetched(url, part)
        : await this.upload({ filename, mediaType, content: Buffer.from(source, 'base64') });
      await this.link.change({ files: { ...this.link.now.files, [key]: stored } });
    }
    return { ...stored, filename: filename ?? stored.filename, ...(metadata && { metadata }) };
  }

  private staysInline(key: string, { length }: string): boolean {
    if (!this.inline.has(key) && this.inlineLength + length <= INLINE_LENGTH) {
      this.inline.add(key);
      this.inlineLength += length;
    }
    return this.inline.has(key);
  }

  /** Never one that the caller wrote: a server that echoes it would have it read with the relay's credential. */
  private urlToFetch(part: Part): URL | undefined {
    const url = part.url === undefined ? null : URL.parse(part.url);
    if (url?.origin !== new URL(this.target.url).origin || url.username || url.password) return undefined;
    const callers = [this.job.message, ...this.job.history].filter(({ role }) => role === 'ROLE_USER');
    const isEcho = callers.some(({ parts }) => parts.some((sent) => URL.parse(sent.url ?? '')?.href === url.href));
    return isEcho ? undefined : url;
  }

  /** A URL that leads to no file is passed on as a link, so that the rest of the answer is not lost with it. */
  private async fetched(url: URL, part: Part): Promise<Part> {
    const response = await getFile(this.target, url, this.job.signal).catch((error: unknown) => {
      if (!hasCode(error, ...NO_FILE_THERE)) throw error;
    });
    if (!response) return part;
    const filename = part.filename ?? nameInUrl(url);
    const mediaType = part.mediaType ?? response.headers.get('content-type') ?? undefined;
    return this.upload({ filename, mediaType, content: response.content });
  }

  private async upload(file: { filename?: string; mediaType?: string; content: Uint8Array }): Promise<Part> {
    const isType = /^[\w.+-]+\/[\w.+-]+( *;[ -~]{0,100})?$/.test(file.mediaType ?? '');
    const described = { filename: file.filename ?? '', mediaType: isType ? file.mediaType : undefined };
    return this.job.upload({ ...described, content: file.content }).catch((error: unknown) => {
      if (!(error instanceof RestanteError)) throw error;
      const text = `The answer has a file that cannot be stored. ${error.message}`;
      const isFinal = ['FILE_TOO_LARGE', 'INVALID_REQUEST'].includes(error.code);
      throw new AgentFault(isFinal ? 'message' : 'answerer', text, { reason: error.code, ...(isFinal && { text }) });
    });
  }
}
