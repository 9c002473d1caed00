// A process that keeps what outlives a test file: the template databases and each worker's shared server. It makes
// each when it is first asked for, and removes them all when Jest goes, however that happens.
import { rm, writeFile } from 'node:fs/promises';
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
  await server.stop();
  return embedded ? lighten(storage) : storage;
}

/** An embedded database that has no tables yet. */
async function makeBlank() {
  const { startEmbeddedDatabase } = await import('#database');
  const storage = await newStorage({ embedded: true });
  removals.push(storage.remove);
  await (await startEmbeddedDatabase(storage.dataDir)).stop();
  return lighten(storage);
}

/** Makes an embedded template cheaper to copy and to start. */
async function lighten(storage) {
  // The engine clears all its buffers at each start, and a test's own server fills few of them.
  await writeFile(ownSettings(storage), 'shared_buffers = 16MB\n');
  // PostgreSQL's own templates are half of the files, and the engine never opens them.
  for (const oid of [1, 4]) await rm(`${storage.dataDir}/database/base/${oid}`, { recursive: true });
  return storage;
}

const ownSettings = ({ dataDir }) => `${dataDir}/database/postgresql.auto.conf`;
const blank = () => (templates.blank ??= makeBlank());
const template = ({ embedded }) => (templates[embedded] ??= makeTemplate(embedded));

async function sharedServer({ worker }) {
  if (!sharedServers[worker]) {
    const storage = await newStorage({ template: await template({ embedded: !POSTGRES_URL }) });
    if (!POSTGRES_URL) await writeFile(ownSettings(storage), '');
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
  const making = { '/template': template, '/blank': blank, '/shared-server': sharedServer }[path](JSON.parse(text));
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
