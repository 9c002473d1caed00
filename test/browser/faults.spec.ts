import { ok } from '../support/http.js';
import { startReceiver } from '../support/receiver.js';
import { expect, expectAccessible, PHONE, test } from './fixtures.js';

test('a failing agent shows why, and one click offers its mail again', async ({ page, team }) => {
  const agent = await team.agent();
  const task = await agent.send(team.owner, 'Summarise the report');
  const fault = { fault: 'silent', reason: 'NO_OUTPUT', detail: 'sh: <b>sumarise</b>: not found' };
  await ok(agent.act('fail', await agent.next(), fault));

  await team.open('/');
  await expect(page.getByRole('row', { name: agent.handle })).toContainText(/Failing.*No output/);
  await team.open(`/agents/${agent.handle}?task=${task.id}`);
  const alert = page.getByRole('alert').filter({ hasText: 'This agent is failing' });
  await expect(alert).toContainText(fault.detail);
  await page.setViewportSize(PHONE);
  await expectAccessible(page);

  await alert.getByRole('button', { name: 'Try again now' }).click();
  const item = await agent.next();
  expect(item).toMatchObject({ taskId: task.id, attempt: 1 });
  await agent.reply(item);
  await expect(alert).toHaveCount(0);
});

test('a busy agent shows since when', async ({ page, team }) => {
  const agent = await team.agent();
  await agent.send(team.owner);
  await agent.next();
  await team.open('/');
  await expect(page.getByRole('row', { name: agent.handle })).toContainText(/Busy.*Started/);
});

test('a message that was at fault is sent again, and its task leads to the new one', async ({ page, team }) => {
  const agent = await team.agent();
  const task = await agent.send(team.owner, 'Too long');
  await ok(agent.act('fail', await agent.next(), { fault: 'message', detail: 'It does not fit the context.' }));
  await page.setViewportSize({ width: 1600, height: 900 });
  await team.open(`/agents/${agent.handle}?task=${task.id}`);
  await expect(page.getByText('It does not fit the context.')).toBeVisible();
  await page.getByRole('button', { name: 'Send again', exact: true }).click();
  await page.getByRole('link', { name: 'Open the new task' }).click();
  await expect(page).toHaveURL(new RegExp(`task=${(await agent.next()).taskId}`));
});

test('a webhook that answered 410 says so on its page', async ({ page, team }) => {
  const receiver = await startReceiver((_request, response) => response.writeHead(410).end());
  const agent = await team.agent({ webhookUrl: receiver.url });
  await agent.send(team.owner);
  await receiver.request(1);
  await team.open(`/agents/${agent.handle}/connect`);
  await expect(page.getByRole('alert').filter({ hasText: 'switched off' })).toContainText(receiver.url);
  receiver.close();
});

test("a proxy's refusals are explained: of an upload, and of the console's own files", async ({ page, team }) => {
  const agent = await team.agent({ acceptedFileTypes: ['*/*'] });
  const advice = page.getByText('RESTANTE_PUBLIC_URL must end with');
  await page.route('**/files?*', (route) => route.fulfill({ status: 413, contentType: 'text/html', body: '<h1>413' }));
  await team.open(`/team/${agent.handle}`);
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('a') });
  await expect(page.getByText('a.txt: This is too large for the proxy')).toBeVisible();
  await expect(advice).toBeHidden();

  await page.route('**/console/assets/*', (route) => route.fulfill({ status: 404 }));
  await page.reload();
  await expect(advice).toBeVisible();
});
