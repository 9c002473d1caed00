import { fingerprinter } from './support.js';
import { bearer, callersOf, callRoute, canName, SECRET_TEXT, thingsOf, useWalkedServer } from './walk.js';

const server = useWalkedServer();

/** Served by Express itself, and public. */
const DESCRIPTION = 'GET /api/v1/openapi.json';

/** The widest reach of each rule, stated apart from the routes, so that a rule that is too generous fails here. */
const REACH = {
  public:
    /^GET \/(healthz|readyz|console.*|issuers\/:id.*|.*agent(-card)?\.json)?$|^\w+ \/api\/v1\/(config-schema\.json|setup|session|sso\/(begin|finish)|remote-pushes\/:id|password-link\/(holder|request|use))$/,
  'own-check': /^\w+ \/(a\/:handle.*|a2a\/.*|v1\/agents\/:\w+\/complete|metrics|files\/:id|api\/v1\/directory)$/,
  session: /^\w+ \/api\/v1\/account(\/\w+)?$/,
  guest: /^GET \/api\/v1\/me$/,
  agent: /^\w+ \/(mcp|api\/v1\/inbox.*)$|^GET \/api\/v1\/(me|team)$/,
  member:
    /^GET \/api\/v1\/(me|team|workspaces|workspaces\/:slug)$|\/(me\/password|members\/:id\/tokens|tokens\/:id|agents\/:handle\/(call|card|files))$/,
};
const OWNERS_ONLY = /^(POST|PATCH|DELETE) .*\/members(\/:id)?$|^DELETE .*\/workspaces\/:slug$/;
const ADMIN_ONLY = /^POST \/api\/v1\/workspaces$|\/export$|\/accounts\b/;

/** Where a rule lets a caller in, but the thing that is named is still not theirs. */
const NOT_THEIRS = {
  agent: /\/inbox\/:id\//,
  member: /\/members\/:id\/tokens$|\/tokens\/:id$/,
  operator: /\/members\/:id\/tokens$/,
  owner: /^POST .*\/members\/:id\/(tokens|password-link)$/,
};

let home, locals, foreigners, nobodies, admin;
const ruled = () => server.routes.filter(({ rule }) => Array.isArray(rule));
const standingAt = ({ path }, caller) =>
  caller.by === 'session' && !path.startsWith('/api/v1/') ? undefined : caller.standing;

beforeAll(async () => {
  home = await server.workspace();
  locals = await callersOf(server, home);
  foreigners = await callersOf(server, await server.workspace());
  nobodies = [
    { name: 'anonymous', headers: {} },
    { name: 'a wrong token', headers: bearer({ token: `rst_${'x'.repeat(43)}` }) },
  ];
  admin = { name: 'admin', standing: 'admin', headers: bearer({ token: server.adminToken }) };
});

/** Makes each call that `expected` gives statuses for. None may answer otherwise, show a message or change a row. */
async function expectRefusals(routes, callers, expected, otherIds = {}) {
  const things = await thingsOf(server, home);
  Object.assign(things.ids, otherIds);
  const fingerprint = await fingerprinter(server);
  const before = await fingerprint();
  const wrong = [];
  let calls = 0;
  for (const route of routes) {
    await Promise.all(
      callers.map(async (caller) => {
        const statuses = expected(route, caller);
        if (!statuses) return;
        calls++;
        const { status, text } = await callRoute(server, route, caller, things);
        if (!statuses.includes(status) || text.includes(SECRET_TEXT) || text.includes(things.task.contextId))
          wrong.push(`${route.name} as ${caller.name}: ${status} ${text.slice(0, 200)}`);
      }),
    );
  }
  expect(wrong).toEqual([]);
  expect(await fingerprint()).toEqual(before);
  expect(calls).toBeGreaterThan(routes.length / 2);
}

test('every route that is served declares who may call it', () => {
  expect(server.routes.length).toBeGreaterThan(60);
  expect(server.routes.filter(({ rule }) => !rule).map(({ name }) => name)).toEqual([DESCRIPTION]);
});

