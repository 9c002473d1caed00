import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { GetTaskRequest, TaskState } from '@a2a-js/sdk';
import { call, officialClient, sendRequest, startServer, TestServer, times, useServer } from '../support/index.js';

const SECRET = 'not-for-any-log-0123456789abcdefghijk';

async function refusedStart(options) {
  const server = await new TestServer().prepare(options);
  await expect(server.start()).rejects.toThrow(/exited with [1-9]/);
  await server.close();
  return server.output.trim().split('\n');
}

test.each([
  [{ PORT: 'eighty' }, 'PORT'],
  [{ HOST: '0.0.0.0' }, 'RESTANTE_PUBLIC_URL'],
  [{ RESTANTE_PUBLIC_URL: `https://user:${SECRET}@example.com` }, 'RESTANTE_PUBLIC_URL'],
  [{ DATABASE_URL: `mysql://user:${SECRET}@127.0.0.1/db` }, 'DATABASE_URL'],
  [{ DATABASE_URL: `postgres://user:${SECRET}@127.0.0.1/db` }, 'RESTANTE_ADMIN_TOKEN'],
  [{ RESTANTE_SECRET_KEY: SECRET.slice(0, 20) }, 'RESTANTE_SECRET_KEY'],
  [{ RESTANTE_TRUST_PROXY: 'my proxy' }, 'RESTANTE_TRUST_PROXY'],
  [{ RESTANTE_OUTBOUND_ALLOW: '10.0.0.0/33' }, 'RESTANTE_OUTBOUND_ALLOW'],
  [{ HTTPS_PROXY: `socks5://user:${SECRET}@127.0.0.1` }, 'HTTPS_PROXY'],
  [{ RESTANTE_RETENTION_DAYS: '0' }, 'RESTANTE_RETENTION_DAYS'],
])('%j stops the start with one line that names %s', async (env, name) => {
  const lines = await refusedStart({ env, embedded: true, empty: true });
  expect(lines).toEqual([expect.stringContaining(name)]);
  expect(lines[0]).not.toContain(SECRET.slice(0, 20));
});

describe('a running server', () => {
  const server = useServer();

  test('answers its probes, and prints no token', async () => {
    for (const probe of ['healthz', 'readyz']) expect((await call('GET', `${server.url}/${probe}`)).status).toBe(200);
    expect(server.output).not.toContain(server.adminToken);
  });

  test('keeps every accepted message through kill -9, for the official client to read the answer', async () => {
    const [agent, member] = [await server.agent(), await server.member()];
    const client = await officialClient(agent.address, member.token);
    const tasks = await times(40, (n) => client.sendMessage(sendRequest(`task ${n}`)));
    await server.crashAndRestart();
    for (const item of await agent.lease({ max: 100 })) await agent.reply(item, item.text.toUpperCase());
    for (const [n, { id }] of tasks.entries()) {
      const { status } = await client.getTask(GetTaskRequest.fromJSON({ id }));
      expect([status.state, status.message.parts[0].content.value]).toEqual([
        TaskState.TASK_STATE_COMPLETED,
        `TASK ${n}`,
      ]);
    }
  });

  test('takes its secret key with quotes around it too', async () => {
    const key =
      server.env.RESTANTE_SECRET_KEY ?? readFileSync(join(server.storage.dataDir, 'secret-key'), 'utf8').trim();
    await server.crashAndRestart({ env: { RESTANTE_SECRET_KEY: `'${key}'` } });
    expect((await server.admin('GET', '/me')).status).toBe(200);
  });

  test('refuses to start with another secret key, or on a port in use', async () => {
    expect(await refusedStart({ env: { PORT: server.env.PORT } })).toEqual([expect.stringMatching(/PORT.*in use/)]);
    expect(await server.stop()).toBe(0);
    const lines = await refusedStart({ storage: server.storage, env: { RESTANTE_SECRET_KEY: SECRET } });
    expect(lines).toEqual([expect.stringMatching(/RESTANTE_SECRET_KEY does not match/)]);
  });
});

test('the data directory is private, and a second server on it exits', async () => {
  const server = await startServer({ embedded: true });
  try {
    const modeOf = (name) => statSync(join(server.storage.dataDir, name)).mode & 0o777;
    expect([modeOf('.'), modeOf('admin-token'), modeOf('secret-key')]).toEqual([0o700, 0o600, 0o600]);
    expect(await refusedStart({ storage: server.storage })).toEqual([expect.stringContaining('data directory')]);
    expect((await server.admin('GET', '/workspaces/main')).status).toBe(200);
  } finally {
    await server.close();
  }
});
