import { fork } from 'node:child_process';
import { once } from 'node:events';

/**
 * V8 would spend seconds on optimising code and on collecting garbage early, which a test's own server is too
 * short-lived to earn back. The shared servers, cli/main-job.test.ts and the tests in embedded/ run as users' do.
 */
const FOR_A_SHORT_LIFE = [
  '--no-opt',
  '--no-wasm-tier-up',
  '--no-wasm-dynamic-tiering',
  '--wasm-lazy-validation',
  '--single-threaded-gc',
  '--min-semi-space-size=16',
];

/** Starts the keeper, and tells Jest's workers where it is. */
export default async function startKeeper() {
  process.env.TEST_NODE_FLAGS = FOR_A_SHORT_LIFE.join(' ');
  const keeper = fork(new URL('keeper.ts', import.meta.url), {
    execArgv: [...FOR_A_SHORT_LIFE, '--import', new URL('../../scripts/support/load-support.js', import.meta.url).href],
  });
  const exited = once(keeper, 'exit');
  const [url] = await Promise.race([once(keeper, 'message'), exited]);
  if (keeper.exitCode !== null) throw new Error("The tests' keeper did not start.");
  process.env.TEST_KEEPER_URL = url;
  globalThis.stopKeeper = async () => {
    if (keeper.connected) keeper.disconnect();
    const [code] = await exited;
    if (code !== 0) throw new Error("The tests' keeper could not clear up.");
  };
}
