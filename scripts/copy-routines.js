// The compiler leaves the database's routines behind, so this puts them beside the built modules.
import { cpSync, readdirSync } from 'node:fs';

const SOURCE = new URL('../apps/api/src/', import.meta.url);
const BUILD = new URL('../dist/apps/api/src/', import.meta.url);

for (const file of readdirSync(SOURCE, { recursive: true }).filter((name) => name.endsWith('.sql'))) {
  cpSync(new URL(file, SOURCE), new URL(file, BUILD));
}
