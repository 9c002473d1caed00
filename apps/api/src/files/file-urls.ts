import { Injectable } from '@nestjs/common';
import { isId, type ItemFile, type Part } from '#protocol';
import { digest, SecretBox } from '../common/index.js';
import { Settings } from '../config/index.js';
import { type FilePart, type FileSender, isFilePart } from './stored-file.js';

export const TAG_LENGTH = 16;
const LASTS_MINUTES = 60;
const OWN_PATH = /^[\da-f-]{36}\?(task|upload)=/;

/** Stands for a task or a lease in a URL. An anonymous task's ID is the key to all of it, and a lease's token to the reply. */
const tagOf = (id: string) => digest(id).slice(0, TAG_LENGTH);

/** What a URL that this server signed allows: reading one file of one task. */
export interface Grant {
  fileId: string;
  taskTag: string;
  /** The lease that it came with, and lasts as long as. */
  leaseTag: string | undefined;
  hasExpired: boolean;
}

/** Turns one task's stored files into what its readers get. */
export class FileSigner {
  constructor(private readonly urlOf: (fileId: string) => string) {}

  /** A message or an artifact with `url` parts for its files. Without any, it is the same object. */
  signed<Holder extends { parts: Part[] }>(holder: Holder): Holder {
    if (!holder.parts.some(isFilePart)) return holder;
    return { ...holder, parts: holder.parts.map((part) => (isFilePart(part) ? this.urlPart(part) : part)) };
  }

  files(parts: readonly Part[]): ItemFile[] {
    return parts
      .filter(isFilePart)
      .map(({ file, filename, mediaType }) => ({ filename, mediaType, bytes: file.bytes, url: this.urlOf(file.id) }));
  }

  private urlPart({ file, ...rest }: FilePart): Part {
    return { url: this.urlOf(file.id), ...rest };
  }
}

/** Makes and reads the two kinds of file URL: one to read a task's file, and one that only names an upload. */
@Injectable()
export class FileUrls {
  constructor(
    private readonly settings: Settings,
    private readonly secrets: SecretBox,
  ) {}

  signerFor(taskId: string, leaseToken?: string): FileSigner {
    let query: string | undefined;
    return new FileSigner((fileId) => {
      // To the minute, so that reads close together agree.
      const expires = (Math.ceil(Date.now() / 60_000) + LASTS_MINUTES) * 60;
      query ??= `task=${tagOf(taskId.toLowerCase())}&expires=${expires}&lease=${leaseToken ? tagOf(leaseToken) : 0}`;
      return `${this.base}${fileId}?${query}&signature=${this.signature(`${fileId}?${query}`)}`;
    });
  }

  forUpload({ agent, id }: FileSender, fileId: string): string {
    return `${this.base}${fileId}?upload=${this.signature(`upload ${fileId} ${agent.id} ${id ?? 'anonymous'}`)}`;
  }

  isOwn(url: string | undefined): url is string {
    // Another program may serve the same host, and have such a path.
    return url?.startsWith(this.base) === true && OWN_PATH.test(url.slice(this.base.length));
  }

  /** The file that an own URL names, whether or not it may. */
  fileIdIn(url: string): string | undefined {
    const [id = ''] = url.slice(this.base.length).split('?');
    return isId(id) ? id : undefined;
  }

  isUploadOf(sender: FileSender, fileId: string, url: string): boolean {
    return isSame(url, this.forUpload(sender, fileId));
  }

  /** `url` may be a path. Undefined unless this server signed it. */
  grantOf(fileId: string, url: string): Grant | undefined {
    const params = new URL(url, this.base).searchParams;
    const [task = '', expires = '', lease = '', signature = ''] = ['task', 'expires', 'lease', 'signature'].map(
      (name) => params.get(name) ?? '',
    );
    if (!isSame(signature, this.signature(`${fileId}?task=${task}&expires=${expires}&lease=${lease}`)))
      return undefined;
    const hasExpired = Number(expires) * 1000 < Date.now();
    return { fileId, taskTag: task, leaseTag: lease === '0' ? undefined : lease, hasExpired };
  }

  private get base(): string {
    return `${this.settings.publicUrl}/files/`;
  }

  private signature(text: string): string {
    return this.secrets.sign(`file ${text}`).slice(0, 32);
  }
}

/** Digests are compared, so the time taken says nothing about the signature. */
function isSame(given: string, signed: string): boolean {
  return digest(given) === digest(signed);
}
