import { failure, ok, times, until, useSharedServer } from '../support/index.js';
import { apiError, sendJson, useServices } from '../support/model.js';
import { hostedOn, statusText } from './support.js';

const server = useSharedServer();
const services = useServices();
const hosted = hostedOn(server, services);
const FOR_AN_HOUR = { 'retry-after': '3600' };
const retry = (delivery) => server.admin('POST', `/deliveries/${delivery.id}/retry`);
const deadItems = async (agent) => (await ok(server.admin('GET', `/agents/${agent.handle}/dead-items`))).items;

test.each([401, 503])('HTTP %i costs none of 50 messages, and new settings get all answered', async (status) => {
  const { agent, model, failing } = await hosted(
    (call) => (call.headers.authorization === 'Bearer right' ? call.say('Yes.') : call.refuse(status, {}, FOR_AN_HOUR)),
    { maxAttempts: 1 },
  );
  const tasks = await times(50, () => agent.send(undefined));
  const resting = "SELECT FROM inbox_items WHERE agent_id = $1 AND state = 'resting' AND attempt = 0";
  await until(async () => (await server.sql(resting, [agent.id])).length === 50);
  expect(await failing()).toMatchObject({ reason: `HTTP_${status}` });

  await agent.set({ hosted: { ...model.settings, apiKey: 'right' } });
  for (const task of tasks) await agent.taskIn(undefined, task, 'COMPLETED');
  expect([model.calls.length, await failing()]).toEqual([100, null]);
});

test('work resumes by itself when the service is back', async () => {
  const { agent, outcome, failing } = await hosted((call, nth) => (nth === 1 ? call.refuse(503) : call.say('Back.')), {
    maxAttempts: 1,
  });
  expect(statusText(await agent.taskIn(undefined, await outcome(), 'COMPLETED'))).toBe('Back.');
  expect(await failing()).toBeNull();
});

test('a message that is too long fails alone, stays failed in the log, and can be sent again', async () => {
  const { agent, model, outcome, failing, log } = await hosted((call) =>
    call.prompt.includes('epic')
      ? call.refuse(400, apiError('Too long.', 'exceed_context_size_error'))
      : call.say('Fine.'),
  );
  const task = await outcome('An epic');
  expect([task.status.state, await failing()]).toEqual(['TASK_STATE_FAILED', null]);
  expect(statusText(task)).toContain('context is too small');
  expect(statusText(await outcome('A note'))).toBe('Fine.');

  const failed = await until(async () => (await log('&status=failed'))[0]);
  const refused = await retry(failed);
  expect([failure(refused), refused.text]).toEqual([
    [409, 'DELIVERY_DONE'],
    expect.stringContaining('send its message again'),
  ]);
  expect(await log('&status=failed')).toEqual([{ ...failed, taskId: task.id }]);

  model.answer = (call) => call.say('Read it.');
  await ok(server.admin('POST', `/agents/${agent.handle}/dead-items/${(await deadItems(agent))[0].id}/resend`));
  const id = (await agent.task(undefined, task)).metadata.resentAs;
  expect(statusText(await agent.taskIn(undefined, { id }, 'COMPLETED'))).toBe('Read it.');
});

test.each(['a failed call', 'all failures'])(
  'retrying %s gets its task answered, and the log keeps both calls',
  async (which) => {
    const { agent, slug, outcome, log } = await hosted((call, nth) =>
      nth === 1 ? call.refuse(429, {}, FOR_AN_HOUR) : call.say('Now.'),
    );
    const task = await outcome();
    const failed = await until(async () => (await log('&status=failed'))[0]);
    expect(failed).toMatchObject({ taskId: task.id, attempts: [{ httpStatus: 429 }] });
    const retryAll = () =>
      ok(server.admin('POST', `/workspaces/${slug}/deliveries/retry`, { since: failed.createdAt }));
    if (which === 'a failed call') await ok(retry(failed));
    else expect(await retryAll()).toEqual({ retried: 1 });
    await agent.taskIn(undefined, task, 'COMPLETED');
    expect((await until(async () => (await log('&status=succeeded'))[0])).taskId).toBe(task.id);
    expect([await retryAll(), await log('&status=failed')]).toEqual([{ retried: 0 }, [failed]]);
  },
);

test('a cap that is too low costs no mail', async () => {
  const answer = (call) => call.say('An answer', call.body.max_tokens < 100 ? 'length' : 'stop');
  const { agent, model, outcome, failing } = await hosted(answer, { maxAttempts: 1 }, { maxOutputTokens: 5 });
  const tasks = [await outcome(), await outcome()];
  expect(await failing()).toMatchObject({ reason: 'TOKEN_LIMIT', detail: expect.stringContaining('cap is 5') });
  await agent.set({ hosted: { ...model.settings, maxOutputTokens: 500 } });
  for (const task of tasks) await agent.taskIn(undefined, task, 'COMPLETED');
});

test('a moderation service that is down costs no mail', async () => {
  const [service, team] = [await services.moderator(), await hosted(null, { maxAttempts: 1 })];
  await team.set({ moderation: { endpoint: service.settings } });
  const outcome = team.outcome();
  const call = await until(() => team.model.calls[0]);
  service.fault = (response) => sendJson(response, 401, apiError('Wrong key.'));
  // A refusal is moderated too, and unlike an answer does not wait for the service first.
  sendJson(call.response, 200, { choices: [{ message: { refusal: 'No.' } }] });
  const task = await outcome;
  expect(await team.failing()).toMatchObject({ fault: 'answerer', reason: 'MODERATION_UNAVAILABLE' });
  service.fault = undefined;
  team.model.answer = (next) => next.say('Yes.');
  await team.agent.taskIn(undefined, task, 'COMPLETED');
});
