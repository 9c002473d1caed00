import { call, ok } from '../support/http.js';
import { uniqueName } from '../support/server.js';

export const PASSWORD = 'correct horse battery';

export const secretOf = (link) => new URL(link).hash.slice(1);

/** Calls the API as the console does, and keeps the session cookie. */
export class Browser {
  cookie;

  constructor(server, headers = {}) {
    Object.assign(this, { server, headers });
  }

  async call(method, path, body?, headers?) {
    const all = { 'x-restante-console': '1', ...(this.cookie && { cookie: this.cookie }), ...this.headers, ...headers };
    const response = await call(method, `${this.server.url}/api/v1${path}`, { body, headers: all });
    this.cookie = response.headers.get('set-cookie')?.split(';')[0] ?? this.cookie;
    return response;
  }

  signIn(email, password = PASSWORD, workspace?) {
    return this.call('POST', '/session', { email, password, workspace });
  }

  /** A call from a tab that shows this workspace. */
  inTab(slug, method, path, body?) {
    return this.call(method, path, body, { 'x-restante-workspace': slug });
  }

  /** The slugs of its session's account, or the status if it has none. */
  async workspaces() {
    const { status, body } = await this.call('GET', '/account');
    return status === 200 ? body.memberships.map(({ workspace }) => workspace) : status;
  }

  accept(link, passwords = {}) {
    return this.call('POST', '/account/invitations', { secret: secretOf(link), ...passwords });
  }

  useLink(link, password = PASSWORD) {
    return this.call('POST', '/password-link/use', { secret: secretOf(link), password });
  }
}

/** A new member who has a token and has set a password, and the browser that did it. */
export async function joined(server, role = 'member', workspace = 'main') {
  const member = await server.member(role, workspace);
  const browser = new Browser(server);
  await ok(browser.useLink(await server.passwordLink(member)));
  return { ...member, browser };
}

export const setupLinks = (server) => server.output.match(/http\S+\/console\/setup#[\w-]+/g) ?? [];

/** An invitation to a new workspace. */
export async function invitation(server, email, role = 'member') {
  const slug = await server.workspace();
  return { slug, ...(await ok(server.admin('POST', `/workspaces/${slug}/members`, { email, role }))) };
}

/** An account with a password, in a workspace of its own. */
export async function account(
  server,
  { email = `${uniqueName('person')}@example.com`, role = 'member', password = PASSWORD } = {},
) {
  const invited = await invitation(server, email, role);
  const browser = new Browser(server);
  await ok(browser.useLink(invited.inviteUrl, password));
  return { ...invited, password, browser };
}
