import type { OnProgress } from '#archive';
import { checkImportFile, type Loaded, loadImportFile } from './backup/index.js';
import { SecretBox } from './common/index.js';
import { peekSecret, readSettings, SettingError } from './config/index.js';
import { connectStorage } from './open-storage.js';
import { readRoutines } from './routines.js';

export interface ImportOptions {
  /** Goes on without the export's secret key, so that the credentials it encrypted are lost. */
  lostKey?: boolean;
  onChecked?: OnProgress;
  onLoaded?: OnProgress;
}

export interface ImportResult extends Loaded {
  rows: number;
  exportedAt: string;
}

/** Loads an export into the empty database that `serve` would use. If it fails, that database is still empty. */
export async function importFile(path: string, env: NodeJS.ProcessEnv, options: ImportOptions): Promise<ImportResult> {
  const peeked = readSettings(env, 'all', peekSecret);
  const header = await checkImportFile(path, options.onChecked);
  const keyChanged = SecretBox.matching(peeked.secretKey, header.keyFingerprint).fingerprint !== header.keyFingerprint;
  if (keyChanged && !options.lostKey) {
    throw new SettingError(
      'RESTANTE_SECRET_KEY',
      "must be the exported server's key, which is not in the export. An embedded server keeps it in the file " +
        'secret-key of its data directory. If it is lost, add --lost-key.',
    );
  }

  const settings = keyChanged ? readSettings(env, 'all') : peeked;
  const storage = await connectStorage(settings, () => undefined);
  try {
    const loaded = await loadImportFile(storage.database, {
      path,
      header,
      routines: readRoutines(),
      keyFingerprint: SecretBox.matching(settings.secretKey, header.keyFingerprint).fingerprint,
      onProgress: options.onLoaded,
    });
    return { rows: header.rows, exportedAt: header.createdAt, ...loaded };
  } finally {
    await storage.close();
  }
}
