import { randomBytes, randomUUID } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { statfs } from 'node:fs/promises';
import { basename, join } from 'node:path';

/** Whoever can read these has the secrets or the messages. */
const PRIVATE_ENTRIES = ['admin-token', 'secret-key', 'server.json', 'database', 'export-spool', 'lock'];

export const DEFAULT_DATA_DIR = '.restante';

export function isOurs({ uid }: { uid: number }): boolean {
  return uid === (process.getuid?.() ?? uid);
}

/**
 * Makes the directory private. Only its owner can, and a mounted volume often belongs to root and is open to a group.
 * In such a one, each thing that Restante keeps there is private by itself.
 */
export function prepareDataDirectory(dataDir: string): void {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  try {
    chmodSync(dataDir, 0o700);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPERM') throw error;
    // For what is made from now on, the database's socket above all.
    process.umask(0o077);
    // Kubernetes opens every file to the group again each time that it mounts the volume.
    for (const name of PRIVATE_ENTRIES) makePrivate(join(dataDir, name));
  }
  // It is made where the server is started, often in a project. A directory of another name may hold other things.
  const ignoreFile = join(dataDir, '.gitignore');
  if (basename(dataDir) === DEFAULT_DATA_DIR && !existsSync(ignoreFile)) writeFileSync(ignoreFile, '*\n');
}

function makePrivate(path: string): void {
  const entry = lstatSync(path, { throwIfNoEntry: false });
  if (!entry) return;
  if (isOurs(entry)) {
    chmodSync(path, statSync(path).mode & 0o700);
  } else if (entry.uid !== 0) {
    throw new Error(`${path} belongs to another user. If you trust it, give it to this one with chown.`);
  }
}

export async function freeMebibytes(dataDir: string): Promise<number> {
  const { bavail, bsize } = await statfs(dataDir);
  return Math.floor((bavail * bsize) / 1024 / 1024);
}

function writeDraft(dataDir: string, content: string): string {
  const draft = join(dataDir, `.draft-${randomUUID()}`);
  writeFileSync(draft, content, { mode: 0o600, flush: true });
  return draft;
}

const newSecret = () => `rst_${randomBytes(32).toString('base64url')}`;

/** Reads a secret from the data directory, generating it the first time. */
export function keepSecret(dataDir: string, file: string): string {
  const path = join(dataDir, file);
  if (!existsSync(path)) {
    prepareDataDirectory(dataDir);
    const draft = writeDraft(dataDir, `${newSecret()}\n`);
    try {
      // A link appears whole and never replaces: of two first starts, both end up with the winner's secret.
      linkSync(draft, path);
    } catch (error) {
      if (!existsSync(path)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(path, 'utf8').trim();
}

/** What `keepSecret` would give, without writing anything: a secret that is not there yet matches nothing. */
export function peekSecret(dataDir: string, file: string): string {
  return existsSync(join(dataDir, file)) ? keepSecret(dataDir, file) : newSecret();
}

/** Tells the command line where this directory's server listens. */
export function recordServerAddress(dataDir: string, address: { url: string; publicUrl: string }): void {
  renameSync(writeDraft(dataDir, `${JSON.stringify(address)}\n`), join(dataDir, 'server.json'));
}

export function recordedPublicUrl(dataDir: string): string | undefined {
  const path = join(dataDir, 'server.json');
  return existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as { publicUrl: string }).publicUrl : undefined;
}
