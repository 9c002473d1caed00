import { readdirSync, readFileSync } from 'node:fs';
import { example, GEMINI_POLICY } from './clients.js';

// These need none of the frameworks, so `npm test` runs them.
const page = readFileSync('docs/frameworks.md', 'utf8');

test('the snippets in the manual are the ones that the tests run', () => {
  const shown = [...page.matchAll(/^```(?:js|md|toml)\n(.+?)^```/gms)].map(([, code]) => code);
  expect(shown.sort()).toEqual([...readdirSync('examples/frameworks').map(example), GEMINI_POLICY].sort());
});

test('the versions in the manual are the ones that the tests install', () => {
  const { packages } = JSON.parse(readFileSync('test/frameworks/package-lock.json', 'utf8'));
  const installed = Object.keys(packages[''].dependencies).map((folder) => {
    const { name = folder, version } = packages[`node_modules/${folder}`];
    return `${name} ${version}`;
  });
  const named = [...page.matchAll(/\| `(\S+)` +\| (\d\S+)/g)].map(([, name, version]) => `${name} ${version}`);
  expect(named).toHaveLength(readdirSync('examples/frameworks').length);
  expect(installed).toEqual(expect.arrayContaining(named));
});
