import { fork } from 'node:child_process';
import { once } from 'node:events';

/** Starts the keeper, and tells Jest's workers where it is. */
export default async function startKeeper() {
  // V8 would spend seconds optimising the embedded engine, which a test's server is too short-lived to earn back.
  // cli/main-job.test.ts and the tests in embedded/ run it as users do.
  process.env.TEST_NODE_FLAGS = '--no-wasm-tier-up --no-wasm-dynamic-tiering';
  const keeper = fork(new URL('keeper.ts', import.meta.url), {
    execArgv: ['--import', new URL('../../scripts/support/load-support.js', import.meta.url).href],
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
