import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startServer } from '../test/support/server.js';
import { newStorage, runSql } from '../test/support/storage.js';
import { times } from '../test/support/until.js';
import { addressOf } from './connection.js';
import { startAgent, startScript } from './measure.js';

const READ_TASKS = 1000;

const countIn = async (connection) => (await runSql(connection, 'SELECT count(*)::integer FROM tasks'))[0].count;

async function restante(name, options, cleanUp) {
  const server = await startServer(options);
  cleanUp(() => server.close());
  const { token } = await server.member();
  const [inbox, answerer, asker] = [await server.agent(), await server.agent(), await server.agent()];
  const agentPid = await startAgent(server, answerer, cleanUp);
  return {
    name,
    server,
    processes: { server: server.child.pid, agent: agentPid },
    connection: server.storage.connection,
    inbox: { url: inbox.url, token },
    answerer: { url: answerer.url, token },
    fromAgent: { url: answerer.url, token: asker.token },
    stored: () => countIn(server.storage.connection),
  };
}

/** It knows no callers, so an agent's trip is like any other. */
async function peer(name, storage, cleanUp) {
  const { said: url, pid, stop } = await startScript('peer.js', storage ? [storage.connection.connectionString] : []);
  cleanUp(stop);
  const counted = async () => (await addressOf(url).call('ListTasks', { pageSize: 1 })).totalSize;
  const stored = storage ? () => countIn(storage.connection) : counted;
  const targets = { inbox: { url }, answerer: { url }, fromAgent: { url } };
  return { name, processes: { server: pid }, connection: storage?.connection, ...targets, stored };
}

/** The four servers, each with the targets to call and a file with the IDs of tasks to read. */
export async function startContenders(scratch, cleanUp) {
  const peerStorage = await newStorage();
  cleanUp(peerStorage.remove);
  const contenders = [
    await restante('Restante', {}, cleanUp),
    await restante('Restante, embedded', { embedded: true }, cleanUp),
    await peer('SDK, PostgreSQL', peerStorage, cleanUp),
    await peer('SDK, in memory', undefined, cleanUp),
  ];
  for (const [index, contender] of contenders.entries()) {
    const address = addressOf(contender.inbox.url, contender.inbox.token);
    const ids = [];
    while (ids.length < READ_TASKS) ids.push(...(await times(20, async () => (await address.send()).id)));
    contender.idFile = join(scratch, `ids-${index}`);
    writeFileSync(contender.idFile, ids.join('\n'));
    // Without statistics, PostgreSQL reads the peer's tasks by the wrong index, which would flatter Restante.
    if (contender.connection) await runSql(contender.connection, 'ANALYZE');
  }
  return contenders;
}
