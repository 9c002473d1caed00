import type { Command } from 'commander';
import type { GlobalOptions } from './connection.js';

/** The server's settings and the command's own token, which may be in the environment of any command. */
export const OUR_VARIABLES = /^(RESTANTE_.*|DATABASE_URL|REDIS_URL)$/i;

/** The settings of a command that works on the server's storage, and not through its API. */
export function serverEnvironment(command: Command): NodeJS.ProcessEnv {
  const { dataDir, url, token } = command.optsWithGlobals<GlobalOptions>();
  if (url !== undefined || token !== undefined) {
    throw new Error(`"${command.name()}" takes no --url or --token: run it with the settings of "restante serve".`);
  }
  return { ...process.env, ...(dataDir !== undefined && { RESTANTE_DATA_DIR: dataDir }) };
}
