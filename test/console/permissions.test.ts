import { ok, useSharedServer } from '../support/index.js';

const server = useSharedServer();
const ID = '00000000-0000-4000-8000-000000000000';
let agent, task, callers;

beforeAll(async () => {
  agent = await server.agent({ whoCanWrite: 'anyone' });
  task = await agent.send(undefined);
  const elsewhere = await server.workspace();
  callers = [{}, await server.member(), agent, await server.guest(), await server.member('owner', elsewhere)];
});

test.each([
  ['GET', '/agents/HANDLE/tasks'],
  ['GET', '/agents/HANDLE/tasks/TASK'],
  ['GET', '/agents/HANDLE/tasks/TASK/chain'],
  ['POST', '/agents/HANDLE/tasks/TASK/take-over'],
  ['POST', '/agents/HANDLE/tasks/TASK/hand-back'],
  ['POST', '/agents/HANDLE/tasks/TASK/reply', { text: 'hello' }],
  ['GET', '/agents/HANDLE/dead-items'],
  ['GET', '/agents/HANDLE/refusals'],
  ['GET', '/agents/HANDLE/status'],
  ['POST', '/agents/HANDLE/webhook/test'],
  ['GET', '/workspaces/main/overview'],
  ['GET', '/workspaces/main/activity'],
  ['GET', '/workspaces/main/audit'],
  ['GET', '/workspaces/main/deliveries'],
  ['POST', '/workspaces/main/deliveries/retry', { since: '2026-01-01T00:00:00Z' }],
])("%s %s is for the workspace's operators", async (method, template, body = undefined) => {
  const path = template.replace('HANDLE', agent.handle).replace('TASK', task.id);
  const statuses = [];
  for (const { token } of callers) statuses.push((await server.as(token, method, path, body)).status);
  expect(statuses).toEqual([401, 403, 403, 403, 404]);
  const { status } = await server.as((await server.member('operator')).token, method, path, body);
  expect([200, 204, ...(template.includes('webhook') ? [409] : [])]).toContain(status);
});

test('a task is not reached through another agent', async () => {
  const other = await server.agent();
  for (const id of [task.id, ID, 'nonsense']) {
    expect((await server.admin('GET', `/agents/${other.handle}/tasks/${id}`)).status).toBe(404);
    expect((await server.admin('POST', `/agents/${other.handle}/tasks/${id}/reply`, { text: 'hi' })).status).toBe(404);
  }
});

test("another workspace's owner can neither call an agent nor read its card here", async () => {
  const { token } = callers.at(-1);
  expect((await server.as(token, 'POST', `/agents/${agent.handle}/call`, {})).status).toBe(404);
  expect((await server.as(token, 'GET', `/agents/${agent.handle}/card`)).status).toBe(404);
});

test('the audit log says who changed what, from what to what', async () => {
  const operator = await server.member('operator');
  await ok(server.as(operator.token, 'PATCH', `/agents/${agent.handle}`, { hourlyLimit: 7 }));
  const { items, nextCursor } = await ok(server.admin('GET', '/workspaces/main/audit?limit=1'));
  expect(items).toMatchObject([
    {
      actor: { name: operator.email },
      action: 'agent.update',
      target: agent.handle,
      changes: { hourlyLimit: { from: 100, to: 7 } },
    },
  ]);
  expect((await ok(server.admin('GET', `/workspaces/main/audit?cursor=${nextCursor}`))).items[0].action).toBe(
    'token.create',
  );
});
