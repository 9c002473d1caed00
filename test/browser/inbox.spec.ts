import { refusal } from '../support/agent.js';
import { ok } from '../support/http.js';
import { expect, expectNoSidewaysScroll, PHONE, test } from './fixtures.js';

const button = (within, name) => within.getByRole('button', { name, exact: true });
const region = (page, name) => page.getByRole('region', { name, exact: true });
const tab = (page, name) => page.getByRole('navigation', { name: 'Agent' }).getByRole('link', { name });

async function save(section) {
  await button(section, 'Save').click();
  await expect(button(section, 'Save')).toBeDisabled();
  await expect(button(section, 'Save')).not.toHaveAttribute('data-loading');
}

test("opened to anyone, a message appears live, and a person's answer reaches the caller", async ({ page, team }) => {
  const agent = await team.agent();
  expect(refusal(await agent.trySend(undefined))[0]).toBe(403);
  await team.open(`/agents/${agent.handle}/access`);
  await page.getByRole('radio', { name: 'Anyone' }).check();
  await save(region(page, 'Who can write'));

  await tab(page, 'Team inbox').click();
  await expect(page.getByText('No messages yet')).toBeVisible();
  const task = await agent.send(undefined, 'Where is my parcel?');
  const row = region(page, 'Tasks').getByRole('link', { name: 'Where is my parcel?' });
  await expect(row).toContainText('Outside');

  await row.press('Enter');
  await expect(region(page, 'Task')).toBeFocused();
  await page.getByLabel('Your reply').fill('Which order?');
  await button(page, 'Ask back').click();
  await agent.taskIn(undefined, task, 'INPUT_REQUIRED');
  await agent.send(undefined, 'A-17', { taskId: task.id });
  await expect(page.getByRole('log')).toContainText('A-17');

  await page.getByLabel('Your reply').fill('At the post office.');
  await page.keyboard.press('ControlOrMeta+Enter');
  const { status } = await agent.taskIn(undefined, task, 'COMPLETED');
  expect(status.message.parts).toEqual([{ text: 'At the post office.' }]);
  await expect(row).toContainText('Completed');
});

test('the hourly limit refuses, and the page shows its use and the refusal', async ({ page, team }) => {
  const agent = await team.agent({ whoCanWrite: 'anyone' });
  await team.open(`/agents/${agent.handle}/access`);
  await page.getByLabel('From outside').fill('1');
  await save(region(page, 'Hourly limits'));

  await agent.send(undefined);
  expect(refusal(await agent.trySend(undefined))).toEqual([429, -32000, 'HOURLY_LIMIT']);
  await expect(region(page, 'Hourly limits')).toContainText('1 of 1');
  await tab(page, 'Refusals').click();
  await expect(page.getByRole('row', { name: 'Anonymous Over the outside limit 1' })).toBeVisible();
});

for (const what of ['agent', 'workspace']) {
  test(`the ${what}'s kill switch asks first, refuses, shows on every page, and resumes`, async ({ page, team }) => {
    const agent = await team.agent();
    const home = what === 'agent' ? `/agents/${agent.handle}` : '/';
    const banner = page.getByRole('status').filter({ hasText: /paused/i });
    await team.open(home);
    await button(page, `Pause ${what}`).click();
    await agent.send(team.owner);
    await button(page.getByRole('dialog'), 'Pause').click();
    await expect(banner).toBeVisible();
    expect(refusal(await agent.trySend(team.owner))).toEqual([503, -32000, 'AGENT_PAUSED']);

    await page.getByRole('link', { name: 'Audit log' }).click();
    await expect(page.getByRole('row', { name: 'Paused: no → yes' })).toContainText(team.owner.email);
    await banner.getByRole('link').click();
    await button(page, `Resume ${what}`).click();
    await expect(banner).toHaveCount(0);
    await agent.send(team.owner);
  });
}

