// The agent that users get, in a process of its own: `listen` with a handler that answers "pong".
import { Restante } from 'restante/client';

/** A job for each of the load's connections. */
const CONCURRENCY = 32;

const [url, token] = process.argv.slice(2);
process.once('disconnect', () => process.exit()).send('ready');

await new Restante({ url, token }).listen(() => 'pong', { concurrency: CONCURRENCY });
