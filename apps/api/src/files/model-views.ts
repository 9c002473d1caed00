import { buffer } from 'node:stream/consumers';
import { Injectable } from '@nestjs/common';
import { FileStore } from './file-store.js';
import { FileTexts } from './file-texts.js';
import { FileGrants } from './file-grants.js';
import { FileUrls } from './file-urls.js';
import { essenceOf } from './media-types.js';

/** What OpenAI's and Anthropic's models both take. */
const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

/** A stored file as a model could take it. Nothing more is read until it is asked for. */
export type ModelView = { mediaType: string; bytes: number } & (
  { kind: 'text'; texts: AsyncIterable<string> } | { kind: 'image'; base64(): Promise<string> } | { kind: 'unreadable' }
);

@Injectable()
export class ModelViews {
  constructor(
    private readonly urls: FileUrls,
    private readonly grants: FileGrants,
    private readonly store: FileStore,
    private readonly texts: FileTexts,
  ) {}

  /** Throws unless the URL is one of this server's that works now. */
  async at(url: string): Promise<ModelView> {
    const file = await this.grants.fileAt(this.urls.isOwn(url) ? this.urls.fileIdIn(url) : undefined, url);
    const { workspaceId, bytes } = file;
    const facts = { mediaType: essenceOf(file.mediaType), bytes };
    if (IMAGE_TYPES.includes(facts.mediaType) && bytes > 0) {
      const base64 = async () => (await buffer(this.store.read(file, workspaceId))).toString('base64');
      return { ...facts, kind: 'image', base64 };
    }
    const part = { file, filename: file.filename, mediaType: file.mediaType };
    const encoding = await this.texts.encodingOf(part, workspaceId);
    if (encoding === undefined) return { ...facts, kind: 'unreadable' };
    return { ...facts, kind: 'text', texts: this.texts.read(part, workspaceId, encoding) };
  }
}
