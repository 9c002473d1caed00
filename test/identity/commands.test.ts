import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli, scratchDirectory } from '../cli/support/programs.js';
import { useTeam } from '../cli/support/team.js';
import { failure, ok, uniqueName } from '../support/index.js';
import { AUDIENCE, useIssuers } from './support.js';

const team = useTeam();
const { server } = team;
const newIssuer = useIssuers();

const restante = (...args) => runCli(args, { env: { RESTANTE_URL: team.url, RESTANTE_TOKEN: team.adminToken } });
const pair = (agent, guest, issuer) => server.admin('POST', `/agents/${agent.handle}/pair`, { guest, issuer });

test("one command pairs with another workspace's issuer, again for a second agent, and prints the address", async () => {
  const issuer = (await restante('identity', '-w', await server.workspace())).stdout.trim();
  const [billing, open, guest] = [
    await server.agent(),
    await server.agent({ whoCanWrite: 'anyone' }),
    uniqueName('acme'),
  ];
  expect(await restante('pair', billing.handle, ` ${issuer}/`, '--as', guest)).toMatchObject({
    code: 0,
    stdout: `${billing.address}/\n`,
  });
  for (const agent of [billing, open]) await ok(pair(agent, guest, issuer));
  expect(await team.admin.agents.get(billing.handle)).toMatchObject({ whoCanWrite: 'listed', allowedHandles: [guest] });
  expect(await team.admin.agents.get(open.handle)).toMatchObject({ whoCanWrite: 'anyone', allowedHandles: [guest] });
});

test('a pairing that is refused says why, and leaves nothing behind', async () => {
  const slug = await server.workspace();
  const [partner, other] = [await newIssuer(), await newIssuer()];
  const [agent, dormant] = [await server.agent({}, slug), await server.guest(slug)];
  const withList = await server.agent({ allowedHandles: [dormant.handle] }, slug);
  const [guest, paired] = [uniqueName('acme'), uniqueName('globex')];
  await ok(pair(await server.agent({}, slug), paired, other.url));

  const messageOf = async (issuer) => (await pair(agent, guest, issuer)).body.error.message;
  expect(await messageOf((await team.admin.workspaces.get(slug)).issuer)).toContain("this workspace's own");
  expect(await messageOf(`${server.url}/issuers/typo`)).toContain('answered 404');
  expect(failure(await pair(withList, guest, partner.url))).toEqual([409, 'LIST_SWITCHED_OFF']);
  expect(failure(await pair(agent, paired, partner.url))).toEqual([409, 'HANDLE_TAKEN']);
  expect(failure(await pair(agent, guest, other.url))).toEqual([409, 'IDENTITY_TAKEN']);
  expect((await team.admin.guests.list(slug)).map(({ handle }) => handle).sort()).toEqual([paired, dormant.handle]);
  expect((await team.admin.agents.get(agent.handle)).whoCanWrite).toBe('team');
});

test("a guest's identity is set, warned of, tested and removed", async () => {
  const [issuer, guest] = [await newIssuer(), uniqueName('staff')];
  const agent = await server.agent({ whoCanWrite: 'anyone' });
  const flags = (url) => ['--issuer', url, '--subject', '*', '--audience', AUDIENCE];
  expect(await restante('guest', 'create', guest, ...flags(`${issuer.url}x`))).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^warning: .* says that its issuer is /),
  });
  expect((await restante('guest', 'test', guest)).code).toBe(1);
  expect(await restante('guest', 'set', guest, ...flags(issuer.url))).toMatchObject({ code: 0, stderr: '' });
  await agent.send(await issuer.caller());
  expect((await restante('task', 'list', agent.handle)).stdout).toContain(`@${guest} (alice)`);
  expect((await restante('guest', 'set', guest)).stderr).toContain('--no-identity');
  expect((await restante('guest', 'set', guest, '--no-identity')).code).toBe(0);
  expect((await agent.trySend(await issuer.caller())).status).toBe(401);
});

test('a configuration file holds identities, and can move one to another guest', async () => {
  const [slug, file] = [await server.workspace(), join(scratchDirectory(), 'restante.yaml')];
  const [taker, giver] = [uniqueName('a'), uniqueName('b')];
  const identity = { issuer: 'https://login.example', subject: 'alice' };
  await team.admin.guests.create(slug, taker);
  await team.admin.guests.create(slug, giver, { identity });
  const { stdout } = await restante('config', 'dump', '-w', slug);
  writeFileSync(file, stdout);
  expect((await restante('config', 'diff', file, '-w', slug)).code).toBe(0);
  writeFileSync(file, stdout.replace(giver, '\0').replace(taker, giver).replace('\0', taker));
  expect((await restante('config', 'apply', file, '-w', slug)).code).toBe(0);
  expect((await team.admin.guests.list(slug)).map((guest) => guest.identity)).toEqual([identity, null]);
});

test("directory needs no token, and prints no outsider's control characters", async () => {
  const word = uniqueName('rare');
  const fields = { whoCanWrite: 'anyone', description: `${word}\u001b[2J` };
  const [shown] = [await server.agent({ ...fields, discoverable: true }), await server.agent(fields)];
  const { stdout } = await runCli(['--url', team.url, 'directory', word]);
  expect(stdout.trim().split('\n').slice(1)).toEqual([expect.stringContaining(`${shown.address}/`)]);
  expect(stdout).not.toContain('\u001b');
});
