import { PASSWORD } from '../accounts/browser.js';
import { expect, expectAccessible, test } from './fixtures.js';

/** Calls the API from the page, with its session. */
const statusOf = (page, method, path, body?) =>
  page.evaluate(
    async ([url, init]) => (await fetch(url, init)).status,
    [`/api/v1${path}`, { method, headers: { 'x-restante-console': '1' }, body: JSON.stringify(body) }],
  );

test('an invited member writes to an agent, and can neither see its inbox nor change a setting', async ({
  page,
  team,
}) => {
  const agent = await team.agent();
  await agent.send(team.owner, 'for the owner alone');
  await team.open('/people');
  await page.getByRole('button', { name: 'Invite' }).click();
  await page.getByRole('dialog').getByLabel('Email').fill('new@example.com');
  await page.getByRole('button', { name: 'Make the link' }).click();
  const link = await page.getByRole('group', { name: 'Invitation link' }).textContent();

  await page.goto(link);
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Set password' }).click();
  await expect(page.getByRole('navigation', { name: 'Main' }).getByRole('link')).toHaveText([
    'Ask an agent',
    'Directory',
  ]);

  await page.getByRole('link', { name: `Write to @${agent.handle}` }).click();
  await page.getByRole('textbox', { name: 'Message' }).fill('my own question');
  await page.getByRole('button', { name: 'Send', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Your tasks' }).getByRole('link')).toHaveText(['my own question']);

  for (const path of [
    `/agents/${agent.handle}`,
    `/agents/${agent.handle}/access`,
    `/agents/${agent.handle}/connect`,
    '/settings',
  ]) {
    await team.open(path);
    await expect(page.getByText('This page is for operators')).toBeVisible();
  }
  expect(await statusOf(page, 'GET', `/agents/${agent.handle}/tasks`)).toBe(403);
  expect(await statusOf(page, 'GET', `/agents/${agent.handle}/links`)).toBe(403);
  expect(await statusOf(page, 'PATCH', `/agents/${agent.handle}`, { whoCanWrite: 'anyone' })).toBe(403);
});

test('nobody sees another workspace', async ({ page, server, team }) => {
  const [own, foreign] = [await team.agent(), await server.agent({ whoCanWrite: 'anyone' })];
  const task = await foreign.send(undefined, 'their secret');
  for (const path of ['/', '/audit']) {
    await team.open(path);
    await expect(page.getByRole('main')).toContainText(own.handle);
    await expect(page.locator('body')).not.toContainText(foreign.handle);
  }
  await team.open(`/agents/${foreign.handle}?task=${task.id}`);
  await expect(page.getByRole('alert')).toContainText('No such agent');
  await team.open(`/agents/${own.handle}?task=${task.id}`);
  await expect(page.getByRole('alert')).toContainText('No such task');
  expect(await statusOf(page, 'GET', '/workspaces/main/audit')).toBe(404);
});

test("a guest's token is shown once, and stops working when it is revoked", async ({ page, server, team }) => {
  const handle = `partner-of-${team.slug}`;
  await team.open('/people');
  await page.getByLabel('Guest’s handle').fill(handle);
  await page.getByRole('button', { name: 'Add guest' }).click();
  await page.getByRole('button', { name: `Tokens of @${handle}` }).click();
  await page.getByLabel('Token name').fill('staging');
  await page.getByRole('button', { name: 'Make token' }).click();
  const token = await page.getByRole('group', { name: 'New token' }).textContent();
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(page.locator('body')).not.toContainText(token);
  expect((await server.as(token, 'GET', '/me')).body.handle).toBe(handle);

  await page.getByRole('button', { name: 'Revoke staging' }).click();
  await page.getByRole('button', { name: 'Revoke', exact: true }).click();
  await expect(page.getByText('No tokens', { exact: true })).toBeVisible();
  expect((await server.as(token, 'GET', '/me')).status).toBe(401);
});

test('a member who is removed is signed out without a reload', async ({ page, server, team }) => {
  await team.open('/');
  await expect(page.getByRole('heading', { name: 'Overview' })).toBeVisible();
  await server.admin('DELETE', `/members/${team.owner.id}`);
  await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
});

test('a new member appears unasked, and their role changes only once that is confirmed', async ({
  page,
  server,
  team,
}) => {
  await team.open('/people');
  await expect(page.getByRole('row', { name: team.owner.email })).toBeVisible();
  const member = await server.member('member', team.slug);
  const role = async () => (await server.as(member.token, 'GET', '/me')).body.role;
  await page.getByLabel(`Role of ${member.email}`).selectOption('Operator');
  await expectAccessible(page);
  expect(await role()).toBe('member');
  await page.getByRole('button', { name: 'Change role' }).click();
  await expect.poll(role).toBe('operator');
});

test('removing an operator says what ends, and lists the rest for revoking', async ({ page, server, team }) => {
  const [operator, agent, guest] = [
    await server.member('operator', team.slug),
    await team.agent(),
    await server.guest(team.slug),
  ];
  const make = async (holder, name) => (await server.as(operator.token, 'POST', `${holder}/tokens`, { name })).body;
  await make(`/agents/${agent.handle}`, 'laptop');
  const { token } = await make(`/guests/${guest.handle}`, 'for the partner');
  await team.open('/people');
  await page.getByRole('button', { name: `Remove ${operator.email}` }).click();
  await expect(page.getByRole('dialog')).toContainText(`The tokens that they made for @${agent.handle} end`);
  await expect(page.getByRole('dialog')).toContainText('This ends 1 personal token and 1 agent token.');
  await page.getByRole('button', { name: 'Remove', exact: true }).click();

  const left = page.getByRole('group', { name: 'Left behind' });
  await expect(left.getByRole('row')).toHaveText([/Name/, new RegExp(`for the partner.*by ${operator.email}`)]);
  await expectAccessible(page);
  await left.getByRole('button', { name: 'Revoke for the partner' }).click();
  await page.getByRole('button', { name: 'Revoke', exact: true }).click();
  await expect(left).toBeHidden();
  expect((await server.as(token, 'GET', '/me')).status).toBe(401);
});

test('a token is made to expire, and a new password ends it unless it is kept', async ({ page, team }) => {
  await team.open('/account');
  await page.getByLabel('Token name').fill('laptop');
  await page.getByLabel('Expiry').selectOption('Expires in 30 days');
  await page.getByRole('button', { name: 'Make token' }).click();
  await page.getByRole('button', { name: 'Done' }).click();
  const row = page.getByRole('row', { name: /laptop/ });
  await expect(row).toContainText(/in (29|30) d/);

  const changePassword = async () => {
    await page.getByLabel('Current password').fill(PASSWORD);
    await page.getByLabel('New password').fill(PASSWORD);
    await page.getByRole('button', { name: 'Change password' }).click();
    await expect(page.getByLabel('Current password')).toHaveValue('');
    await page.reload();
  };
  await page.getByLabel('Keep my tokens').check();
  await changePassword();
  await expect(row).toBeVisible();
  await changePassword();
  await expect(page.getByText('No tokens', { exact: true })).toBeVisible();
});

test('a key is given an expiry, and rotated with a grace', async ({ page, server, team }) => {
  const { id, key } = (await server.admin('POST', `/workspaces/${team.slug}/api-keys`, { name: 'shop' })).body;
  await team.open(`/keys/${id}`);
  await page.getByLabel('Expires').fill('2040-01-31');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect
    .poll(async () => (await server.admin('GET', `/api-keys/${id}`)).body.expiresAt)
    .toBe('2040-01-31T00:00:00.000Z');

  await page.getByRole('button', { name: 'Rotate key' }).click();
  await page.getByLabel('The old secret stops working').selectOption('In a day');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Rotate', exact: true }).click();
  await expect(page.getByRole('group', { name: 'Your API key' })).toHaveText(new RegExp(`^(?!${key})rst_`));
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(page.getByRole('main')).toContainText(/Its old secret stops working in (23 h|1 d)/);
});
