import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { download, raw, sha } from '../files/support.js';
import { button, expect, expectAccessible, PHONE, region, test } from './desk-fixtures.js';

const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);
const attach = (page, ...files) => page.locator('input[type=file]').setInputFiles(files);

async function save(page, name) {
  const [saved] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name }).click()]);
  return [saved.suggestedFilename(), readFileSync(await saved.path())];
}

test('an operator lets files in, and a member attaches one and saves the answer', async ({ page, team, listen }) => {
  const [agent, content] = [await team.agent(), randomBytes(3_000_000)];
  const pdf = { name: 'Vertrag ü.pdf', mimeType: 'application/pdf', buffer: content };
  listen(agent, (job) => ({ text: 'Signed.', files: [{ filename: 'signed.pdf', content: job.files[0].open() }] }));
  await team.open(`/team/${agent.handle}`);
  await attach(page, pdf);
  await expect(page.getByText('Vertrag ü.pdf: This agent takes text and data parts, but no files.')).toBeVisible();

  await team.open(`/agents/${agent.handle}/settings`);
  const settings = region(page, 'Files');
  await settings.getByRole('combobox', { name: 'Accepted file types' }).pressSequentially('application/pdf,');
  await settings.getByLabel('Largest file').fill('3.5');
  await button(settings, 'Save').click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();

  await team.open(`/team/${agent.handle}`);
  await attach(page, { ...pdf, name: 'big.pdf', buffer: Buffer.alloc(20_000_000) }, pdf, { ...pdf, name: 'wrong.pdf' });
  await expect(page.getByText("big.pdf: This agent's limit for one file is 3.5 MiB.")).toBeVisible();
  await button(page, 'Remove wrong.pdf').click();
  await page.reload();
  await button(page, 'Send').click();
  const [name, bytes] = await save(page, 'signed.pdf');
  expect([name, sha(bytes)]).toEqual(['signed.pdf', sha(content)]);
  await expect(page.getByRole('log').getByRole('link')).toHaveText(['Vertrag ü.pdf', 'signed.pdf']);
  await expect(button(page, 'Send')).toBeDisabled();
  await expectAccessible(page);

  await team.open('/settings');
  await expect(region(page, 'Stored files')).toContainText('8.6 MiB of 2 GiB');
});

test("an operator sees and saves a stranger's files, none of which runs, and answers with one", async ({
  page,
  team,
}) => {
  const agent = await team.agent({ acceptedFileTypes: ['*/*'], whoCanWrite: 'anyone' });
  const hostile = raw('<script>document.title = "ran"</script>', `../${'long '.repeat(100)}.html`);
  const task = await agent.send(undefined, { parts: [{ text: 'It broke.' }, raw(PIXEL, 'shot.png'), hostile] });
  await page.setViewportSize(PHONE);
  await team.open(`/agents/${agent.handle}?task=${task.id}`);
  const thread = page.getByRole('log');
  await expect(thread.locator('img')).toHaveJSProperty('naturalWidth', 1);
  await expect(thread).not.toContainText('[file:');
  expect((await save(page, /\.html/))[0]).toMatch(/^long [a-z ]+\.html$/);
  await expect(page.goto(task.history[0].parts[2].url)).rejects.toThrow('Download is starting');

  await attach(page, { name: 'fix.patch', mimeType: '', buffer: Buffer.from('the fix') });
  await expect(button(page, 'Remove fix.patch')).toBeVisible();
  await page.getByLabel('Your reply').fill('Try this.');
  await expectAccessible(page);
  await button(page, 'Answer').click();
  await expect(thread.getByRole('link', { name: 'fix.patch' })).toBeVisible();
  expect(String(await download((await agent.task(undefined, task)).status.message.parts[1]))).toBe('the fix');
});
