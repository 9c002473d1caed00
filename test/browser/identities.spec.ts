import { ok } from '../support/http.js';
import { uniqueName } from '../support/server.js';
import { expect, expectAccessible, test } from './fixtures.js';

const button = (page, name) => page.getByRole('button', { name, exact: true });

test('an operator pairs with the URL that a partner sent, and is told of a wrong one', async ({
  page,
  server,
  team,
}) => {
  const { issuer } = await ok(server.admin('GET', `/workspaces/${await server.workspace()}`));
  const [agent, guest] = [await team.agent(), uniqueName('acme')];
  await team.open(`/agents/${agent.handle}/access`);
  await page.getByLabel('Partner’s issuer').fill(issuer.slice(0, -1));
  await page.getByLabel('Partner’s handle').fill(guest);
  await button(page, 'Pair').click();
  await expect(page.getByText('answered 404')).toBeVisible();
  await page.getByLabel('Partner’s issuer').fill(issuer);
  await button(page, 'Pair').click();
  await expect(page.getByRole('group', { name: 'Address for the partner' })).toHaveText(`${agent.address}/`);
  await expect(page.getByRole('radio', { name: 'The team and a list' })).toBeChecked();
  await expectAccessible(page);

  await team.open('/people');
  await expect(page.getByRole('row', { name: guest })).toContainText(issuer);
  await button(page, `Identity of @${guest}`).click();
  await page.getByRole('dialog').getByLabel('Subject').fill('*');
  await button(page, 'Save and test').click();
  await expect(page.getByRole('dialog')).toContainText('is required when the subject is "*"');
  await expectAccessible(page);
  await button(page, 'Remove the identity').click();
  await expect(page.getByRole('row', { name: guest })).toContainText('None');
});

test('the settings show the issuer, and rotate and revoke its keys', async ({ page, server, team }) => {
  const { issuer } = await ok(server.admin('GET', `/workspaces/${team.slug}`));
  await team.open('/settings');
  await expect(page.getByRole('group', { name: 'Issuer' })).toHaveText(issuer);
  await button(page, 'Rotate keys').click();
  await expect(page.getByRole('row', { name: 'Retired' })).toBeVisible();
  await button(page, 'Revoke keys').click();
  await button(page, 'Revoke').click();
  await expect(page.getByRole('row', { name: 'Retired' })).toHaveCount(0);
});

test('the directory finds agents by skill, and an operator puts one into it', async ({ page, server, team }) => {
  const tag = uniqueName('vat');
  const skills = [{ id: 'invoices', name: 'Invoices', description: 'Reads invoices', tags: [tag] }];
  const open = { skills, whoCanWrite: 'anyone' };
  const [own, theirs] = [await team.agent(open), await server.workspace()];
  const shown = await server.agent({ ...open, discoverable: true }, theirs);
  await Promise.all([server.agent(open, theirs), team.agent()]);
  await team.open('/directory');
  await page.getByLabel('Search the directory').fill(tag);
  await expect(page.getByRole('article')).toHaveCount(2);
  await expect(page.getByRole('article', { name: shown.handle })).toContainText('Outside');
  await expect(page.getByRole('link', { name: `Write to @${own.handle}` })).toBeVisible();
  await expectAccessible(page);

  await team.open(`/agents/${own.handle}/access`);
  await page.getByRole('switch', { name: 'Show it in the directory' }).check();
  await page.getByRole('region', { name: 'Who can write' }).getByRole('button', { name: 'Save' }).click();
  await expect.poll(async () => (await ok(server.as(undefined, 'GET', `/directory?q=${tag}`))).items.length).toBe(2);
});
