import type { Part } from './a2a.js';

/** A stored file of an item's message. */
export interface ItemFile {
  /** As its sender wrote it, so never a safe path. See `safeFileName`. */
  filename: string;
  mediaType: string;
  bytes: number;
  /** Signed: it needs no header. */
  url: string;
}

export const LEASE_TOKEN_HEADER = 'restante-lease-token';

export const isFile = ({ raw, url }: Part) => raw !== undefined || url !== undefined;

const SIGNED_FILE = /\/files\/[\da-f-]{36}\?task=[\w&=]+$/;

/** What follows the server's own URL in a stored file's. Undefined for any other URL. */
export function storedFilePath(url: string): string | undefined {
  return SIGNED_FILE.exec(url)?.[0];
}

/** For a part that has a URL and no name. */
export function nameInUrl({ pathname }: URL): string {
  const last = pathname.split('/').at(-1) ?? '';
  try {
    return decodeURIComponent(last);
  } catch {
    return last;
  }
}

/** A `raw` part in the same form. Its URL names no type, so that a browser only ever saves it. */
export function rawFile({ raw = '', filename = 'file', mediaType = 'application/octet-stream' }: Part): ItemFile {
  const digits = raw.replace(/==?$/, '').replaceAll('-', '+').replaceAll('_', '/');
  const url = `data:application/octet-stream;base64,${digits.padEnd(Math.ceil(digits.length / 4) * 4, '=')}`;
  return { filename, mediaType, bytes: Math.floor((digits.length * 3) / 4), url };
}

/** Of the 255 that file systems allow, which leaves room to number a second file of that name. */
const NAME_BYTES = 200;
const EXTENSION = /(?<=.)\.[^.]{1,16}$/u;
const UNFIT = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}<>:"|?*]/gu;
/** Windows opens a device for these, whatever their extension. */
const DEVICE = /^(con|prn|aux|nul|(com|lpt)[\d¹²³]|conin\$|conout\$) *(\.|$)/i;

/** A name's stem and its extension, with the dot. */
export function splitFileName(name: string): [stem: string, extension: string] {
  const extension = EXTENSION.exec(name)?.[0] ?? '';
  return [name.slice(0, name.length - extension.length), extension];
}

function shortened(name: string): string {
  const [stem, extension] = splitFileName(name);
  const encoder = new TextEncoder();
  const room = new Uint8Array(NAME_BYTES - encoder.encode(extension).length);
  return stem.slice(0, encoder.encodeInto(stem, room).read) + extension;
}

/** A sender's name for a file as one that is only a name, on any system: no path, device, hidden file or option. */
export function safeFileName(given: string): string {
  const last = given.toWellFormed().split(/[/\\]/).at(-1) ?? '';
  const name = shortened(last.trim().replace(UNFIT, '_')).replace(/[. ]+$/, '');
  if (name === '') return 'file';
  return DEVICE.test(name) || /^[.~-]/.test(name) ? `_${name}` : name;
}

const UNITS = ['bytes', 'KiB', 'MiB', 'GiB', 'TiB'];

/** Such as "3.1 MiB". */
export function sizeInWords(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), UNITS.length - 1);
  return bytes === 1 ? '1 byte' : `${Number((bytes / 1024 ** power).toFixed(1))} ${UNITS[power] ?? ''}`;
}
