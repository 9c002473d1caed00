import { refusal } from '../support/agent.js';
import { ok } from '../support/http.js';
import { answerIn, button, expect, expectAccessible, loseResponse, region, test } from './desk-fixtures.js';

const withSelected = (page, verb) => button(page, `${verb}: the selected tasks`).click();

test('some are approved, then all that match are rejected, as counted', async ({ page, team, listen }) => {
  const agent = await team.agent({ whoCanWrite: 'anyone', approveMessages: 'all' });
  const jobs = listen(agent, () => 'done');
  // More than a page.
  const [spam] = await Promise.all(Array.from({ length: 33 }, () => agent.send(undefined, 'cheap watches')));
  await agent.send(team.owner, 'payroll');
  const kept = await agent.send(team.owner, 'invoices');
  const dialog = page.getByRole('dialog');
  await team.open(`/agents/${agent.handle}`);
  await page.getByRole('checkbox', { name: 'payroll' }).check();
  await withSelected(page, 'Approve');
  await expect(dialog).toContainText('Approve: 1 task');
  await button(dialog, 'Approve').click();
  await expect.poll(() => jobs.map(({ text }) => text)).toEqual(['payroll']);

  await page.getByLabel('Trust').selectOption('Outside');
  await expect(page.getByRole('checkbox', { name: 'invoices' })).toHaveCount(0);
  await button(page, 'Select all that match').click();
  await withSelected(page, 'Reject');
  await expect(dialog).toContainText(/Reject: 33 tasks.*all tasks from outside/);
  await expectAccessible(page);
  const late = await agent.send(undefined, 'a real customer');
  await dialog.getByLabel('Reason for the callers').fill('No, thank you.');
  await button(dialog, 'Reject').click();
  await expect(page.getByText('33 tasks rejected')).toBeVisible();
  expect(answerIn(await agent.taskIn(undefined, spam, 'REJECTED'))).toBe('No, thank you.');
  expect((await agent.task(undefined, late)).status.state).toBe('TASK_STATE_SUBMITTED');
  expect((await agent.task(team.owner, kept)).status.state).toBe('TASK_STATE_SUBMITTED');
});

test('with no filter, all that failed is sent again, and nothing else', async ({ page, team, listen }) => {
  const agent = await team.agent({ maxAttempts: 1 });
  for (const text of ['one', 'two', 'answered']) await agent.send(team.owner, text);
  await ok(agent.act('release', await agent.next()));
  await ok(agent.act('release', await agent.next()));
  await agent.reply(await agent.next());
  const jobs = listen(agent, () => 'done');
  await team.open(`/agents/${agent.handle}`);
  await button(page, 'Select all that match').click();
  await withSelected(page, 'Send again');
  await expect(page.getByRole('dialog')).toContainText('Send again: 2 tasks');
  await loseResponse(page, '**/bulk');
  await button(page.getByRole('dialog'), 'Send again').click();
  await expect(page.getByRole('dialog')).toContainText('The server cannot be reached');
  await button(page.getByRole('dialog'), 'Send again').click();
  await expect(page.getByText('Of the 2 tasks, none is left to do')).toBeVisible();
  await expect.poll(() => jobs.map(({ text }) => text)).toEqual(['one', 'two']);
});

test('a block says what it clears, and can be lifted; so does deleting a guest', async ({ page, server, team }) => {
  const guest = await server.guest(team.slug);
  const agent = await team.agent({ whoCanWrite: 'listed', allowedHandles: [guest.handle] });
  const task = await agent.send(guest);
  await agent.send(guest);
  const dialog = page.getByRole('dialog');
  await team.open(`/agents/${agent.handle}?task=${task.id}`);
  await button(page, 'Block sender').click();
  await expect(dialog).toContainText('2 open tasks will be rejected');
  await button(dialog, 'Block').click();
  await expect(region(page, 'Tasks').getByRole('link')).toHaveText([/Rejected/, /Rejected/]);
  expect(refusal(await agent.trySend(guest))[0]).toBe(403);

  await page.getByRole('link', { name: 'Access' }).click();
  await button(page, `Unblock @${guest.handle}`).click();
  await expect(page.getByText('Nobody is blocked')).toBeVisible();
  await agent.send(guest);
  await page.getByLabel('Sender to block').fill(' Anonymous ');
  await button(page, 'Block').click();
  await button(dialog, 'Block').click();
  await expect(button(page, 'Unblock Everybody without a token')).toBeVisible();

  await page.getByRole('link', { name: 'Members and guests' }).click();
  await button(page, `Delete @${guest.handle}`).click();
  await expect(dialog).toContainText('1 open task will be rejected');
});

test('a time limit says how many tasks it would fail before it is saved', async ({ page, server, team }) => {
  const agent = await team.agent();
  await agent.send(team.owner);
  const asOperator = (path) => server.admin('GET', `/agents/${agent.handle}${path}`).then(({ body }) => body);
  await team.open(`/agents/${agent.handle}/settings`);
  await page.getByLabel('Time limit').fill('1');
  await expect.poll(() => asOperator('/expiring?taskTtlSeconds=1')).toEqual({ count: 1 });
  await button(region(page, 'Leases and retries'), 'Save').click();
  await expect(page.getByRole('dialog')).toContainText('1 open task will fail at once');
  await button(page, 'Cancel').click();
  expect((await asOperator('')).taskTtlSeconds).toBe(null);

  await page.getByLabel('Time limit').fill('99999999999');
  await button(region(page, 'Leases and retries'), 'Save').click();
  await expect(page.getByRole('dialog')).toContainText('Time limit, in seconds: This must be a whole number');
});
