import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { call, message, ok, uniqueName, useServer } from '../support/index.js';

/** In every message that a team holds. */
export const SECRET_TEXT = 'for-the-right-eyes-only';
export const PASSWORD = 'a password of some length';

/** A server that tells its routes, found in its router so that none can be forgotten. */
export function useWalkedServer({ env = {}, ...options } = {}) {
  const file = join(tmpdir(), `${uniqueName('routes')}.json`);
  const preload = `--import=${new URL('list-routes.js', import.meta.url).href}`;
  const server = useServer({ ...options, env: { ...env, NODE_OPTIONS: preload, ROUTES_FILE: file } });
  beforeAll(async () => {
    server.routes = JSON.parse(readFileSync(file, 'utf8'));
    rmSync(file);
    server.openApi = await ok(call('GET', `${server.url}/api/v1/openapi.json`));
  });
  return server;
}

export const bearer = ({ token }) => ({ authorization: `Bearer ${token}` });

async function signIn(server, { inviteUrl }) {
  const headers = { 'x-restante-console': '1' };
  const body = { secret: new URL(inviteUrl).hash.slice(1), password: PASSWORD };
  const response = await call('POST', `${server.url}/api/v1/password-link/use`, { body, headers });
  return { ...headers, cookie: response.headers.get('set-cookie').split(';')[0] };
}

/** One of every kind of caller that a workspace has. `standing` is what the access rules call it. */
export async function callersOf(server, slug) {
  const callers = [];
  for (const standing of ['owner', 'operator', 'member'])
    callers.push({ standing, headers: bearer(await server.member(standing, slug)) });
  const key = { name: 'walk', tier: 3, scopes: ['agents:invoke'], agents: ['*'] };
  const { key: secret } = await ok(server.admin('POST', `/workspaces/${slug}/api-keys`, key));
  return [
    ...callers,
    { standing: 'agent', headers: bearer(await server.agent({}, slug)) },
    { standing: 'guest', headers: bearer(await server.guest(slug)) },
    { standing: 'owner', by: 'session', headers: await signIn(server, await server.invited('owner', slug)) },
    { by: 'API key', headers: { 'x-api-key': secret } },
    { by: 'API key as a token', headers: bearer({ token: secret }) },
  ].map((caller) => ({ ...caller, slug, name: [caller.standing, caller.by].filter(Boolean).join(' by ') }));
}

/** Things for the routes to name, by the path segment that comes before their parameter. None is a caller's own. */
export async function thingsOf(server, slug, { anonymous = false } = {}) {
  const agent = await server.agent(
    { maxAttempts: 1, invocable: true, whoCanWrite: anonymous ? 'anyone' : 'team' },
    slug,
  );
  const [member, guest] = [await server.member('member', slug), await server.guest(slug)];
  const key = await ok(server.admin('POST', `/workspaces/${slug}/api-keys`, { name: 'thing' }));
  await agent.send(member, SECRET_TEXT);
  const dead = await agent.next();
  await ok(agent.act('release', dead));
  const task = await agent.send(anonymous ? undefined : member, SECRET_TEXT);
  const item = await agent.next();
  const [delivery] = await server.sql(
    `INSERT INTO deliveries (workspace_id, agent_id, kind, payload, status)
     SELECT workspace_id, id, 'webhook', '{}', 'failed' FROM agents WHERE id = $1 RETURNING id`,
    [agent.id],
  );
  // In SQL, since the API allows a workspace only a few. Mail is off, so nothing is sent.
  const [channel] = await server.sql(
    `INSERT INTO alert_channels (workspace_id, kind, target, patience_seconds)
     SELECT workspace_id, 'email', 'walk@example.com', 30 FROM agents WHERE id = $1 RETURNING id`,
    [agent.id],
  );
  const ids = {
    'alert-channels': channel.id,
    workspaces: slug,
    a: agent.handle,
    agents: agent.handle,
    guests: guest.handle,
    members: member.id,
    tokens: agent.tokenId,
    'api-keys': key.id,
    tasks: task.id,
    inbox: item.id,
    'dead-items': dead.id,
    deliveries: delivery.id,
  };
  return { ids, agent, member, task, item };
}

/** The least that a schema takes. */
function sample(server, schema, name) {
  const { $ref = schema.allOf?.[0].$ref } = schema;
  if ($ref) return sample(server, server.openApi.components.schemas[$ref.split('/').at(-1)], name);
  if (schema.enum) return schema.enum.at(-1);
  if (schema.format === 'date-time') return new Date().toISOString();
  if (schema.format === 'uri') return server.url;
  if (schema.type === 'string')
    return name === 'email' ? `${uniqueName('x')}@example.com` : uniqueName('some-long-text');
  if (schema.type !== 'object') return { array: [], boolean: false }[schema.type] ?? schema.minimum ?? 1;
  return Object.fromEntries((schema.required ?? []).map((key) => [key, sample(server, schema.properties[key], key)]));
}

/** A body that passes validation, so that the call gets as far as the question of whose things it names. */
function bodyFor(server, { method, path }, { ids, agent, task, item }) {
  const operation = server.openApi.paths[path.replace(/:(\w+)/g, '{$1}')]?.[method.toLowerCase()];
  const schema = operation?.requestBody?.content['application/json']?.schema;
  const send = { message: message(SECRET_TEXT, { taskId: task.id }), tenant: agent.handle };
  if (/message\\:/.test(path)) return send;
  if (path === '/a/:handle') return { jsonrpc: '2.0', id: 1, method: 'GetTask', params: { id: task.id } };
  if (path.startsWith('/a2a/v1'))
    return { jsonrpc: '2.0', id: 1, method: 'SendMessage', params: { ...send, message: message(SECRET_TEXT) } };
  if (path.endsWith('/complete')) return { input: SECRET_TEXT };
  if (!schema) return undefined;
  const body = sample(server, schema);
  return {
    ...body,
    ...(body.leaseToken && { leaseToken: item.leaseToken }),
    ...(body.guest && { guest: ids.guests }),
    ...(path.endsWith('/reply') && { text: SECRET_TEXT }),
  };
}

/** Whether `things` has something for each of the route's parameters. Any other gets a random ID. */
export const canName = ({ path }, { ids }) => [...path.matchAll(/([\w-]+)\/:/g)].every(([, kind]) => kind in ids);

export function callRoute(server, route, { headers }, things) {
  const path = route.path
    .replace(/(?<=([\w-]+)\/)[:*]\w+/g, (_parameter, kind) => things.ids[kind] ?? randomUUID())
    .replaceAll('\\:', ':');
  const body = route.method === 'GET' ? undefined : bodyFor(server, route, things);
  const always = { 'a2a-version': '1.0', 'restante-lease-token': things.item.leaseToken };
  return call(route.method, server.url + path, { body, headers: { ...always, ...headers } });
}
