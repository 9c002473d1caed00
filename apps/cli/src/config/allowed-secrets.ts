import { realpathSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { OUR_VARIABLES } from '../server-environment.js';
import { nameOf, type Reference } from '../yaml-file.js';

function followed(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    // Reading it says what is wrong.
    return path;
  }
}

/** Hidden names are where a checkout and a home keep their own credentials: `.git`, `.restante`, `.ssh`. */
function isPlainlyIn(directory: string, file: string): boolean {
  const path = relative(followed(directory), file);
  return !isAbsolute(path) && path.split(sep).every((name) => !name.startsWith('.'));
}

/**
 * A file says both what is read and where it is sent, so it cannot read just anything. `allowed` is the command line's
 * list of variables, files and folders. Without one, it reads the files beside it, and any variable that is not ours.
 */
export function assertAllowed(reference: Reference, directory: string, allowed: string[]): void {
  const refusal = (name: string) =>
    new Error(`names ${nameOf(reference)}, which is read only if you pass --secret ${name}`);
  if ('env' in reference) {
    if (allowed.length > 0 ? allowed.includes(reference.env) : !OUR_VARIABLES.test(reference.env)) return;
    throw refusal(reference.env);
  }
  const file = followed(resolve(directory, reference.file));
  if (allowed.length === 0 && isPlainlyIn(directory, file)) return;
  // A link in the checkout is as little to be trusted as the file, so only an absolute path may lead through one.
  const places = allowed.flatMap((name) => (isAbsolute(name) ? [resolve(name), followed(name)] : resolve(name)));
  if (places.some((place) => file === place || file.startsWith(join(place, sep)))) return;
  const near = relative('.', file);
  throw refusal(near.startsWith('..') ? file : near);
}
