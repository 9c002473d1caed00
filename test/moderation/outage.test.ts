import { ok, refusal, until, useServer } from '../support/index.js';
import { LOCAL_SERVICES, useServices } from '../support/model.js';

const server = useServer(LOCAL_SERVICES);
const services = useServices();

test('a message that moderation could not check is no refusal, and a blocked one is', async () => {
  const [workspace, service] = [await server.workspace(), await services.moderator()];
  await ok(server.admin('PATCH', `/workspaces/${workspace}`, { moderation: { endpoint: service.settings } }));
  const agent = await server.agent({ whoCanWrite: 'anyone' }, workspace);
  service.fault = (response) => response.destroy();
  expect(refusal(await agent.trySend(undefined))).toEqual([503, -32000, 'MODERATION_UNAVAILABLE']);
  service.fault = undefined;
  await agent.trySend(undefined, 'a menace');

  const listed = async () => (await ok(server.admin('GET', `/agents/${agent.handle}/refusals`))).items;
  await until(async () => (await listed()).length > 0);
  expect((await listed()).map(({ reason }) => reason)).toEqual(['INPUT_BLOCKED']);
});
