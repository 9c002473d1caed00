export function thisRelease(): { name: string; version: string } {
  // Not an import, since the console bundles this library too.
  const { createRequire } = process.getBuiltinModule('node:module');
  const { name, version } = createRequire(import.meta.url)('restante/package.json') as {
    name: string;
    version: string;
  };
  return { name, version };
}
