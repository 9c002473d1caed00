// A process that keeps what outlives a test file: the template databases and each worker's shared server. It makes
// each when it is first asked for, and removes them all when Jest goes, however that happens.
import { rm } from 'node:fs/promises';
import { startReceiver } from './receiver.js';
import { TestServer } from './server.js';
import { SharedServer } from './shared-server.js';
import { newStorage, POSTGRES_URL } from './storage.js';

const templates = {};
const sharedServers = {};
const removals = [];
const answers = new Set();

/** A database as a real first start leaves it, less what ties it to that server. */
async function makeTemplate(embedded) {
  const storage = await newStorage({ embedded });
  const server = await new TestServer().prepare({ storage });
  removals.push(() => server.close().then(storage.remove));
  await server.start();
  await server.sql('DELETE FROM server_facts; DELETE FROM workspaces');
  // The engine clears all its buffers at each start, and a test's own server fills few of them.
  if (embedded) await server.sql(`ALTER SYSTEM SET shared_buffers = '16MB'`);
  await server.stop();
  // PostgreSQL's own templates are half of the files to copy, and the embedded engine never opens them.
  if (embedded) for (const oid of [1, 4]) await rm(`${storage.dataDir}/database/base/${oid}`, { recursive: true });
  return storage;
}

const template = ({ embedded }) => (templates[embedded] ??= makeTemplate(embedded));

async function sharedServer({ worker }) {
  if (!sharedServers[worker]) {
    const storage = await newStorage({ template: await template({ embedded: !POSTGRES_URL }) });
    // With the usual buffers.
    await rm(`${storage.dataDir}/database/postgresql.auto.conf`, { force: true });
    const server = await new SharedServer().prepare({ storage });
    removals.push(() => server.close().then(storage.remove));
    sharedServers[worker] = await server.start();
    // A crash fails one file, not all that follow.
    server.exited.then(() => delete sharedServers[worker]);
  }
  const { url, adminToken, env, storage } = sharedServers[worker];
  return { url, adminToken, env, storage };
}

const receiver = await startReceiver(({ path, text }, response) => {
  const answer = (status, body) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  const making = { '/template': template, '/shared-server': sharedServer }[path](JSON.parse(text));
  answers.add(
    making.then(
      (made) => answer(200, made),
      (error) => answer(500, { error: error.message }),
    ),
  );
});

// A signal to the whole group, as from Ctrl-C, ends Jest too, and the clearing up follows from that.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => undefined);
process.once('disconnect', async () => {
  receiver.close();
  await Promise.all(answers);
  await Promise.all(removals.map((remove) => remove()));
});
process.send(receiver.url);
