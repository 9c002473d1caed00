import { text as wholeText } from 'node:stream/consumers';
import { Injectable } from '@nestjs/common';
import { frameFileText, type InboxItem, type Part, safeFileName, sizeInWords } from '#protocol';
import { FileUrls, ModelViews } from '../files/index.js';

/** Of one message. More text than this fits hardly any model's context, and services refuse larger images. */
const MOST_BYTES = { text: 1024 * 1024, image: 20 * 1024 * 1024 };
const READS = 'This agent reads text files, and PNG, JPEG, GIF and WebP images.';

/** A message with the text of its files in their places, and its images as `data:` URLs. */
export interface Shown {
  parts: Part[];
  images: string[];
}

/** Turns a message's files into what a model can read. */
@Injectable()
export class ShownFiles {
  constructor(
    private readonly urls: FileUrls,
    private readonly views: ModelViews,
  ) {}

  /** Or why not, for the sender. An answer that passed over a file would look like one that had read it. */
  async of({ message }: InboxItem): Promise<Shown | { refusal: string }> {
    const shown: Shown = { parts: [], images: [] };
    const bytes = { text: 0, image: 0 };
    for (const part of message.parts) {
      const { url, filename = '' } = part;
      if (url === undefined) {
        shown.parts.push(part);
        continue;
      }
      if (!this.urls.isOwn(url)) return { refusal: 'This agent cannot fetch a URL. Send the file itself.' };
      const [view, name] = [await this.views.at(url), safeFileName(filename)];
      if (view.kind === 'unreadable') return { refusal: `${name} (${view.mediaType}) cannot be read. ${READS}` };
      if ((bytes[view.kind] += view.bytes) > MOST_BYTES[view.kind]) {
        const most = `${sizeInWords(MOST_BYTES[view.kind])} of ${view.kind} files in one message`;
        return { refusal: `${name} cannot be read. This agent reads up to ${most}.` };
      }
      shown.parts.push({ text: `[file: ${name}]` });
      if (view.kind === 'text') shown.parts.push({ text: frameFileText(await wholeText(view.texts)) });
      else shown.images.push(`data:${view.mediaType};base64,${await view.base64()}`);
    }
    return shown;
  }
}
