import { account, invitation, PASSWORD } from '../accounts/browser.js';
import { startServerWithSso } from '../accounts/sso-support.js';
import { startOidcProvider } from '../support/oidc.js';
import { expect, expectAccessible, PHONE, test } from './fixtures.js';

const NEW = 'a password for both';
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const heading = (page, name) => page.getByRole('heading', { name, exact: true });

async function signIn(page, email, password) {
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password', { exact: true }).fill(password);
  await press(page, 'Sign in');
}

async function renewPassword(within) {
  await within.getByLabel('Current password').fill(PASSWORD);
  await within.getByLabel('New password').fill(NEW);
}

test.describe('with single sign-on', () => {
  let provider, server;
  test.beforeAll(async () => {
    provider = await startOidcProvider();
    server = await startServerWithSso(provider);
  });
  test.afterAll(async () => {
    await server.close();
    provider.close();
  });

  async function passProvider(page, subject) {
    await page.getByLabel('Account', { exact: true }).fill(subject);
    await press(page, 'Continue');
  }

  test('a person signs in at the provider, and works in two workspaces at once', async ({ page, context }) => {
    const email = 'both@example.com';
    provider.accounts.both = { email, email_verified: true };
    const [one, two] = [await invitation(server, email, 'owner'), await invitation(server, email, 'operator')];
    await page.goto(`${server.url}/console/people`);
    await press(page, 'Use single sign-on');
    await press(page, 'Deny');
    await expect(page.getByText('The provider did not sign you in')).toBeVisible();
    await page.getByRole('link', { name: 'Go back' }).click();
    await expect(page.getByLabel('Email')).toBeVisible();
    await expectAccessible(page);
    await press(page, 'Use single sign-on');
    await passProvider(page, 'both');
    await expect(page).toHaveURL(`${server.url}/console/w/${one.slug}/people`);

    await press(page, `Workspace: ${one.slug}`);
    await expectAccessible(page);
    const opening = context.waitForEvent('page');
    await page.getByRole('menuitem', { name: two.slug }).click({ modifiers: ['ControlOrMeta'] });
    const tab = await opening;
    await tab.getByRole('link', { name: 'Members and guests' }).click();
    await expect(tab).toHaveURL(`${server.url}/console/w/${two.slug}/people`);

    const tabs = [
      [page, one],
      [tab, two],
    ];
    for (const [each, { slug }] of tabs) await each.getByLabel('Guest’s handle').fill(`guest-of-${slug}`);
    for (const [each] of tabs) await press(each, 'Add guest');
    for (const [each, { slug }] of tabs) {
      await expect(each.getByRole('button', { name: `Tokens of @guest-of-${slug}` })).toBeVisible();
      const { items } = (await server.admin('GET', `/workspaces/${slug}/guests`)).body;
      expect(items.map(({ handle }) => handle)).toEqual([`guest-of-${slug}`]);
      await expect(each.getByRole('button', { name: 'Invite' })).toHaveCount(slug === one.slug ? 1 : 0);
    }

    await server.admin('DELETE', `/members/${two.id}`);
    await expect(heading(tab, `You are not in ${two.slug}`)).toBeVisible();
    await expectAccessible(tab);
    await page.reload();
    await expect(heading(page, 'Members and guests')).toBeVisible();
  });

  test('an invitation is accepted through the provider, whether or not that knows its address', async ({ page }) => {
    provider.accounts.invited = { email: 'invited@example.com', email_verified: true };
    const [claimed, other] = [
      await invitation(server, 'invited@example.com'),
      await invitation(server, 'other@example.com'),
    ];
    await page.goto(other.inviteUrl);
    await press(page, 'Use single sign-on');
    await passProvider(page, 'invited');
    await press(page, 'Add to my account');
    await expect(page).toHaveURL(`${server.url}/console/w/${other.slug}/team`);
    await press(page, `Workspace: ${other.slug}`);
    await page.getByRole('menuitem', { name: claimed.slug }).click();
    await expect(page).toHaveURL(`${server.url}/console/w/${claimed.slug}/team`);

    await page.goto(`${server.url}/console/w/${claimed.slug}/account`);
    await press(page, `Leave ${claimed.slug}`);
    await press(page, 'Leave');
    await expect(page).toHaveURL(`${server.url}/console/w/${other.slug}/team`);
  });

  test('a password gives way to single sign-on', async ({ page }) => {
    const { email, slug } = await account(server);
    provider.accounts.linked = { email, email_verified: true };
    await page.goto(`${server.url}/console/w/${slug}/account`);
    await signIn(page, email, PASSWORD);
    await page.getByLabel('Your password').fill(PASSWORD);
    await press(page, 'Switch to single sign-on');
    await passProvider(page, 'linked');
    await expect(page.getByText(`You sign in as ${email}, by single sign-on.`)).toBeVisible();
    await expect(page.getByLabel('Current password')).toHaveCount(0);
  });
});

