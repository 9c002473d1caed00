/** Which module writes each table. Any module may read any. */
export const OWNERS = {
  audit: ['audit_entries'],
  outbox: ['deliveries', 'delivery_attempts'],
  limits: ['admissions'],
  moderation: ['blocked_messages'],
  workspaces: ['workspaces', 'handles', 'members', 'password_links', 'guests', 'guest_identities'],
  identity: ['signing_keys'],
  keys: ['api_keys', 'api_key_usage', 'invoke_memory'],
  auth: ['tokens', 'accounts', 'sessions', 'setup_links', 'password_guesses'],
  agents: ['agents', 'agent_presence'],
  files: ['files', 'file_chunks', 'task_files', 'file_usage'],
  push: ['push_configs'],
  inbox: ['tasks', 'task_events', 'inbox_items', 'agent_health'],
  invoke: ['invocations'],
  mcp: ['mcp_leases'],
  hosted: ['model_usage'],
  remote: ['remote_agents', 'remote_tasks', 'remote_contexts'],
  desk: ['operator_events', 'refusal_counts', 'clearings', 'search_entries', 'search_progress'],
  alerts: ['alert_channels'],
  monitoring: ['activity_counts'],
  'libs/database': ['migrations', 'installed_routines', 'server_facts'],
};

/** It fills every table, before any owner runs. */
const IMPORT = 'backup/import/';

const SQL_WRITE = /\b(?:INSERT\s+INTO|MERGE\s+INTO|DELETE\s+FROM|TRUNCATE|UPDATE)\s+(?:ONLY\s+|TABLE\s+)?"?(\w+)/gi;
const ORM_WRITE =
  /\.(?:create|insert|into|upsert|update|increment|decrement|save|delete|remove|clear|getRepository)\(\s*([A-Z]\w*)/g;
const ENTITY = /@Entity\('(\w+)'\)\s+export class (\w+)/g;

const moduleOf = (path) => path.split('/')[0];
const everyMatch = (files, pattern) =>
  Object.entries(files).flatMap(([path, text]) =>
    [...text.matchAll(pattern)].map((match) => [path, ...match.slice(1)]),
  );

/** `files` maps each path under the API's source to its text. */
export function foreignWrites(files) {
  const tableOf = new Map(everyMatch(files, ENTITY).map(([, table, entity]) => [entity, table]));
  const ormWrites = everyMatch(files, ORM_WRITE).map(([path, entity]) => [path, tableOf.get(entity)]);
  const tables = Object.values(OWNERS).flat();
  return [...everyMatch(files, SQL_WRITE), ...ormWrites]
    .filter(([path]) => !path.startsWith(IMPORT))
    .filter(([path, table]) => tables.includes(table) && !OWNERS[moduleOf(path)]?.includes(table))
    .map(([path, table]) => `${path} writes ${table}`);
}

/** Calls of a database function that belongs to a later module than its caller. */
export function upwardCalls(files, modules) {
  const rank = (path) => modules.indexOf(moduleOf(path));
  return everyMatch(files, /^CREATE FUNCTION (\w+)/gm).flatMap(([home, name]) =>
    everyMatch(files, new RegExp(`(?<![\\w.])${name}\\(`, 'g'))
      .filter(([path]) => rank(path) !== -1 && rank(path) < rank(home))
      .map(([path]) => `${path} calls ${name}`),
  );
}
