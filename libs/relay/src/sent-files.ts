import { LIMITS, type Message } from '#protocol';
import type { Outgoing, RelayJob } from './message.js';
import type { Remote } from './remote.js';

/** Uploads what one request to a Restante server could not hold. Other servers have no such route, and get it all inline. */
export async function withUploads(remote: Remote, job: RelayJob, { message, fileAt }: Outgoing): Promise<Outgoing> {
  const outgoing = { message: { ...message, parts: [...message.parts] }, fileAt: [...fileAt] };
  let room = remote.isRestante ? LIMITS.inlineFileBytes : Infinity;
  for (const [index, file] of (job.files ?? []).entries()) {
    const at = fileAt[index] ?? -1;
    if (file.bytes <= room) room -= file.bytes;
    else if (at !== -1) {
      const url = await remote.upload(file, await file.read(), job.signal);
      outgoing.message.parts[at] = { ...message.parts[at], raw: undefined, url };
      outgoing.fileAt[index] = null;
    }
  }
  return outgoing;
}

/** The message as it is sent. */
export async function withBytes(job: RelayJob, { message, fileAt }: Outgoing): Promise<Message> {
  const parts = [...message.parts];
  for (const [index, file] of (job.files ?? []).entries()) {
    const at = fileAt[index] ?? -1;
    if (at !== -1) parts[at] = { ...parts[at], raw: Buffer.from(await file.read()).toString('base64') };
  }
  return { ...message, parts };
}
