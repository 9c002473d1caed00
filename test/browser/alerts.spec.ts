import { Webhook } from 'standardwebhooks';
import { joined } from '../accounts/browser.js';
import { startMailServer } from '../alerts/mail-server.js';
import { startReceiver } from '../support/receiver.js';
import { startServer } from '../support/server.js';
import { expect, expectAccessible, join, PHONE, test } from './fixtures.js';

test('an operator adds a channel, sees why it fails, and follows its alert to the console', async ({ page, team }) => {
  const receiver = await startReceiver((_request, response) => response.writeHead(500).end());
  await team.open('/alerts');
  await expect(page.getByText('Nobody is told')).toBeVisible();
  await page.getByRole('button', { name: 'Add a channel' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('radio', { name: 'Email' })).toBeDisabled();
  await expect(dialog).toContainText('RESTANTE_SMTP_URL');
  await dialog.getByRole('radio', { name: 'Webhook' }).check();
  await dialog.getByLabel('Your URL').fill('no address');
  await dialog.getByRole('button', { name: 'Add channel' }).click();
  await expect(dialog.getByLabel('Your URL')).toHaveAccessibleDescription(/http or https URL/);
  await dialog.getByLabel('Your URL').fill(receiver.url);
  await dialog.getByRole('button', { name: 'Add channel' }).click();
  const [secret] = /whsec_\S+/.exec(await page.getByText(/whsec_/).textContent());
  await page.getByRole('button', { name: 'Done' }).click();

  const row = page.getByRole('row', { name: receiver.url });
  await row.getByRole('button', { name: 'Send a test' }).click();
  await expect(row).toContainText('The receiver answered 500.');
  await page.setViewportSize(PHONE);
  await expectAccessible(page);
  receiver.answer = (_request, response) => response.end();
  await page.getByRole('button', { name: 'Send a test' }).click();
  await expect(page.getByText('Working', { exact: true })).toBeVisible();

  await (await team.agent({ approveMessages: 'all' })).send(team.owner, 'Refund order 7');
  const { text, headers } = await receiver.request(3);
  await page.goto(new Webhook(secret).verify(text, headers).data.items[0].url);
  await expect(page.getByText('Refund order 7').first()).toBeVisible();

  await team.open('/alerts');
  await page.getByRole('button', { name: 'Delete' }).click();
  await dialog.getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('Nobody is told')).toBeVisible();
  receiver.close();
});

test('with mail off, the sign-in page says whom to ask', async ({ page, server }) => {
  for (const path of ['/', '/forgot']) {
    await page.goto(`${server.url}/console${path}`);
    await expect(page.getByRole('main')).toContainText('administrator makes a new link');
  }
});

test('with mail on, an invitation and a forgotten password arrive by mail', async ({ page }) => {
  test.slow();
  const smtp = await startMailServer();
  const server = await startServer({ env: smtp.env });
  try {
    await join(page, server, await server.member('owner'));
    await page.goto(`${server.url}/console/people`);
    await page.getByRole('button', { name: 'Invite', exact: true }).click();
    await page.getByRole('dialog').getByLabel('Email').fill('new@example.com');
    await page.getByRole('button', { name: 'Send the invitation' }).click();
    await expect(page.getByText('It is being mailed to new@example.com')).toBeVisible();
    await expect(page.getByText((await smtp.mail('new@example.com')).links[0])).toBeVisible();

    const { email } = await joined(server);
    await page.context().clearCookies();
    await page.setViewportSize(PHONE);
    await page.goto(`${server.url}/console`);
    await page.getByLabel('Email').fill(email);
    await page.getByRole('link', { name: 'Forgot your password?' }).click();
    await page.getByRole('button', { name: 'Send the link' }).click();
    await expect(page.getByRole('alert')).toContainText(`If ${email} has a password here`);
    await expectAccessible(page);

    const reset = () => smtp.to(email).find(({ headers }) => headers.subject.startsWith('Reset'));
    await expect.poll(reset).toBeDefined();
    await page.goto(reset().links[0]);
    await page.getByLabel('Password', { exact: true }).fill('a new long password');
    await page.getByRole('button', { name: 'Set password' }).click();
    await expect(page.getByRole('heading', { name: 'Ask an agent' })).toBeVisible();
  } finally {
    await server.close();
    await smtp.stop();
  }
});
