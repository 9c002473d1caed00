import { parentPort } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import { compileRules, type RuleJob, type RuleMatcher } from './text-rules.js';

// It imports no module's index, which would load the whole framework into each thread.
const compiled = new LRUCache<string, RuleMatcher>({ max: 20 });

async function answer({ rules, question, texts }: RuleJob): Promise<void> {
  const key = JSON.stringify(rules);
  const matcher = compiled.get(key) ?? (await compileRules(rules));
  compiled.set(key, matcher);
  parentPort?.postMessage(matcher[question](texts));
}

// A rejection ends the thread, and reaches its owner as an error.
parentPort?.on('message', (job: RuleJob) => void answer(job));
