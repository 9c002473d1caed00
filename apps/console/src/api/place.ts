const CONSOLE_PATH = new URL(document.baseURI).pathname;

/**
 * The workspace that this tab shows. Another one is reached by loading a page, so nothing that is kept in memory can
 * pass from one to the next.
 */
export const TAB_WORKSPACE = /^w\/([a-z0-9-]+)(?:\/|$)/i
  .exec(location.pathname.slice(CONSOLE_PATH.length))?.[1]
  ?.toLowerCase();

/** A page of a workspace or, with none, of the one that the person signed in to. */
export function consoleHref(workspace: string | undefined, page = '/'): string {
  return (workspace ? `${CONSOLE_PATH}w/${workspace}` : CONSOLE_PATH.slice(0, -1)) + page;
}

/**
 * Takes the place of this page, and so takes a link's secret out of the history. It never settles, since the page is on
 * its way out and must not go on to read with a cookie that has just been replaced.
 */
export function openWorkspace(workspace: string | undefined, page?: string): Promise<never> {
  location.replace(consoleHref(workspace, page));
  return new Promise(() => undefined);
}
