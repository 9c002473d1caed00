// Strands' agents need zod 4, and BeeAI, which shares this node_modules, needs zod 3.
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) register(import.meta.url);

export function resolve(specifier, context, next) {
  return next(specifier === 'zod' && context.parentURL.includes('/@strands-agents/') ? 'zod-4' : specifier, context);
}
