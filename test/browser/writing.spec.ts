import { button, expect, holdBack, region, test } from './desk-fixtures.js';

test('asking an agent goes on as one conversation, and a lost response sends nothing twice', async ({
  page,
  team,
  listen,
}) => {
  const agent = await team.agent();
  const jobs = listen(agent, ({ text }) =>
    text === 'Book a room' ? { state: 'input-required', text: 'For when?' } : `Noted: ${text}`,
  );
  const conversation = page.getByRole('log');
  const send = async (text) => {
    await page.getByRole('textbox').fill(text);
    await button(page, 'Send').click();
  };
  await team.open(`/team/${agent.handle}`);
  await page.route('**/call', async (route) => {
    if (route.request().postDataJSON().method !== 'SendMessage') return route.continue();
    await route.fetch();
    await route.abort();
  });
  await send('Book a room');
  await expect(page.getByText('The server cannot be reached.')).toBeVisible();
  await page.unrouteAll({ behavior: 'wait' });
  await page.reload();
  await button(page, 'Send').click();
  await expect(conversation).toContainText('Asked back');

  // Its question is answered from somewhere else.
  await agent.send(team.owner, 'Monday', { taskId: jobs[0].taskId });
  await expect(conversation).toContainText('Noted: Monday');
  await send('And lunch');
  await expect(conversation).toContainText(/Book a room.*Noted: Monday.*Noted: And lunch/);
  expect(jobs.map(({ text }) => text)).toEqual(['Book a room', 'Monday', 'And lunch']);
  expect(JSON.stringify(jobs[2].conversation)).toContain('Noted: Monday');
  const tasks = region(page, 'Your tasks').getByRole('link');
  await expect(tasks).toHaveText(['And lunch', 'Book a room']);

  await agent.set({ paused: true });
  await send('More');
  const refused = page.getByRole('alert').filter({ hasText: 'Refused' });
  await expect(refused).toBeVisible();
  await tasks.last().click();
  await expect(refused).toHaveCount(0);
});

test('a draft stays with its task and through a send, until its writer signs out', async ({ page, team }) => {
  const agent = await team.agent();
  await agent.send(team.owner, 'first');
  await agent.send(team.owner, 'second');
  const open = (name) => region(page, 'Tasks').getByRole('link', { name }).click();
  const reply = page.getByLabel('Your reply');
  await team.open(`/agents/${agent.handle}`);
  await open('first');
  await reply.fill('Which order?');
  await open('second');
  await expect(page.getByRole('log')).toContainText('second');
  await expect(reply).toHaveValue('');
  await open('first');
  await expect(reply).toHaveValue('Which order?');

  const letGo = await holdBack(page, '**/reply');
  await button(page, 'Ask back').click();
  await reply.fill('Which order? And when?');
  await letGo();
  await expect(page.getByRole('log')).toContainText('Which order?');
  await expect(reply).toHaveValue('And when?');

  const stored = () => page.evaluate(() => JSON.stringify({ ...sessionStorage }));
  expect(await stored()).toContain('And when?');
  await page.getByRole('button', { name: team.owner.email }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(button(page, 'Sign in')).toBeVisible();
  expect(await stored()).not.toContain('And when?');
});
