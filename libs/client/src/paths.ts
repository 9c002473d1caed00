import { normalizeHandle } from '#protocol';
import { RestanteError } from './errors.js';

/** One step of a URL's path. Dots alone would climb to another route, however they were escaped. */
export function segment(name: string): string {
  if (/^\.*$/.test(name.trim())) throw new RestanteError('INVALID_REQUEST', `"${name}" is not a name or an ID.`);
  return encodeURIComponent(name.trim());
}

export const workspacePath = (slug: string) => `/workspaces/${segment(slug.toLowerCase())}`;
export const agentPath = (handle: string) => `/agents/${segment(normalizeHandle(handle))}`;

/** A path with those of the fields that are set. A list is joined with commas. */
export function withQuery(
  path: string,
  fields: Record<string, string | string[] | number | boolean | undefined>,
): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]));
  return given.length === 0 ? path : `${path}?${query.toString()}`;
}
