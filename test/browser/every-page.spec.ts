import { ok } from '../support/http.js';
import { expect, expectAccessible, PHONE, test } from './fixtures.js';

const WIDE = { width: 1440, height: 900 };
/** What the frame around a page reads. */
const SHELL_CALLS = /\/api\/v1\/(account|team|workspaces\/[\w-]+)(\?|$)/;

/** Read from the menus, so that a new page is covered without being named here. */
async function allPaths(page, team, agent) {
  await team.open(`/agents/${agent.handle}`);
  await expect(page.getByRole('navigation', { name: 'Agent' })).toBeVisible();
  const links = await page
    .getByRole('navigation')
    .getByRole('link')
    .evaluateAll((all) => all.map((link) => link.pathname));
  const paths = links
    .map((path) => path.slice('/console'.length) || '/')
    .filter((path) => path !== `/agents/${agent.handle}`);
  return [...paths, '/account', `/team/${agent.handle}`];
}

/** An agent with a task in every state, a refusal and an item out of attempts, and another with a held answer. */
async function busyAgent(server, team) {
  const agent = await team.agent({ whoCanWrite: 'anyone', maxAttempts: 1 });
  await agent.send(team.owner);
  await ok(agent.act('release', await agent.next()));
  for (const state of ['completed', 'rejected', 'input-required']) {
    await agent.send(undefined);
    await agent.reply(await agent.next(), 'An answer', { state });
  }
  const task = await agent.send(undefined, 'Please look at this');
  await ok(agent.act('progress', await agent.next(), { text: 'Looking' }));
  await agent.set({ whoCanWrite: 'listed', allowedHandles: [(await server.guest(team.slug)).handle] });
  await agent.trySend(await server.guest(team.slug));
  await team.agent({ paused: true });
  const careful = await team.agent({ approveAnswers: 'all' });
  const held = await careful.send(team.owner, 'May I have a refund?');
  await careful.reply(await careful.next(), 'Yes, all of it.');
  return { agent, task, heldPath: `/attention?of=${careful.handle}&task=${held.id}` };
}

for (const [colorScheme, viewport] of [
  ['light', WIDE],
  ['dark', WIDE],
  ['light', PHONE],
]) {
  test(`axe finds nothing serious, in ${colorScheme} at ${viewport.width} pixels`, async ({ page, server, team }) => {
    test.slow();
    const { agent, task, heldPath } = await busyAgent(server, team);
    const paths = [
      ...(await allPaths(page, team, agent)),
      `/agents/${agent.handle}?task=${task.id}`,
      heldPath,
      '/nowhere',
    ];
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    for (const path of paths) {
      await team.open(path);
      await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
      if (path === '/') await expect(page.getByRole('figure', { name: 'Messages' })).toBeVisible();
      await expectAccessible(page);
    }
  });
}

test('a page says that it is loading, then why it failed, and tries again', async ({ page, team }) => {
  const agent = await team.agent();
  const withOwnData = [
    '/',
    '/attention',
    '/deliveries',
    '/people',
    '/audit',
    '/account',
    `/team/${agent.handle}`,
    `/agents/${agent.handle}`,
  ];
  for (const path of withOwnData) {
    let fail;
    const failing = new Promise((resolve) => (fail = resolve));
    const isOwn = ({ href }) => href.includes('/api/') && !SHELL_CALLS.test(href);
    await page.route(isOwn, (route) => failing.then(() => route.fulfill({ status: 502, body: 'Bad Gateway' })));
    await team.open(path);
    await expect(page.getByRole('main').getByRole('status', { name: 'Loading' }).first()).toBeVisible();
    fail();
    const alert = page.getByRole('alert').filter({ hasText: 'The server answered 502' });
    await expect(alert.first()).toBeVisible();
    await page.unrouteAll({ behavior: 'wait' });
    // A live page may also recover by itself first.
    await expect(async () => {
      await alert
        .getByRole('button', { name: 'Try again' })
        .evaluateAll((all) => all.forEach((button) => button.click()));
      expect(await alert.count()).toBe(0);
    }).toPass();
  }
});

test('an empty page says what to do next', async ({ page, team }) => {
  const says = async (path, text) => {
    await team.open(path);
    await expect(page.getByRole('main')).toContainText(text);
  };
  await says('/', 'Create the first agent');
  await says('/team', 'Create the first on the overview');
  await says('/attention', 'switch that on in its Settings');
  await says('/deliveries', 'Give an agent a webhook');
  await says('/people', 'Add one for a partner');
  const { handle } = await team.agent();
  await says('/', 'send it a test message');
  await says(`/agents/${handle}`, 'Send a test message');
  await says(`/agents/${handle}/problems`, 'add it to the list');
});

test('the menu opens at phone width, and the count beside it leads to what waits', async ({ page, team }) => {
  await (await team.agent({ approveMessages: 'all' })).send(team.owner);
  await page.setViewportSize(PHONE);
  await team.open('/');
  await page.getByRole('link', { name: 'Needs a person: 1' }).click();
  await expect(page.getByRole('heading', { name: 'Needs a person' })).toBeVisible();
  await page.getByRole('button', { name: 'Menu' }).click();
  await page.getByRole('dialog').getByRole('link', { name: 'Deliveries' }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.getByRole('heading', { name: 'Deliveries' })).toBeVisible();
});
