import { ok } from '../support/http.js';
import { expect, test } from './fixtures.js';

const saveIn = (place) => place.getByRole('button', { name: 'Save' }).click();

/** Keeps the page's next PATCH from the server. Resolves, once it is sent, with what lets it go on. */
function holdNextSave(page) {
  return new Promise((resolve) => {
    let held = false;
    page.route('**/api/v1/**', (route) => {
      if (held || route.request().method() !== 'PATCH') return route.fallback();
      held = true;
      resolve(() => route.fallback());
    });
  });
}

test('a mistyped handle is named at its field, and does not keep an agent open', async ({ page, team }) => {
  const agent = await team.agent({ whoCanWrite: 'anyone' });
  await team.open(`/agents/${agent.handle}/access`);
  const section = page.getByRole('region', { name: 'Who can write' });
  await section.getByPlaceholder('Type a handle').fill('no_good');
  await page.keyboard.press('Enter');
  await saveIn(section);
  await expect(section).toContainText('"no_good" must be 2 to 40 letters');

  await section.getByRole('radio', { name: 'Only the team' }).check();
  await saveIn(section);
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  expect((await agent.trySend(undefined)).status).toBe(403);

  await page.route('**/api/v1/**', (route) =>
    route.request().method() === 'PATCH' ? route.abort() : route.fallback(),
  );
  await section.getByRole('radio', { name: /^Anyone/ }).check();
  await saveIn(section);
  await expect(section.getByRole('alert').filter({ hasText: 'cannot be reached' })).toBeVisible();
});

test("a save keeps what is typed meanwhile, and somebody else's terms", async ({ page, server, team }) => {
  const path = `/workspaces/${team.slug}`;
  const storedTerms = async () => (await ok(server.admin('GET', path))).moderation.blockedTerms;
  await team.open('/moderation');
  const terms = page.getByLabel('Blocked terms');
  await terms.fill('mine');
  const saving = holdNextSave(page);
  await saveIn(page);
  const release = await saving;
  await terms.fill('mine\nlater');
  await ok(server.admin('PATCH', path, { moderation: { blockedTerms: ['theirs'] } }));
  await release();
  await expect.poll(storedTerms).toEqual(['mine', 'theirs']);
  await saveIn(page);
  await expect(terms).toHaveValue('mine\nlater\ntheirs');

  await team.open('/audit?action=workspace');
  await expect(page.getByRole('row').nth(1)).toContainText(/Changed the workspace.*Blocked terms: added later$/);
});

test("somebody else's name is replaced only on purpose, and a deletion says how much", async ({
  page,
  server,
  team,
}) => {
  const path = `/workspaces/${team.slug}`;
  await (await team.agent()).send(team.owner);
  await team.open('/settings');
  await page.getByLabel('Name').fill('Mine');
  await ok(server.admin('PATCH', path, { name: 'Theirs' }));
  await saveIn(page);
  await expect(page.getByLabel('Name')).toHaveAccessibleDescription(/changed to "Theirs" by somebody else/);
  await saveIn(page);
  await expect.poll(async () => (await ok(server.admin('GET', path))).name).toBe('Mine');
  await expect(page.getByText('This fails 1 open task, and erases 1 agent, 1 member')).toBeVisible();
});

test('a secret outlasts Escape but not its session, and leaves the snippets when revoked', async ({
  page,
  server,
  team,
}) => {
  const agent = await team.agent();
  await team.open(`/agents/${agent.handle}/connect`);
  const secret = page.getByRole('group', { name: 'New token' });
  const makeToken = async () => {
    await page.getByLabel('Token name').fill('laptop');
    await page.getByRole('button', { name: 'Make token' }).click();
    return secret.textContent();
  };
  const token = await makeToken();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('group', { name: 'the restante listen snippet', includeHidden: true })).toContainText(
    token,
  );
  await page.getByRole('button', { name: 'Done' }).click();
  await page.getByRole('button', { name: 'Revoke laptop' }).click();
  await page.getByRole('button', { name: 'Revoke', exact: true }).click();
  await expect(page.locator('body')).not.toContainText(token);

  await makeToken();
  await ok(server.admin('DELETE', `/members/${team.owner.id}`));
  await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
  await expect(page.locator('body')).not.toContainText('rst_');
});
