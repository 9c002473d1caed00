import { apiError, sendJson } from '../support/model.js';
import { startReceiver } from '../support/receiver.js';
import { expect, expectAccessible, PHONE, test } from './fixtures.js';

let model;
test.beforeEach(async () => {
  model = await startReceiver((_request, response) =>
    sendJson(response, 402, apiError('No credit left.'), { 'retry-after': '3600' }),
  );
});
test.afterEach(() => model.close());

test("sets a model's output cap, and follows a failed call to its task", async ({ page, team }) => {
  const agent = await team.agent({ whoCanWrite: 'anyone', hosted: { baseUrl: model.url, model: 'm' } });
  await team.open(`/agents/${agent.handle}/model`);
  await page.getByLabel('Output cap').fill('500');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();

  const task = await agent.send(undefined, 'Are you open?');
  const failures = page.getByRole('region', { name: 'The latest failed calls' });
  await expect(failures).toContainText('The model answered HTTP 402: No credit left.');
  expect(JSON.parse(model.requests[0].text).max_tokens).toBe(500);
  await page.reload();
  await expect(page.getByText('Calls that gave no answer: 1')).toBeVisible();
  await expect(failures).toBeVisible();
  await expectAccessible(page);
  await page.setViewportSize(PHONE);
  await expectAccessible(page);

  await failures.getByRole('link', { name: 'Its task' }).click();
  await expect(page).toHaveURL(new RegExp(`task=${task.id}`));
});
