// Lets a script import a checkout's test/support, which is TypeScript that Node 20 cannot run by itself.
import { readFile } from 'node:fs/promises';
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) register(import.meta.url);

const SUPPORT = /\/test\/support\//;

export function resolve(specifier, context, next) {
  const url = specifier.startsWith('.') ? new URL(specifier, context.parentURL).href : '';
  return next(SUPPORT.test(url) ? url.replace(/\.js$/, '.ts') : specifier, context);
}

export async function load(url, context, next) {
  if (!SUPPORT.test(url)) return next(url, context);
  const { transform } = await import('@swc/core');
  const options = { jsc: { target: 'es2023', parser: { syntax: 'typescript' } } };
  const { code } = await transform(await readFile(new URL(url), 'utf8'), options);
  return { format: 'module', source: code, shortCircuit: true };
}
