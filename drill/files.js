import { createHash, hash } from 'node:crypto';

const NAMES = { filename: 'file.bin', mediaType: 'application/octet-stream' };

export const digestOf = (bytes) => hash('sha256', bytes);

/** The file that goes with a text. One in 32 is larger than the 256 KiB of a stored row. */
export function fileFor(text) {
  const outputLength = hash('sha256', text, 'buffer')[0] < 8 ? 300_000 : 3000;
  const content = createHash('shake256', { outputLength }).update(text).digest();
  return { ...NAMES, content, digest: digestOf(content) };
}

export const inlinePart = ({ content }) => ({ raw: content.toString('base64'), ...NAMES });

/** `path` is an agent's address or an item. Resolves with the part, or with nothing if the item's lease or task is over. */
export async function upload(line, path, token, { content }, leaseToken) {
  const headers = { 'content-type': NAMES.mediaType, 'restante-lease-token': leaseToken };
  const { status, body } = await line.insist(`${path}/files?filename=${NAMES.filename}`, token, content, { headers });
  if (!body.part && status !== 409) line.note({ event: 'broke', what: `an upload was refused: ${body.error.message}` });
  return body.part;
}

async function download(line, url) {
  const { pathname, search } = new URL(url);
  const { status, bytes } = await line.insist(pathname + search);
  return status === 200 ? digestOf(bytes) : `HTTP ${status}`;
}

/** Puts a `digest` of its bytes in place of each file's `raw` or `url`, in these messages or artifacts. */
export async function digestFiles(line, holders) {
  const known = new Map();
  for (const part of holders.flatMap((holder) => holder?.parts ?? [])) {
    const { raw, url } = part;
    if (url && !known.has(url)) known.set(url, await download(line, url));
    if (!url && !raw) continue;
    part.digest = url ? known.get(url) : digestOf(Buffer.from(raw, 'base64'));
    delete part.raw;
    delete part.url;
  }
}

/** Of a message that `digestFiles` has been through. */
export const digestsIn = ({ parts }) => parts.flatMap(({ digest }) => digest ?? []);