test('filters live in the URL, and survive a reload and the back button', async ({ page, team }) => {
  const agent = await team.agent({ whoCanWrite: 'anyone' });
  await agent.send(team.owner, 'invoice from the team');
  await agent.send(undefined, 'invoice from a stranger');
  await agent.send(undefined, 'something else');
  const rows = region(page, 'Tasks').getByRole('link');
  await team.open(`/agents/${agent.handle}`);
  await expect(rows).toHaveCount(3);

  await page.getByLabel('Search').fill('INVOICE');
  await expect(rows).toHaveCount(2);
  await page.getByLabel('Trust').selectOption('Outside');
  await expect(page).toHaveURL(/\?q=INVOICE&trust=outside$/);
  await page.reload();
  await expect(rows).toHaveText([/from a stranger/]);
  await page.goBack();
  await page.getByLabel('Sender').fill(team.owner.email);
  await expect(rows).toHaveText([/from the team/]);
  await page.getByLabel('State').selectOption('Failed');
  await button(page, 'Clear the filters').click();
  await expect(rows).toHaveCount(3);
  await expect(page.getByLabel('Search')).toHaveValue('');
});

test('a person takes a task over, hands it back, and sends it again when its attempts run out', async ({
  page,
  team,
}) => {
  const agent = await team.agent({ maxAttempts: 1 });
  const task = await agent.send(team.owner, 'tricky');
  const item = await agent.next();
  await team.open(`/agents/${agent.handle}?task=${task.id}`);
  await button(page, 'Take over').click();
  await expect(button(page, 'Hand back')).toBeVisible();
  expect((await agent.act('progress', item)).body.error.code).toBe('LEASE_LOST');
  await button(page, 'Hand back').click();

  await ok(agent.act('release', await agent.next({ kinds: ['message'] })));
  await button(page, 'Send again').click();
  const again = await agent.next();
  expect([again.text, again.taskId === task.id]).toEqual(['tricky', false]);
});

test('one click lists a refused agent', async ({ page, server, team }) => {
  const [agent, partner] = [await team.agent(), await server.agent()];
  await agent.trySend(partner);
  await team.open(`/agents/${agent.handle}/problems`);
  await page.getByRole('button', { name: 'Add to the list' }).click();
  await expect(page.getByText('Can write now')).toBeVisible();
  await agent.send(partner);
});

test('the test box shows the answer and the raw JSON-RPC', async ({ page, team }) => {
  const agent = await team.agent();
  await team.open(`/agents/${agent.handle}/test`);
  await page.getByRole('textbox', { name: 'Message' }).fill('ping');
  await button(page, 'Send').click();
  await agent.reply(await agent.next(), 'pong');
  await expect(page.getByRole('log')).toContainText('pong');
  await page.getByRole('button', { name: 'GetTask · HTTP 200' }).click();
  await expect(page.getByRole('group', { name: 'the GetTask response' })).toContainText('TASK_STATE_COMPLETED');

  await agent.set({ paused: true });
  await page.getByRole('textbox', { name: 'Your next message' }).fill('again');
  await button(page, 'Send').click();
  await expect(page.getByRole('alert')).toContainText('This agent is paused');
});

const HOSTILE = {
  HTML: '<img src="x" id="planted" onerror="window.planted = 1"><h1 id="planted">big</h1>',
  'a script': '</script><script id="planted">window.planted = 1</script>',
  'a javascript: link': '[click](javascript:window.planted=1) <a href="javascript:window.planted=1">click</a>',
  'right-to-left text': 'שלום עולם مرحبا \u202Eoverride \u2067never closed',
  'one long word': 'W'.repeat(32_000),
};

for (const [name, text] of Object.entries(HOSTILE)) {
  test(`a message holding ${name} shows as text and breaks no layout`, async ({ page, team }) => {
    const agent = await team.agent({ whoCanWrite: 'anyone' });
    const task = await agent.send(undefined, text, { contextId: text.slice(0, 256) });
    const shown = text.replace('\u202E', '[direction override]');
    for (const viewport of [page.viewportSize(), PHONE]) {
      await page.setViewportSize(viewport);
      await team.open(`/agents/${agent.handle}`);
      const row = region(page, 'Tasks').getByRole('link');
      await expect(row).toContainText(shown.slice(0, 50));
      expect((await row.boundingBox()).height).toBeLessThan(150);
      await row.click();

      const thread = page.getByRole('log');
      await expect(page).toHaveURL(new RegExp(task.id));
      await expect(thread).toContainText(shown);
      expect(await thread.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
      await expect(button(page, 'Answer')).toBeInViewport();
      await expect(page.locator('#planted, a[href^="javascript:"]')).toHaveCount(0);
      expect(await page.evaluate(() => 'planted' in window)).toBe(false);
      await expectNoSidewaysScroll(page);
    }
  });
}
