import { LIMITS, nameInUrl, normalizeHandle, type Part, storedFilePath, type Task } from '#protocol';
import { hasCode, isTemporary, RestanteError } from '../errors.js';
import { segment } from '../paths.js';
import type { RetryOptions } from '../retry.js';
import { baseUrl, Transport } from '../transport.js';
import { inlinePart, openFile, type OutgoingFile } from './outgoing.js';
import { filePartsOf, inlineFile, namesIn, type ReceivedFile, receivedFile } from './received.js';

/** As base64 and beside the longest text, this still fits a plain request. */
const SMALL_BYTES = 512 * 1024;
const DOWNLOAD_TRIES = 5;

/** An agent of the token's own server, or any other by its URL. */
export type Partner = { handle: string } | { address: string };

function aFewTries(): RetryOptions {
  let tries = 0;
  return { when: (error) => isTemporary(error) && ++tries < DOWNLOAD_TRIES };
}

/** Sends files to an agent, and fetches those that it answers with. */
export class FileExchange {
  constructor(private readonly home: Transport) {}

  /** Inline where that is cheap, or all that the other server may know. Otherwise they are uploaded. */
  async partsFor(partner: Partner, files: OutgoingFile[], signal?: AbortSignal): Promise<Part[]> {
    const opened = await Promise.all(files.map(openFile));
    const bytes = opened.reduce((sum, { blob }) => sum + blob.size, 0);
    if (bytes <= ('handle' in partner ? SMALL_BYTES : LIMITS.inlineFileBytes))
      return Promise.all(opened.map(inlinePart));
    const [transport, path] =
      'handle' in partner
        ? [this.home, `/a/${segment(normalizeHandle(partner.handle))}/files`]
        : [new Transport(baseUrl(partner.address).replace(/\/\.well-known\/[^/]+$/, '')), '/files'];
    const parts: Part[] = [];
    for (const file of opened)
      parts.push(await transport.upload(path, file, { signal }).catch(refusalOf(partner, file.filename)));
    return parts;
  }

  /** A URL that is not the agent's own server's is left out: whoever chose it could aim it anywhere. */
  of(partner: Partner, task: Task): ReceivedFile[] {
    return filePartsOf(task).flatMap((part) => {
      if (part.url === undefined) return inlineFile(part);
      if ('handle' in partner) return storedFilePath(part.url) ? this.stored({ ...namesIn(part), url: part.url }) : [];
      const [url, { origin }] = [URL.parse(part.url), new URL(partner.address)];
      if (url?.origin !== origin) return [];
      const filename = part.filename ?? nameInUrl(url);
      return receivedFile(
        { ...namesIn({ ...part, filename }), url: part.url },
        () => new Transport(origin).download(url.pathname + url.search),
        aFewTries(),
      );
    });
  }

  /** It is fetched from where the client reaches the server, which may not be the public URL. */
  stored(file: Pick<ReceivedFile, 'filename' | 'mediaType' | 'url' | 'bytes'>): ReceivedFile {
    return receivedFile(file, () => this.home.downloadFile(file.url), aFewTries());
  }
}

function refusalOf(partner: Partner, filename: string): (error: unknown) => never {
  return (error) => {
    if (hasCode(error, 'FILE_TOO_LARGE', 'CONTENT_TYPE_NOT_SUPPORTED')) error.message = `${filename}: ${error.message}`;
    if ('handle' in partner || !hasCode(error, 'UNEXPECTED_RESPONSE')) throw error;
    throw new RestanteError(
      'FILE_TOO_LARGE',
      'That server takes no uploads, so a message holds up to 25 MiB of files.',
    );
  };
}
