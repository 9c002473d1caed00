import { realpathSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { nameOf, type Reference } from '../yaml-file.js';

function followed(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    // Reading it says what is wrong.
    return path;
  }
}

/**
 * Throws unless the command line names the variable, the file or a folder that holds it. A file says both what is read
 * and where it is sent, and may come from anybody's pull request.
 */
export function assertAllowed(reference: Reference, directory: string, allowed: string[]): void {
  const refusal = (name: string) =>
    new Error(`names ${nameOf(reference)}, which is read only if you pass --secret ${name}`);
  if ('env' in reference) {
    if (allowed.includes(reference.env)) return;
    throw refusal(reference.env);
  }
  const file = followed(resolve(directory, reference.file));
  // A link in the checkout is as little to be trusted as the file, so only an absolute path may lead through one.
  const places = allowed.flatMap((name) => (isAbsolute(name) ? [resolve(name), followed(name)] : resolve(name)));
  if (places.some((place) => file === place || file.startsWith(join(place, sep)))) return;
  const near = relative('.', file);
  throw refusal(near.startsWith('..') ? file : near);
}