test('no rule reaches further than it should', () => {
  const tooWide = server.routes.flatMap(({ name, rule = [] }) =>
    [rule].flat().flatMap((who) => {
      const within = REACH[who]?.test(name) ?? true;
      const reserved = (ADMIN_ONLY.test(name) && who !== 'admin') || (OWNERS_ONLY.test(name) && who === 'operator');
      return within && !reserved ? [] : `${name} for ${who}`;
    }),
  );
  expect(tooWide).toEqual([]);
});

test('each caller that a rule leaves out gets 401 or 403', () =>
  expectRefusals(ruled(), [...nobodies, admin, ...locals, ...foreigners], (route, caller) => {
    const standing = standingAt(route, caller);
    return standing === undefined ? [401] : !route.rule.includes(standing) && [403];
  }));

test("another workspace's things are not found, whatever the caller's role", () =>
  expectRefusals(
    ruled().filter(({ path }) => path.includes(':')),
    foreigners,
    (route, caller) => route.rule.includes(caller.standing) && [404],
  ));

test("nor are they found under one's own agent or workspace", async () => {
  const [{ slug }] = foreigners;
  await expectRefusals(
    ruled().filter(({ path }) => /:.*:/.test(path)),
    foreigners,
    (route, caller) => route.rule.includes(caller.standing) && [404],
    { workspaces: slug, agents: (await server.agent({}, slug)).handle },
  );
});

test("a teammate's things stay theirs", () => {
  const isTheirs = (route, { standing }) => route.rule.includes(standing) && NOT_THEIRS[standing]?.test(route.name);
  const routes = ruled().filter((route) => locals.some((caller) => isTheirs(route, caller)));
  return expectRefusals(routes, locals, (route, caller) => isTheirs(route, caller) && [403, 404]);
});

test("routes that check for themselves give nobody another caller's task", () =>
  expectRefusals(
    server.routes.filter(({ rule }) => typeof rule === 'string' && rule !== 'public'),
    [...nobodies, admin, ...locals, ...foreigners],
    ({ path, rule }, caller) => {
      // The one caller here who may invoke, and would wait for an answer.
      if (caller.by === 'API key' && caller.slug === home && /^\/(a2a\/)?v1/.test(path)) return undefined;
      if (path === '/api/v1/directory') return [200, 401];
      if (rule === 'session')
        return caller.by !== 'session' ? [401] : path.endsWith('/account') ? [200] : [400, 403, 404];
      if (path === '/metrics') return caller === admin ? [200] : [401, 403];
      // These have an answer that is not about the task: a card, an empty list, or an error inside a 200.
      if (/^\/a\/:handle(\/tasks)?$|(card|agent)\.json$/.test(path)) return [200, 401, 404];
      return [400, 401, 403, 404];
    },
  ));

test('lists that name no workspace hold nothing of another', async () => {
  const things = await thingsOf(server, home);
  for (const route of ruled().filter(({ method, path }) => method === 'GET' && !path.includes(':'))) {
    for (const caller of foreigners) {
      const { text } = await callRoute(server, route, caller, things);
      for (const value of [SECRET_TEXT, ...Object.values(things.ids)])
        expect(`${route.name} ${text}`).not.toContain(value);
    }
  }
});

// Without this, the refusals above might be those of calls that could never work.
test('the same calls get through for those whom the rule names', async () => {
  let things = await thingsOf(server, home);
  const last = ({ name }) => Number(name === 'DELETE /api/v1/workspaces/:slug');
  const wrong = [];
  for (const route of ruled().sort((a, b) => last(a) - last(b))) {
    const holder = route.path.includes('/inbox/:') && { name: 'its holder', standing: 'agent' };
    for (const caller of holder ? [holder] : last(route) ? [locals[0]] : [admin, ...locals]) {
      const standing = standingAt(route, caller);
      if (!route.rule.includes(standing) || !canName(route, things)) continue;
      if (!holder && NOT_THEIRS[standing]?.test(route.name)) continue;
      const { status, text } = await callRoute(server, route, { headers: bearer(things.agent), ...caller }, things);
      if ([401, 403, 404].includes(status) || status >= 500) wrong.push(`${route.name} as ${caller.name}: ${text}`);
      const usesUp = route.method === 'DELETE' || /\/(dead-items|deliveries|inbox)\/:/.test(route.path);
      if (usesUp && route.method !== 'GET' && status < 300 && !last(route)) things = await thingsOf(server, home);
    }
  }
  expect(wrong).toEqual([]);
}, 300_000);
