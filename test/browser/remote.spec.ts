import { startSdkAgent } from '../cli/support/sdk-agent.js';
import { uniqueName } from '../support/server.js';
import { expect, expectAccessible, PHONE, test } from './fixtures.js';

let far;
test.beforeEach(async () => {
  const guard = ({ headers }, response) => headers['x-api-key'] !== 'made-up' && response.status(401).end();
  far = await startSdkAgent(({ say }) => say('Hello from afar.'), { guard });
});
test.afterEach(() => far.stop());

test('makes a remote agent, shows why it fails, and mends it', async ({ page, team }) => {
  await team.agent();
  await team.open('/');
  await page.getByRole('button', { name: 'New agent' }).click();
  await page.getByLabel('Handle').fill(uniqueName('acme'));
  await page.getByLabel('It is on another server').check();
  await expect(page.getByRole('dialog')).toContainText('/issuers/');
  await page.getByLabel('Its address there').fill('partner.example');
  await page.getByRole('button', { name: 'Create agent' }).click();
  await expect(page.getByText('This must be an http or https URL')).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel('Its address there').fill(far.url);
  await page.getByRole('button', { name: 'Create agent' }).click();

  await expect(page.getByText('answered HTTP 401')).toBeVisible();
  await page.getByLabel('Sign in there with').selectOption('token');
  await page.getByLabel('Token or key').fill('made-up');
  await page.getByLabel('Header').fill('X-API-Key');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('One is stored.')).toBeVisible();
  await expect(page.getByLabel('Token or key')).toHaveValue('');
  await expect(page.getByText('This agent is failing')).toBeHidden();
  await expectAccessible(page);
  await page.setViewportSize(PHONE);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Stop relaying' }).click();
  await page.getByRole('button', { name: 'Stop', exact: true }).click();
  await expect(page.getByLabel('Its address there')).toHaveValue('');
});
