import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { PASSWORD, setupLinks } from '../accounts/browser.js';
import { startServer } from '../support/server.js';
import { until } from '../support/until.js';
import { expect, expectAccessible, test } from './fixtures.js';

const PREFIX = '/mail';
let server, proxy, base;

// A server of its own, because it must have no owner, behind a proxy that strips a path prefix.
test.beforeAll(async () => {
  proxy = createServer((incoming, response) => {
    if (!incoming.url.startsWith(`${PREFIX}/`)) return response.writeHead(404).end();
    const { method, headers, url } = incoming;
    const forwarded = request(server.url + url.slice(PREFIX.length), { method, headers }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    incoming.pipe(forwarded.on('error', () => response.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  base = `http://127.0.0.1:${proxy.address().port}${PREFIX}`;
  server = await startServer({ env: { RESTANTE_PUBLIC_URL: base } });
});

test.afterAll(async () => {
  proxy.closeAllConnections();
  proxy.close();
  await server.close();
});

test('from the first start to a signed-in owner with an agent, by keyboard', async ({ page }) => {
  const type = async (...fields) => {
    for (const [index, text] of fields.entries()) {
      if (index > 0) await page.keyboard.press('Tab');
      await page.keyboard.type(text);
    }
    await page.keyboard.press('Enter');
  };

  await page.goto(`${base}/`);
  await expect(page.getByText('This server has no owner yet')).toBeVisible();
  await expectAccessible(page);

  await page.goto(`${base}/console/setup#rst_guess`);
  await expect(page.getByLabel('Email')).toBeFocused();
  await type('intruder@example.com', PASSWORD);
  await expect(page.getByRole('alert')).toContainText('This link is not valid');
  await expectAccessible(page);

  await page.goto('about:blank');
  await page.goto(await until(() => setupLinks(server)[0]));
  await expect(page.getByLabel('Email')).toBeFocused();
  await type('owner@example.com', PASSWORD);
  await expect(page).toHaveURL(/\/mail\/console\/w\/main\/$/);

  await page.getByRole('button', { name: 'Create the first agent' }).press('Enter');
  await expect(page.getByLabel('Handle')).toBeFocused();
  await type('Support');
  await expect(page.getByText(`${base}/a/support/`, { exact: true })).toBeVisible();

  await page.getByRole('button', { name: 'owner@example.com' }).press('Enter');
  await page.getByRole('menuitem', { name: 'Sign out' }).press('Enter');
  await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
  await page.reload();
  await expect(page.getByLabel('Email')).toBeFocused();
  await type('owner@example.com', PASSWORD);
  await expect(page.getByRole('heading', { name: 'support', exact: true })).toBeVisible();
});