test('an invitation outlasts an outage, and is added to an account that signs in for it', async ({ page, server }) => {
  const own = await account(server);
  const { inviteUrl, slug } = await invitation(server, own.email);
  await page.setViewportSize(PHONE);
  await page.route('**/api/**', (route) => route.fulfill({ status: 502, body: 'Bad Gateway' }));
  await page.goto(inviteUrl);
  await expect(heading(page, 'The server is not answering')).toBeVisible();
  await page.unrouteAll({ behavior: 'wait' });
  await press(page, 'Try again');

  await press(page, 'I have an account for another workspace');
  await signIn(page, own.email, PASSWORD);
  await page.getByLabel('Current password').fill(PASSWORD);
  await page.getByLabel('New password').fill(PASSWORD);
  await press(page, 'Add to my account');
  await expect(page.getByText('This must be new')).toBeVisible();
  await expectAccessible(page);
  await renewPassword(page);
  await press(page, 'Add to my account');
  await expect(page).toHaveURL(`${server.url}/console/w/${slug}/team`);
  await page.goto(inviteUrl);
  await expect(heading(page, 'This link does not work')).toBeVisible();
});

test("a second account's sign-in is said in the first tab, which can then join the two", async ({
  page,
  context,
  server,
  team,
}) => {
  const { email } = team.owner;
  const second = await account(server, { email, password: 'the second password' });
  await team.open('/people');
  const tab = await context.newPage();
  await tab.goto(`${server.url}/console/w/${second.slug}`);
  await press(tab, 'Sign in with another account');
  await signIn(tab, email, second.password);
  await expect(heading(tab, 'Ask an agent')).toBeVisible();

  await expect(heading(page, `You are not in ${team.slug}`)).toBeVisible();
  await press(page, 'Join another account');
  await page.getByLabel('Its password').fill(PASSWORD);
  await page.getByLabel('Current password').fill(second.password);
  await page.getByLabel('New password').fill(NEW);
  await expectAccessible(page);
  await press(page, 'Join the accounts');
  await expect(page).toHaveURL(`${server.url}/console/w/${team.slug}/`);
  await expect(tab.getByRole('button', { name: `Workspace: ${second.slug}` })).toBeVisible();
});

test('somebody who is allowed to deletes their only workspace, and makes another', async ({ page, server, team }) => {
  const { items } = (await server.admin('GET', '/accounts?limit=200')).body;
  const { id } = items.find(({ email }) => email === team.owner.email);
  await server.admin('PATCH', `/accounts/${id}`, { mayCreateWorkspaces: true });
  await team.open('/settings');
  await page.getByLabel(`Type "${team.slug}" to confirm`).fill(team.slug);
  await press(page, 'Delete workspace');
  await expect(heading(page, 'You are in no workspace')).toBeVisible();

  await press(page, 'New workspace');
  await page.getByLabel('Short name').fill('main');
  await renewPassword(page);
  await press(page, 'Make the workspace');
  await expect(page.getByText('This is in use already.')).toBeVisible();
  await page.getByLabel('Short name').fill(`new-${team.slug}`);
  await press(page, 'Make the workspace');
  await expect(page).toHaveURL(`${server.url}/console/w/new-${team.slug}/`);
  await expect(heading(page, 'Overview')).toBeVisible();
});

test("a reset link that is opened beside another account's session only sets a password", async ({
  page,
  server,
  team,
}) => {
  const lost = await account(server);
  await team.open('/');
  await page.goto(await server.passwordLink(lost));
  await page.getByLabel('Password', { exact: true }).fill(NEW);
  await press(page, 'Set password');
  await expect(page).toHaveURL(`${server.url}/console/w/${lost.slug}/team`);
  await team.open('/');
  await expect(heading(page, `You are not in ${team.slug}`)).toBeVisible();
});

test('a member with only a token is not shown as invited, nor is the command line', async ({ page, server, team }) => {
  const [withToken, invited] = [await server.member('member', team.slug), await server.invited('member', team.slug)];
  const cli = (await server.admin('POST', `/workspaces/${team.slug}/members`, { email: 'cli@localhost' })).body;
  await server.admin('POST', `/members/${cli.id}/tokens`, {});
  await team.open('/people');
  for (const [{ email }, status] of [
    [withToken, 'Tokens only'],
    [cli, 'Command line'],
    [invited, 'Invited'],
  ]) {
    await expect(page.getByRole('row', { name: email })).toContainText(status);
  }
  await expect(page.getByRole('button', { name: 'New link' })).toHaveCount(1);
});
