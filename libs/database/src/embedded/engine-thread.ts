import { once } from 'node:events';
import { chmod, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { parentPort, workerData } from 'node:worker_threads';
import { Bridge } from './bridge.js';
import { Engine } from './engine.js';

export interface EngineSettings {
  directory: string;
  socketPath: string;
  idleTransactionMs: number;
}

if (!parentPort) throw new Error('The embedded engine runs only as a worker thread');
const { directory, socketPath, idleTransactionMs } = workerData as EngineSettings;

const engine = await Engine.open(directory);
const bridge = new Bridge(engine, idleTransactionMs);
if (process.platform !== 'win32') await rm(socketPath, { force: true });
const server = createServer((socket) => {
  bridge.accept(socket);
}).listen(socketPath);
await once(server, 'listening');
if (process.platform !== 'win32') await chmod(socketPath, 0o600);
parentPort.postMessage('ready');

await once(parentPort, 'message');
server.close();
bridge.close();
await engine.close();
// Ends this thread only. The engine leaves timers behind.
process.exit();
