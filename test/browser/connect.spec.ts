import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { startReceiver } from '../support/receiver.js';
import { expect, expectAccessible, PHONE, test } from './fixtures.js';

const run = promisify(execFile);

/** Picks a client under "Write to it", and returns its blocks of code. */
async function choose(page, label) {
  const section = page.getByRole('region', { name: 'Write to it' });
  await section.getByRole('combobox', { name: 'Client' }).selectOption(label);
  const [snippet, commands] = ['snippet', 'commands'].map((kind) =>
    section.getByRole('group', { name: `the ${label} ${kind}` }),
  );
  await expect(snippet).toBeVisible();
  return { snippet, commands };
}

/** Runs the official client as the page says to, in a folder where its package is installed. */
async function runOfficialClient(page) {
  const { snippet, commands } = await choose(page, 'A2A SDK 1.x');
  const cwd = test.info().outputPath();
  await writeFile(join(cwd, 'call.mjs'), await snippet.textContent());
  const env = { PATH: `${dirname(process.execPath)}:${process.env.PATH}` };
  return (await run('bash', ['-c', await commands.textContent()], { cwd, env })).stdout;
}

const example = (name) => readFile(`examples/frameworks/${name}`, 'utf8');

test('the snippets for curl, the official client and a listener work when pasted', async ({ page, server, team }) => {
  const agent = await team.agent();
  await team.open(`/agents/${agent.handle}/connect`);
  const [answering, writing] = ['Answer its messages', 'Write to it'].map((name) => page.getByRole('region', { name }));
  for (const section of [answering, writing]) {
    await section.getByRole('button', { name: 'Make one and fill it in' }).click();
    await expect(section).toContainText('rst_');
  }
  const snippet = async (section, name) => {
    await section.getByRole('tab', { name }).click();
    return section.getByRole('group', { name: `the ${name} snippet` }).textContent();
  };
  const shell = async (code) => JSON.parse((await run('bash', ['-c', code])).stdout);

  const { task } = (await shell(await (await choose(page, 'curl')).snippet.textContent())).result;
  const [id] = /[0-9a-f-]{36}/.exec(await runOfficialClient(page));
  expect((await shell(await snippet(answering, 'curl'))).items).toMatchObject([{ taskId: task.id, text: 'Hello' }]);

  const listener = spawn('bash', ['-c', await snippet(answering, 'restante listen')], {
    env: { PATH: `${dirname(process.execPath)}:${process.env.PATH}`, XDG_STATE_HOME: server.storage.dataDir },
    stdio: 'ignore',
  });
  try {
    expect((await agent.taskIn(team.owner, { id }, 'COMPLETED')).status.message.parts).toEqual([{ text: 'HELLO' }]);
  } finally {
    if (listener.kill()) await once(listener, 'exit');
  }
});

