import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { PASSWORD, secretOf } from '../accounts/browser.js';
import { startServer } from '../support/server.js';

export { expect };
export const PHONE = { width: 375, height: 740 };

/** Gives the page's browser the session of a member. */
export async function join(page, server, member) {
  const response = await page.request.post(`${server.url}/api/v1/password-link/use`, {
    headers: { 'x-restante-console': '1' },
    data: { secret: secretOf(await server.passwordLink(member)), password: PASSWORD },
  });
  expect(response.status()).toBe(201);
}

export async function expectNoSidewaysScroll(page) {
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);
  expect.soft(overflow, `${page.url()} is wider than the window`).toBeLessThanOrEqual(0);
}

export async function expectAccessible(page) {
  await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 150)} ${node.failureSummary}`));
  expect.soft(serious, page.url()).toEqual([]);
  await expectNoSidewaysScroll(page);
}

/**
 * `server` is shared by all tests, and `team` is a new workspace whose owner is signed in. A test fails if its page
 * throws or breaks the content security policy.
 */
export const test = base.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await startServer({ env: { RESTANTE_OUTBOUND_ALLOW: '127.0.0.1/32' } });
      await use(server);
      await server.close();
      expect(server.output).not.toContain('"level":"error"');
    },
    { scope: 'worker', timeout: 180_000 },
  ],

  async page({ page }, use) {
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && problems.push(line.text()));
    await use(page);
    expect(problems).toEqual([]);
  },

  async team({ server, page }, use) {
    const slug = await server.workspace();
    const owner = await server.member('owner', slug);
    await join(page, server, owner);
    await use({
      slug,
      owner,
      agent: (fields?) => server.agent(fields, slug),
      open: (path) => page.goto(`${server.url}/console/w/${slug}${path}`),
    });
  },
});
