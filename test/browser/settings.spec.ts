import { text } from 'node:stream/consumers';
import { expect, test } from './fixtures.js';

test('saves how callers get their answer, and only what was edited', async ({ page, server, team }) => {
  const agent = await team.agent();
  await team.open(`/agents/${agent.handle}/settings`);
  const section = page.getByRole('region', { name: 'How callers get their answer' });
  const wait = section.getByLabel('Wait for the answer');

  await wait.fill('121');
  await section.getByRole('button', { name: 'Save' }).click();
  await expect(section).toContainText('must be a whole number from 0 to 120');

  await wait.fill('20');
  await section.getByRole('switch', { name: 'Streaming' }).uncheck();
  await agent.set({ pushNotifications: false });
  await section.getByRole('button', { name: 'Save' }).click();
  await expect(section.getByRole('switch', { name: 'Push notifications' })).not.toBeChecked();
  await expect
    .poll(async () => (await server.admin('GET', `/agents/${agent.handle}`)).body)
    .toMatchObject({ answerWaitSeconds: 20, streaming: false, pushNotifications: false });
  await expect(section.getByRole('button', { name: 'Save' })).toBeDisabled();
});

test('an empty wait stays apart from a wait of 0', async ({ page, server, team }) => {
  const agent = await team.agent();
  await team.open(`/agents/${agent.handle}/settings`);
  const section = page.getByRole('region', { name: 'How callers get their answer' });
  const [wait, save] = [section.getByLabel('Wait for the answer'), section.getByRole('button', { name: 'Save' })];
  const expectSaved = async (fields) => {
    await save.click();
    await expect.poll(async () => (await server.admin('GET', `/agents/${agent.handle}`)).body).toMatchObject(fields);
    await page.reload();
    await expect(wait).toHaveValue(String(fields.answerWaitSeconds ?? ''));
  };

  await section.getByRole('switch', { name: 'Streaming' }).uncheck();
  await expectSaved({ answerWaitSeconds: null, streaming: false });
  await wait.fill('0');
  await expectSaved({ answerWaitSeconds: 0 });
  await wait.clear();
  await expectSaved({ answerWaitSeconds: null });
});

test('a bad origin is explained, and a good one lets its pages call', async ({ page, team }) => {
  const agent = await team.agent({ whoCanWrite: 'anyone' });
  const origin = 'https://app.example.com';
  const statusFromPage = async () => (await fetch(`${agent.url}/`, { headers: { origin } })).status;
  await team.open(`/agents/${agent.handle}/access`);
  const section = page.getByRole('region', { name: 'Calls from web pages' });
  const saveOrigin = async (text) => {
    await section.getByPlaceholder('Type an origin').fill(text);
    await page.keyboard.press('Enter');
    await section.getByRole('button', { name: 'Save' }).click();
  };

  await saveOrigin(`${origin}/chat`);
  await expect(section).toContainText('with no path or wildcard');
  expect(await statusFromPage()).toBe(403);

  await section.getByPlaceholder('Type an origin').press('Backspace');
  await saveOrigin('https://App.example.com/');
  await expect(section.getByText(origin, { exact: true })).toBeVisible();
  expect(await statusFromPage()).toBe(200);
});

test('shows what an agent passes on as outside, and makes it a trusted relay', async ({ page, team }) => {
  const [triage, billing] = [await team.agent({ whoCanWrite: 'anyone' }), await team.agent()];
  const passOn = async () => billing.send(triage, 'Refund me', { referenceTaskIds: [(await triage.send()).id] });
  await team.open(`/agents/${billing.handle}/inbox?task=${(await passOn()).id}`);
  await expect(page.getByRole('log')).toContainText('passing on outside text');

  await team.open(`/agents/${triage.handle}/access`);
  const section = page.getByRole('region', { name: 'Passing outside text on' });
  await section.getByRole('switch', { name: 'Trusted relay' }).check();
  await section.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await expect.poll(async () => (await passOn(), (await billing.look()).at(-1).trust)).toBe('team');
});

test("a skill's repeated ID is refused at its own field", async ({ page, team }) => {
  const agent = await team.agent();
  await team.open(`/agents/${agent.handle}/card`);
  await page.getByRole('button', { name: 'Add a skill' }).click();
  const skill = page.getByRole('group', { name: 'Skill 2' });
  await skill.getByLabel('Name').fill('Second');
  await skill.getByLabel('What it does').fill('Something else');
  await skill.getByLabel(/^ID/).fill(agent.handle);
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(skill.getByLabel(/^ID/)).toHaveAccessibleDescription('This is the ID of an earlier skill too.');

  await skill.getByLabel(/^ID/).fill('second');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('"id": "second"')).toBeVisible();
});

test("downloads the workspace's settings as a file", async ({ page, team }) => {
  const agent = await team.agent({ hourlyLimit: 7 });
  await team.open('/settings');
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download YAML' }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe(`${team.slug}.yaml`);
  expect(await text(await download.createReadStream())).toContain(`  ${agent.handle}:\n    hourlyLimit: 7\n`);
});
