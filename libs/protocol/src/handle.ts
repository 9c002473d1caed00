const HANDLE = /^[a-z0-9-]{2,40}$/;
const UUID = /^[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}$/i;

export const HANDLE_RULE = 'must be 2 to 40 letters (a to z), digits or hyphens, and not look like an ID';

export function isId(text: string): boolean {
  return UUID.test(text);
}

/** A handle as people type it (any case, stray spaces, a leading `@`), in its stored form. */
export function normalizeHandle(typed: string): string {
  return typed.trim().replace(/^@/, '').toLowerCase();
}

export function isHandle(text: string): boolean {
  return HANDLE.test(text) && !isId(text);
}

/** In a link, stands between the agent's handle and the secret. */
export const LINK_MARK = '~';

export function hideLinkSecrets(text: string): string {
  return text.replace(/(~|%7E)rst_[\w-]+/gi, '$1…');
}

/** The member as which a command on the server's machine sends, since the administrator is no caller. */
export const CLI_MEMBER = 'cli@localhost';
