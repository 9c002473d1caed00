import { constants } from 'node:fs';
import { lstat, open, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { AgentFault, hasCode, type Job } from '#client';
import { LIMITS } from '#protocol';

/** One part is the answer's text. */
const MOST_FILES = LIMITS.parts - 1;
const TOO_MANY = `The agent's answer had over ${MOST_FILES} files.`;

/** Saves a job's files, and returns them with their paths. An answer may outlive its task, and so its files. */
export async function saveFiles({ files, kind }: Job, directory: string): Promise<object[]> {
  const saved = [];
  for (const file of files) {
    try {
      saved.push({ ...file, path: await file.saveIn(directory) });
    } catch (error) {
      if (kind === 'message' || !hasCode(error, 'FILE_NOT_FOUND')) throw error;
    }
  }
  return saved;
}

/** The names of all but folders. It enters no link. */
async function* namesUnder(root: string, name = ''): AsyncGenerator<string> {
  const found = await lstat(join(root, name)).catch(() => undefined);
  if (!found?.isDirectory()) {
    if (found) yield name;
    return;
  }
  for (const entry of (await readdir(join(root, name))).sort())
    yield* namesUnder(root, name ? `${name}/${entry}` : entry);
}

/** Undefined for a link of either kind, or anything else but a file. The open file is checked, so it cannot be swapped. */
async function openPlainFile(path: string) {
  const handle = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK).catch(
    (error: unknown) => {
      if (!['ELOOP', 'ENXIO'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    },
  );
  const found = await handle?.stat();
  if (found?.isFile() && found.nlink === 1) return handle;
  await handle?.close();
  return undefined;
}

/** Attaches what a command left in a directory, and returns how many files that was. */
export async function attachFiles(job: Job, directory: string, onSkipped: (name: string) => void): Promise<number> {
  let count = 0;
  for await (const filename of namesUnder(directory)) {
    const handle = await openPlainFile(join(directory, filename));
    if (!handle) {
      onSkipped(filename);
      continue;
    }
    try {
      if (++count > MOST_FILES) throw new AgentFault('message', TOO_MANY, { text: TOO_MANY });
      await job.attach({ filename, content: handle.createReadStream({ autoClose: false }) });
    } finally {
      await handle.close();
    }
  }
  return count;
}
