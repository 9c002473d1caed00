import { overRest } from '../invoke/support.js';
import { completion, sendJson } from '../support/model.js';
import { startReceiver } from '../support/receiver.js';
import { expect, expectAccessible, test } from './fixtures.js';

const MARKUP = '<img src=x onerror="throw 1">';

let model;
test.beforeEach(async () => {
  model = await startReceiver((_request, response) => sendJson(response, 200, completion(`Paid. ${MARKUP}`)));
});
test.afterEach(() => model.close());

async function expectUsableEverywhere(page) {
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 375, height: 800 });
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: 'light' });
  await page.setViewportSize({ width: 1440, height: 900 });
}

test('makes a key, follows its use, erases its memory and revokes it', async ({ page, server, team }) => {
  const agent = await team.agent({ invocable: true, hosted: { baseUrl: model.url, model: 'm' } });
  await team.open('/keys');
  await page.getByRole('button', { name: 'New key' }).click();
  const form = page.getByRole('dialog', { name: 'New API key' });
  await form.getByLabel('Name').fill('Shop');
  await form.getByLabel('Agents').first().click();
  await page.getByRole('option', { name: `@${agent.handle}` }).click();
  await form.getByText('New API key').click();
  await form.getByLabel('Daily budget').fill('4');
  await form.getByLabel('The agent remembers').first().click();
  await page.getByRole('option', { name: 'All calls of this key' }).click();
  await form.getByRole('button', { name: 'Make key' }).click();
  const key = { key: await page.getByRole('group', { name: 'Your API key' }).innerText() };
  await page.getByRole('button', { name: 'Done' }).click();

  expect((await overRest(server, key, agent, 'Is invoice 1042 paid?')).status).toBe(200);
  await expect(page.getByRole('row', { name: 'Shop' })).toContainText('1 of 4');
  await expect(page.getByRole('figure')).toContainText('Invokes: 1 · Tokens in: 11 · Tokens out: 7');
  await expectUsableEverywhere(page);

  const allow = page.getByRole('switch', { name: 'Allow invokes' });
  await allow.click();
  await expect(page.getByText('Every invoke is refused')).toBeVisible();
  expect((await overRest(server, key, agent)).reason).toBe('INVOKE_DISABLED');
  await allow.click();
  await expect(page.getByText('Invokes are allowed')).toBeVisible();

  await page.getByRole('link', { name: 'Shop' }).click();
  const memory = page.getByRole('region', { name: 'Memory' });
  await expect(memory).toContainText(`Paid. ${MARKUP}`);
  await page.getByLabel('Daily budget').fill('1');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('used 1 of 1 invokes')).toBeVisible();
  await expect(page.getByRole('alert').filter({ hasText: 'cannot invoke now' })).toContainText('budget is spent');
  await expectUsableEverywhere(page);

  await page.getByRole('button', { name: 'Erase memory' }).click();
  await expect(page.getByRole('dialog')).toContainText('This erases 1 remembered call.');
  await page.getByRole('button', { name: 'Erase', exact: true }).click();
  await expect(memory).toContainText('Nothing is remembered');
  await page.getByRole('button', { name: 'Revoke key' }).click();
  await page.getByRole('button', { name: 'Revoke', exact: true }).click();
  await expect(page.getByText('No API keys')).toBeVisible();
  expect((await overRest(server, key, agent)).reason).toBe('INVALID_API_KEY');
});

test('gives an agent a model, and tries it', async ({ page, team }) => {
  const agent = await team.agent();
  await team.open(`/agents/${agent.handle}/model`);
  const settings = page.getByRole('region', { name: 'Hosted model' });
  const save = settings.getByRole('button', { name: 'Save' });
  await settings.getByLabel('Base URL').fill('localhost');
  await settings.getByLabel('Model name').fill('small');
  await save.click();
  await expect(settings).toContainText('must be an http or https URL');

  await settings.getByLabel('Base URL').fill(`${model.url}/v1`);
  await settings.getByLabel('API key').fill('sk-typed');
  await save.click();
  await expect(settings).toContainText('A key is stored');
  await expect(settings.getByLabel('API key')).toHaveValue('');
  await settings.getByLabel('Instructions').fill('Be brief.');
  await save.click();
  await expect(page.getByText('Saved', { exact: true })).toHaveCount(2);

  await page.getByRole('button', { name: 'Try it' }).click();
  await expect(page.getByRole('region', { name: 'Test call' })).toContainText(`Paid. ${MARKUP}`);
  expect(model.requests[0]).toMatchObject({
    headers: { authorization: 'Bearer sk-typed' },
    text: expect.stringContaining('Be brief.'),
  });
  await expect(page.getByRole('figure')).toContainText('Calls: 1');
  await expectUsableEverywhere(page);

  await page.getByRole('button', { name: 'Remove model' }).click();
  await page.getByRole('button', { name: 'Remove', exact: true }).click();
  await expect(settings.getByLabel('Base URL')).toHaveValue('');
});

test('sets moderation rules, tries them, and shows what they blocked', async ({ page, team }) => {
  const agent = await team.agent({ whoCanWrite: 'anyone' });
  await team.open('/moderation');
  await page.getByLabel('Blocked terms').fill('Acme, Inc.');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Line 1 could be one term or more')).toBeVisible();
  await page.getByLabel('Blocked terms').fill('# Birds\n- nightjar\n\n"petrel",\n"Acme, Inc."');
  await page.getByLabel('Blocked patterns').fill('(unclosed');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('is not in RE2 syntax')).toBeVisible();
  await page.getByLabel('Blocked patterns').fill('\\d{16}');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await expect(page.getByLabel('Blocked terms')).toHaveValue('nightjar\npetrel\n"Acme, Inc."');

  await page.getByLabel('Text to try').fill('a PETREL');
  await page.getByRole('button', { name: 'Try it' }).click();
  await expect(page.getByRole('region', { name: 'Try the saved rules' })).toContainText('Blocked by the term petrel');

  await agent.trySend(undefined, `Nightjar ${MARKUP}`);
  await expect(page.getByRole('article')).toContainText(`Nightjar ${MARKUP}`);
  await page.getByRole('switch', { name: 'Also ask a moderation service' }).check();
  await expectUsableEverywhere(page);
});
