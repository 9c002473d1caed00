import fs from 'node:fs';
import { open, readdir, rm, writeFile } from 'node:fs/promises';
import { constants } from 'node:os';
import { dirname, join } from 'node:path';

/** The parts of Emscripten's NODEFS that durability needs. */
export interface NodeFileSystem {
  stream_ops: { fsync?: (stream: { nfd: number; node: { mode: number } }) => number };
  tryFSOperation: (operation: () => unknown) => unknown;
  convertNodeCode(error: { code: string | undefined }): number | undefined;
}

const CAN_SYNC_DIRECTORIES = process.platform !== 'win32';
const SYNCS_AT_ONCE = 32;

const ERROR_NAMES = new Map(Object.entries(constants.errno).map(([name, number]) => [-number, name]));

/** NODEFS reports success for an error whose name it does not know. Node has no name for some, such as EDQUOT. */
export function nameEveryError(nodefs: NodeFileSystem): void {
  const { tryFSOperation } = nodefs;
  const isKnown = (code: string | undefined) => nodefs.convertNodeCode({ code }) !== undefined;
  nodefs.tryFSOperation = (operation) =>
    tryFSOperation(() => {
      try {
        return operation();
      } catch (thrown) {
        const error = thrown as NodeJS.ErrnoException;
        if (error.code) error.code = [error.code, ERROR_NAMES.get(error.errno ?? 0)].find(isKnown) ?? 'EIO';
        throw error;
      }
    });
}

/** NODEFS has no `fsync`, and Emscripten reports success for a file system without one. */
export function addFsync(nodefs: NodeFileSystem): void {
  nodefs.stream_ops.fsync = ({ nfd, node }) => {
    nodefs.tryFSOperation(() => {
      if ((node.mode & fs.constants.S_IFMT) !== fs.constants.S_IFDIR) fs.fdatasyncSync(nfd);
      else if (CAN_SYNC_DIRECTORIES) fs.fsyncSync(nfd);
    });
    return 0;
  };
}

/**
 * Runs `start`, which creates the database if there is none. A marker stands beside a new database until all of it is
 * on disk. No client is served before it goes, so whatever is found beside a marker holds no data and is made again.
 */
export async function withIntactDirectory<T>(directory: string, start: () => Promise<T>): Promise<T> {
  const marker = `${directory}.incomplete`;
  if (fs.existsSync(marker)) await rm(directory, { recursive: true, force: true });
  if (fs.existsSync(directory) && (await readdir(directory)).length > 0) {
    // PGlite would write a new database over these files.
    if (!fs.existsSync(join(directory, 'PG_VERSION'))) throw new Error(`${directory} is not a database`);
    // The directory lock does this file's job, and PostgreSQL refuses to start on a half-written one.
    await rm(join(directory, 'postmaster.pid'), { force: true });
    return start();
  }

  await writeFile(marker, '');
  await sync(dirname(directory));
  const started = await start();
  const paths = [directory, ...(await readdir(directory, { recursive: true })).map((name) => join(directory, name))];
  while (paths.length > 0) await Promise.all(paths.splice(0, SYNCS_AT_ONCE).map(sync));
  await rm(marker);
  await sync(dirname(directory));
  return started;
}

async function sync(path: string): Promise<void> {
  const isDirectory = fs.statSync(path).isDirectory();
  if (isDirectory && !CAN_SYNC_DIRECTORIES) return;
  const file = await open(path, isDirectory ? 'r' : 'r+');
  await file.sync().finally(() => file.close());
}
