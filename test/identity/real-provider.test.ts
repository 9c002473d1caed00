import { AT_ONCE, officialClient, ok, rpc03, sendRequest, to03, message, useSharedServer } from '../support/index.js';
import { startOidcProvider } from '../support/oidc.js';
import { listedFor } from './support.js';

const server = useSharedServer();
let oidc;
beforeAll(async () => (oidc = await startOidcProvider({ machines: ['billing', 'payroll'] })));
afterAll(() => oidc.close());

test("oidc-provider's tokens admit the official client and a 0.3 caller, across a change of its key", async () => {
  const { agent } = await listedFor(server, { url: oidc.issuer }, { subject: '*', audience: oidc.audience });
  const client = await officialClient(agent.address, await oidc.machineToken());
  const { scheme } = (await client.getAgentCard()).securitySchemes.oidc;
  expect(scheme.value.openIdConnectUrl).toBe(`${oidc.issuer}/.well-known/openid-configuration`);
  await client.sendMessage(sendRequest('from billing', {}, AT_ONCE));

  oidc.rotateKey();
  const payroll = { token: await oidc.machineToken({ clientId: 'payroll' }) };
  await ok(rpc03(agent.url, payroll, 'message/send', { message: to03(message()), configuration: { blocking: false } }));
  expect((await agent.look()).map(({ from }) => from.subject)).toEqual(['billing', 'payroll']);

  const forAnother = { token: await oidc.machineToken({ resource: 'https://another.example' }) };
  expect((await agent.trySend(forAnother)).status).toBe(401);
});
