import { Injectable } from '@nestjs/common';
import type { CallToolResult } from '@modelcontextprotocol/server';
import { frameFileText, type Part, sizeInWords } from '#protocol';
import { DomainError, invalidField } from '../common/index.js';
import { ModelViews, Uploads } from '../files/index.js';
import { AnsweringService, type Lease } from '../inbox/index.js';
import { readParts, WireObject } from '../tasks/index.js';

const PAGE_CHARACTERS = 30_000;
/** Hosts hand an image on to their model whole. */
const IMAGE_BYTES = 3.75 * 1024 * 1024;

/** A file as a model writes it. */
export interface Attachment {
  filename?: string;
  mediaType?: string;
  text?: string;
  base64?: string;
  url?: string;
}

export function partsWith(text: string, files: Attachment[] = []): Part[] {
  const parts = files.map(({ text: content, base64, url, ...names }, index) => {
    if ([content, base64, url].filter((given) => given !== undefined).length !== 1) {
      throw invalidField(`files[${index}]`, 'must have exactly one of text, base64 and url');
    }
    const raw = content === undefined ? base64?.replace(/\s/g, '') : Buffer.from(content).toString('base64');
    const mediaType = names.mediaType ?? (content !== undefined && !names.filename ? 'text/plain' : undefined);
    return { ...names, mediaType, raw, url };
  });
  return readParts(new WireObject({ parts: [{ text }, ...parts] }));
}

/** Only as much is read as the page needs. */
async function pageOf(texts: AsyncIterable<string>, offset: number): Promise<{ page: string; more: boolean }> {
  let [skip, page] = [offset, ''];
  for await (const text of texts) {
    page += text.slice(skip);
    skip = Math.max(skip - text.length, 0);
    if (page.length > PAGE_CHARACTERS) return { page: page.slice(0, PAGE_CHARACTERS), more: true };
  }
  return { page, more: false };
}

/** Files for a model, which has no disk in common with the server. */
@Injectable()
export class McpFiles {
  constructor(
    private readonly views: ModelViews,
    private readonly uploads: Uploads,
    private readonly answering: AnsweringService,
  ) {}

  async read(url: string, offset: number): Promise<CallToolResult> {
    const view = await this.views.at(url);
    if (view.kind === 'text') {
      const { page, more } = await pageOf(view.texts, offset);
      const next = more ? `\nThere is more. Call read_file again with the offset ${offset + page.length}.` : '';
      return { content: [{ type: 'text', text: frameFileText(page.toWellFormed()) + next }] };
    }
    if (view.kind === 'image' && view.bytes <= IMAGE_BYTES) {
      return { content: [{ type: 'image', data: await view.base64(), mimeType: view.mediaType }] };
    }
    const message =
      `read_file shows text, and images of up to ${sizeInWords(IMAGE_BYTES)}. This file of ${sizeInWords(view.bytes)} ` +
      'is neither. If you have another tool for it, download its URL, which needs no header.';
    throw new DomainError('invalid', 'FILE_NOT_READABLE', message);
  }

  /** A reply's `raw` parts would stay in the task's log, where the other side's read_file could not reach them. */
  async stored(lease: Lease, parts: Part[]): Promise<Part[]> {
    const stored: Part[] = [];
    for (const { raw, ...part } of parts) {
      if (raw === undefined) {
        stored.push(part);
        continue;
      }
      const content = Buffer.from(raw, 'base64');
      const file = { filename: part.filename, mediaType: part.mediaType, bytes: content.length, content: [content] };
      stored.push(await this.uploads.add(await this.answering.fileSender(lease), file));
    }
    return stored;
  }
}