test('each framework shows its tested file, and the address with a final slash', async ({ page, context, team }) => {
  const agent = await team.agent({ whoCanWrite: 'anyone' });
  await team.open(`/agents/${agent.handle}/connect`);
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await expect(page.getByText(`${agent.url}/`, { exact: true })).toBeVisible();
  await page.getByRole('button', { name: 'Copy the address' }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(`${agent.url}/`);

  const scripts = {
    'A2A SDK 1.x': 'a2a-sdk.mjs',
    'A2A SDK 0.3': 'a2a-sdk-0.3.mjs',
    BeeAI: 'beeai.mjs',
    'Google ADK': 'adk.mjs',
    Mastra: 'mastra.mjs',
    Strands: 'strands.mjs',
    'Vercel AI SDK': 'vercel-ai.mjs',
  };
  expect((await readdir('examples/frameworks')).sort()).toEqual([...Object.values(scripts), 'gemini-cli.md'].sort());
  for (const [label, file] of Object.entries(scripts)) {
    const { snippet, commands } = await choose(page, label);
    expect(await snippet.textContent()).toBe(await example(file));
    expect(await commands.textContent()).toBe(`export AGENT_URL='${agent.url}/'\nnode call.mjs 'Hello'`);
  }
  const gemini = await choose(page, 'Gemini CLI');
  const head = `---\nkind: remote\nname: "${agent.handle}"\nagent_card_url: "${agent.url}/"\n`;
  expect(await gemini.snippet.textContent()).toBe(`${head}---\n`);

  await agent.set({ whoCanWrite: 'team' });
  await expect(gemini.commands).toContainText('AGENT_TOKEN=YOUR_TOKEN');
  expect(await gemini.snippet.textContent()).toBe(head + /^auth:.*/ms.exec(await example('gemini-cli.md'))[0]);
  for (const [label, file] of Object.entries(scripts)) {
    const sendsToken = (await example(file)).includes('AGENT_TOKEN');
    await expect((await choose(page, label)).commands).toContainText(sendsToken ? 'YOUR_TOKEN' : 'YOUR_LINK');
  }
});

test('a link is shown once, fills the snippets, and stops working when it is revoked', async ({
  page,
  server,
  team,
}) => {
  const [agent, guest] = [await team.agent(), await server.guest(team.slug)];
  const links = page.getByRole('region', { name: 'Links' });
  const makeLink = async (name) => {
    await links.getByLabel('Guest').selectOption(guest.handle);
    await links.getByLabel('Link name').fill(name);
    await links.getByRole('button', { name: 'Make link' }).click();
    return page.getByRole('group', { name: 'New link' }).textContent();
  };
  await team.open(`/agents/${agent.handle}/connect`);
  const url = await makeLink('<b>staging</b>');
  await expect(page.getByRole('dialog')).toContainText('refused until you add that guest');
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(links).toContainText('May not write');
  await links.getByRole('button', { name: 'Add to the list' }).click();
  await expect(links.getByRole('row', { name: '<b>staging</b>' })).toContainText('Can write now');
  await expect((await choose(page, 'Google ADK')).commands).toContainText(url);
  await runOfficialClient(page);
  expect(await agent.next()).toMatchObject({ text: 'Hello', from: { handle: guest.handle } });
  await page.setViewportSize(PHONE);
  await expectAccessible(page);

  await team.open('/people');
  await page.getByRole('button', { name: `Tokens of @${guest.handle}` }).click();
  const marked = page.getByRole('dialog').getByRole('row', { name: `Link to @${agent.handle}` });
  await expect(marked).toHaveText([/staging/]);

  await team.open(`/agents/${agent.handle}/connect`);
  const second = await makeLink('second');
  await expect(page.getByRole('dialog')).not.toContainText('refused');
  await page.getByRole('button', { name: 'Done' }).click();
  await links.getByRole('button', { name: 'Revoke second' }).click();
  await page.getByRole('button', { name: 'Revoke', exact: true }).click();
  await expect(links.getByRole('button', { name: 'Revoke' })).toHaveCount(1);
  await expect(page.locator('body')).not.toContainText('rst_');
  expect([(await fetch(url)).status, (await fetch(second)).status]).toEqual([200, 401]);
});

test('a guest that is refused at the card shows under Refusals, and is listed from there', async ({
  page,
  server,
  team,
}) => {
  const [agent, guest] = [await team.agent(), await server.guest(team.slug)];
  const headers = { authorization: `Bearer ${guest.token}` };
  const cardStatus = async () => (await fetch(`${agent.url}/.well-known/agent-card.json`, { headers })).status;
  expect(await cardStatus()).toBe(404);
  await team.open(`/agents/${agent.handle}/problems`);
  const row = page.getByRole('row', { name: guest.handle });
  await expect(row).toContainText('May not write');
  await row.getByRole('button', { name: 'Add to the list' }).click();
  await expect(row).toContainText('Can write now');
  expect(await cardStatus()).toBe(200);
});

test('a webhook gets its secret once and a test event, and a failure is retried from the log', async ({
  page,
  team,
}) => {
  const receiver = await startReceiver((_request, response) => response.writeHead(500, { 'retry-after': 3600 }).end());
  try {
    const agent = await team.agent();
    await team.open(`/agents/${agent.handle}/connect`);
    await page.getByLabel('Webhook URL').fill(receiver.url);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog')).toContainText('whsec_');
    await page.getByRole('button', { name: 'Done' }).click();
    await page.getByRole('button', { name: 'Send a test event' }).click();
    await page.getByRole('link', { name: 'All its deliveries' }).click();
    await expect(page.getByRole('heading', { name: 'Deliveries' })).toBeVisible();
    await expect(page.getByRole('row', { name: 'The receiver answered 500' })).toContainText(/in (59 min|1 h)/);

    receiver.answer = (_request, response) => response.end();
    await page.getByRole('button', { name: 'Retry', exact: true }).click();
    await page.getByRole('button', { name: 'Attempts' }).click();
    await expect(page.getByRole('dialog')).toContainText(/Attempt 2: succeeded.*Attempt 1: failed/);
    await expectAccessible(page);
  } finally {
    receiver.close();
  }
});
