import { TestServer } from './server.js';
import { SharedServer } from './shared-server.js';
import { POSTGRES_URL } from './storage.js';

/** A run's first files also wait for the template database. */
const START_MS = 240_000;

/** For what needs several processes or real locks, which the embedded database cannot show. */
export const describeOnPostgres = POSTGRES_URL ? describe : describe.skip;

/** The worker's running server, for the enclosing file alone, which fails if the server logged an error. */
export function useSharedServer() {
  const server = new SharedServer();
  beforeAll(() => server.borrow(), START_MS);
  afterAll(async () => expect(await server.giveBack()).toEqual([]));
  return server;
}

/** A new server for the enclosing file or `describe`, which fails if the server logged an error. */
export function useServer(options?) {
  const server = new TestServer();
  beforeAll(async () => (await server.prepare(options)).start(), START_MS);
  afterAll(async () => {
    await server.close();
    if (!options?.logsErrors) expect(server.takeLoggedErrors()).toEqual([]);
  });
  return server;
}
