import { MIMEType } from 'node:util';
import { extension, lookup } from 'mime-types';
import type { Agent } from '../agents/index.js';
import { DomainError, invalidField } from '../common/index.js';

const UNKNOWN = 'application/octet-stream';
const LONGEST = 255;

/** In its usual spelling. Without one, the name decides. */
export function mediaTypeOf(given: string | undefined, name: string, field: string): string {
  if (!given?.trim()) return lookup(name) || UNKNOWN;
  try {
    if (given.length <= LONGEST) return new MIMEType(given.trim()).toString();
  } catch {
    // Refused below.
  }
  throw invalidField(field, 'must be a media type, such as application/pdf');
}

export const essenceOf = (mediaType: string) => new MIMEType(mediaType).essence;

export function nameOrDefault(filename: string | undefined, mediaType: string): string {
  return filename?.trim() ? filename : `file.${extension(mediaType) || 'bin'}`;
}

function typeNotSupported(message: string): DomainError {
  return new DomainError('invalid', 'CONTENT_TYPE_NOT_SUPPORTED', message);
}

export function assertTakesFiles({ acceptedFileTypes }: Agent): void {
  if (acceptedFileTypes.length === 0) throw typeNotSupported('This agent takes text and data parts, but no files.');
}

export function assertTakes({ acceptedFileTypes }: Agent, mediaType: string): void {
  const { type, essence } = new MIMEType(mediaType);
  if (acceptedFileTypes.some((range) => ['*/*', `${type}/*`, essence].includes(range))) return;
  throw typeNotSupported(`This agent takes no files of the type ${essence}, only ${acceptedFileTypes.join(', ')}.`);
}
