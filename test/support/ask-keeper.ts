import { call, ok } from './http.js';

/** Set under Jest, and not for the browser tests, the benchmark or the drill. See keeper.ts. */
export const KEEPER_URL = process.env.TEST_KEEPER_URL;

export function askKeeper(path, body) {
  // Not kept alive: a test that blocks its thread for some seconds would find the connection closed.
  return ok(call('POST', KEEPER_URL + path, { body, headers: { connection: 'close' } }));
}
