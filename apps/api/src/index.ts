import 'reflect-metadata';
import { createRequire } from 'node:module';
import { readSettings, type Role } from './config/index.js';
import type * as Doctor from './doctor/index.js';
import type * as Import from './import.js';
import type * as Serve from './serve.js';

export type { ImportOptions, ImportResult } from './import.js';
export type { RunningServer } from './serve.js';

/** Each command loads only its own part. `require` reads that many modules a fifth faster than `import`. */
async function load<Module>(path: string): Promise<Module> {
  return (process.features.require_module ? createRequire(import.meta.url)(path) : await import(path)) as Module;
}

/** Starts the server with the settings in the environment. A failure to start is an error of one line. */
export async function serve({ role }: { role: Role }): Promise<Serve.RunningServer> {
  const settings = readSettings(process.env, role);
  return (await load<typeof Serve>('./serve.js')).serve(settings);
}

export const diagnose: typeof Doctor.diagnose = async (...given) =>
  (await load<typeof Doctor>('./doctor/index.js')).diagnose(...given);

export const importFile: typeof Import.importFile = async (...given) =>
  (await load<typeof Import>('./import.js')).importFile(...given);
