/** Each API module may import those before it. */
const MODULES = [
  'config',
  'common',
  'http',
  'access',
  'audit',
  'outbox',
  'mail',
  'limits',
  'models',
  'moderation',
  'workspaces',
  'identity',
  'keys',
  'auth',
  'agents',
  'directory',
  'files',
  'tasks',
  'push',
  'inbox',
  'a2a',
  'invoke',
  'mcp',
  'hosted',
  'remote',
  'desk',
  'alerts',
  'monitoring',
  'doctor',
  'backup',
  'erasure',
  'fleet',
  'console',
];
const API = '^apps/api/src';
const SERVER_PACKAGES = ['@nestjs', '@electric-sql', 'bullmq', 'express', 'ioredis', 'pg', 'pino', 'typeorm'];

const forbid = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });

module.exports = {
  forbidden: [
    forbid('no-cycle', 'Files must not import each other in a circle.', {}, { circular: true }),
    forbid('resolvable', 'Every import must lead somewhere.', {}, { couldNotResolve: true }),
    forbid(
      'source-only',
      'Give the entry under "imports" in package.json a "restante-source".',
      {},
      { path: '^dist/' },
    ),
    ...MODULES.slice(0, -1).map((name, index) =>
      forbid(
        'module-order',
        'An API module imports only the modules before it.',
        { path: `${API}/${name}/` },
        { path: `${API}/(${MODULES.slice(index + 1).join('|')})/` },
      ),
    ),
    forbid(
      'module-listed',
      'Give the new module its place in MODULES.',
      {},
      { path: `${API}/[^/]+/`, pathNot: `${API}/(${MODULES.join('|')})/` },
    ),
    forbid(
      'module-not-root',
      'The files that assemble the server import its modules, not the reverse.',
      { path: `${API}/[^/]+/` },
      { path: `${API}/[^/]+$` },
    ),
    forbid(
      'module-index',
      'Import an API module through its index.ts.',
      { path: `${API}/([^/]+)` },
      { path: `${API}/[^/]+/`, pathNot: [`${API}/$1/`, `${API}/[^/]+/index\\.ts$`] },
    ),
    forbid(
      'package-index',
      'Import a library or another app through its index.ts.',
      { path: '^((?:apps|libs)/[^/]+)/' },
      { path: '^(apps|libs)/', pathNot: ['^$1/', '^(apps|libs)/[^/]+/src/index\\.ts$'] },
    ),
    forbid('libs-not-apps', 'A library must not import an app.', { path: '^libs/' }, { path: '^apps/' }),
    forbid('api-not-clients', 'The API must not import its clients.', { path: API }, { path: '^apps/(?!api/)' }),
    forbid(
      'no-server-code',
      'Code that runs on a caller’s side must not load the server’s.',
      { path: '^(libs/(client|protocol)|apps/console)/' },
      { path: ['^libs/(?!client/|protocol/)', '^apps/(?!console/)', `node_modules/(${SERVER_PACKAGES.join('|')})/`] },
    ),
    forbid(
      'relay-is-given-its-fetch',
      'The relay runs in the CLI and in the server, and each hands it a fetch and a store.',
      { path: '^libs/relay/' },
      { path: ['^libs/(?!relay/|client/|protocol/)', `node_modules/(undici|${SERVER_PACKAGES.join('|')})/`] },
    ),
  ],
  options: {
    doNotFollow: { path: ['node_modules', '^dist/'] },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      // The first leads `#name` to the source, where Node finds the build.
      conditionNames: ['restante-source', 'import', 'require', 'node', 'default', 'types'],
      mainFields: ['main', 'module', 'types'],
    },
  },
};
