// The agent that users get, in a process of its own: `listen` with a handler that answers "pong".
import { Restante } from 'restante/client';
import { CONNECTIONS } from './wrk.js';

const [url, token] = process.argv.slice(2);
process.once('disconnect', () => process.exit()).send('ready');

await new Restante({ url, token }).listen(() => 'pong', { concurrency: CONNECTIONS });
