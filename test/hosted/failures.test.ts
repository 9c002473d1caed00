import { removeScratchDirectories, runCli } from '../cli/support/programs.js';
import { overRest } from '../invoke/support.js';
import { moderated } from '../moderation/support.js';
import { failure, ok, until, useServer, useSharedServer } from '../support/index.js';
import { apiError, completion, sendJson, useServices } from '../support/model.js';
import { API_KEY, hostedOn, statusText, tryModel } from './support.js';

const server = useSharedServer();
const services = useServices();
afterAll(removeScratchDirectories);

const hosted = hostedOn(server, services);
const refuses = (status, body) => (call) => call.refuse(status, body);

/** An error after the headers: the whole body, or an event in the middle of a stream. */
const breaksWith = (error) => (call) => {
  if (!call.body.stream) return sendJson(call.response, 200, error);
  call.chunk('Half an ');
  call.event(error);
  call.response.end();
};

function dropsMidway(call) {
  if (call.body.stream) call.chunk('Half an ');
  else call.response.writeHead(200, { 'content-type': 'application/json' }).write('{"choices":[');
  call.response.socket.end();
}

function endsEarly(call) {
  if (!call.body.stream) return dropsMidway(call);
  call.chunk('Half an ');
  call.response.end();
}

function garbles(call) {
  if (call.body.stream) call.event(`{"oops": ${API_KEY}`);
  else call.response.writeHead(200, { 'content-type': 'application/json' }).write(`{"oops": ${API_KEY}`);
  call.response.end();
}

const sends = (body) => (call) => sendJson(call.response, 200, body);
const stopsWith = (finishReason) => (call) => call.say('Half an ', finishReason);
const WRONG_KEY = apiError(`Incorrect API key provided: ${API_KEY.slice(0, 12)}***`, undefined, 'invalid_api_key');

// What the model does, what everybody is told, and what only operators are told.
const FAILURES = {
  answerer: [
    ['drops the connection', (call) => call.response.destroy(), 'could not be reached'],
    ['refuses the key', refuses(401, WRONG_KEY), 'answered HTTP 401', 'Check its API key'],
    ['refuses the key with a 403', refuses(403, WRONG_KEY), 'answered HTTP 403', 'Incorrect API key'],
    ['refuses the region', refuses(403, apiError('Country not supported')), 'HTTP 403', 'Country not supported'],
    [
      'refuses the key in an array, with a 400',
      refuses(400, [{ error: { code: 400, message: 'API key not valid.', status: 'INVALID_ARGUMENT' } }]),
      'HTTP 400',
      'API key not valid',
    ],
    ['wants money', refuses(402, { errors: [{ message: 'No credit left' }] }), 'HTTP 402', 'No credit left'],
    ['is unknown', refuses(404, { object: 'error', message: 'No such model' }), 'HTTP 404', 'No such model'],
    ['is rate limited', refuses(429, { error: 'Slow down' }), 'HTTP 429', 'Slow down'],
    [
      'is rate limited inside a 200',
      breaksWith({ error: { code: 429, message: 'Slow down' } }),
      'an error',
      'Slow down',
    ],
    ['redirects', (call) => call.response.writeHead(307, { location: '/elsewhere' }).end(), 'answered HTTP 307'],
    ['has room for no message', refuses(400, apiError('Too long', undefined, 'context_length_exceeded')), 'no room'],
  ],
  unclear: [
    ['is silent', null, 'was silent for 1 s'],
    [
      'falls silent',
      (call) => (call.body.stream ? call.chunk('Half ') : call.response.write(' ')),
      'was silent for 1 s',
    ],
    ['fails', refuses(500, apiError(`Bad ${API_KEY}`, 'server_error')), 'answered HTTP 500', 'Bad (its API key)'],
    ['fails in plain text', (call) => call.response.writeHead(503).end('No healthy upstream'), '503', 'No healthy'],
    ['fails inside a 200', breaksWith(apiError('The GPU fell over')), 'reported an error', 'The GPU fell over'],
    [
      'fails with a bare message',
      breaksWith({ message: 'The GPU fell over' }),
      'reported an error',
      'The GPU fell over',
    ],
    [
      'fails inside a choice',
      breaksWith({ choices: [{ finish_reason: 'error', error: { code: 502, message: 'Provider gone' } }] }),
      'reported an error',
      'Provider gone',
    ],
    [
      'refuses a field',
      refuses(422, { detail: [{ loc: ['body', 'model'], msg: 'Not permitted' }] }),
      'HTTP 422',
      'body.model: Not permitted',
    ],
    ['ends with "error"', stopsWith('error'), 'stopped before it had finished', '"error"'],
    ['ends with "abort"', stopsWith('abort'), 'stopped before it had finished', '"abort"'],
    ['says nothing', (call) => call.say(' '), 'sent an empty reply'],
    ['only thinks', (call) => call.say('<think>Hm, '), 'sent an empty reply'],
    ['thinks until its limit', (call) => call.say('<think>Hm, ', 'length'), 'token limit'],
    ['has null content', sends(completion(null)), 'sent an empty reply'],
    ['is disconnected midway', dropsMidway, 'cut off'],
    ['ends early', endsEarly, 'cut off'],
    ['sends broken JSON', garbles, 'malformed'],
    ['sends other JSON', sends({ hello: 1 }), 'malformed'],
    ['sends content that is no text', sends(completion(7)), 'malformed'],
    [
      'sends a web page',
      (call) => call.response.writeHead(200, { 'content-type': 'text/html' }).end('<html>'),
      'malformed',
    ],
  ],
  message: [
    ['runs out of tokens', stopsWith('length'), 'was cut off at its token limit'],
    ['runs out of context', stopsWith('model_length'), 'was cut off at its token limit'],
    ['is filtered', (call) => call.say('', 'content_filter'), 'content filter'],
    ['filters the prompt', refuses(400, apiError('Filtered', undefined, 'content_filter')), 'HTTP 400', 'Filtered'],
    ['flags the prompt', refuses(403, apiError('Your input was flagged')), 'HTTP 403', 'Your input was flagged'],
    [
      'refuses',
      sends({ choices: [{ message: { content: null, refusal: 'Not that.' }, finish_reason: 'stop' }] }),
      'refused to answer: Not that.',
    ],
    ['wants a tool', (call) => call.say('', 'tool_calls'), 'asked for a tool'],
    ['never stops', (call) => call.say('a'.repeat(600_000)), 'too large'],
  ],
};

describe.each(Object.entries(FAILURES))('the fault is "%s", and no error shows the key,', (fault, rows) => {
  test.each(rows.map(([name, answer, cause, words]) => ({ name, answer, cause, words })))(
    'when a model $name',
    async ({ answer, cause, words }) => {
      const timesOut = cause.includes('silent');
      const team = await hosted(answer, { maxAttempts: 1 }, timesOut ? { timeoutSeconds: 1 } : {});
      const { agent, key } = team;
      const [invoked, task, trial] = await Promise.all([
        overRest(server, key, agent),
        team.outcome(),
        tryModel(server, agent),
      ]);
      expect([invoked.status, invoked.reason]).toEqual(timesOut ? [504, 'AGENT_TIMEOUT'] : [502, 'AGENT_FAILED']);
      const failing = await team.failing();
      const kept = fault !== 'message';
      expect([task.status.state, failing?.fault]).toEqual(
        kept ? ['TASK_STATE_SUBMITTED', fault] : ['TASK_STATE_FAILED', undefined],
      );
      const log = await until(async () => (await team.log('&status=failed')).length >= 2 && team.log('&status=failed'));
      const forOperators = [trial.problem, log[0].attempts[0].detail, ...(kept ? [failing.detail] : [])];
      const forCallers = [invoked.body.error.message, ...(kept ? [] : [statusText(task)])];
      for (const text of [...forOperators, ...forCallers]) expect(text).toContain(cause);
      if (words) {
        for (const text of forOperators) expect(text).toContain(words);
        expect(JSON.stringify([invoked.text, task])).not.toContain(words);
      }
      expect(JSON.stringify([invoked.text, task, trial, log, failing, server.output])).not.toContain(
        API_KEY.slice(0, 12),
      );
      await agent.set({ paused: true });
    },
  );
});

test('half an answer is taken out of a task that waits to be tried again', async () => {
  const { agent, model, outcome } = await hosted(null);
  const ended = outcome();
  (await until(() => model.calls[0])).chunk('The dose is ');
  const [{ id }] = (await ok(server.admin('GET', `/agents/${agent.handle}/tasks`))).items;
  await until(async () => (await agent.task(undefined, { id })).artifacts);
  model.calls[0].finish('error');
  const { status, artifacts } = await ended;
  expect([status.state, artifacts]).toEqual(['TASK_STATE_SUBMITTED', undefined]);
  await agent.set({ paused: true });
});

test('for an invoke, 429 and 5xx are tried again, no sooner than Retry-After asks', async () => {
  const { agent, key, model } = await hosted((call, nth) => {
    if (nth === 1) call.refuse(429, apiError('Slow down.', 'requests', 'rate_limit_exceeded'), { 'retry-after': '3' });
    else if (nth === 2) call.refuse(503);
    else call.say('At last.');
  });
  expect([(await overRest(server, key, agent)).answer, await key.used()]).toEqual(['At last.', 1]);
  expect(model.calls[1].at - model.calls[0].at).toBeGreaterThanOrEqual(3000);
});

test('an invoke does not wait out a long Retry-After', async () => {
  const { agent, key, model } = await hosted((call) => call.refuse(429, undefined, { 'retry-after': '600' }));
  expect([(await overRest(server, key, agent)).reason, model.calls.length]).toEqual(['AGENT_FAILED', 1]);
});

test("a model that stays down uses up an invoke's attempts", async () => {
  const { agent, key, model } = await hosted((call) => call.refuse(502), { maxAttempts: 2 });
  expect([(await overRest(server, key, agent)).reason, model.calls.length]).toEqual(['AGENT_FAILED', 2]);
});

test("other refusals end an invoke, and only operators get the service's words", async () => {
  const missing = apiError('The model `test-model` does not exist.', 'invalid_request_error', 'model_not_found');
  const { agent, key, model } = await hosted((call) => call.refuse(404, missing));
  expect((await overRest(server, key, agent)).body.error.message).toBe('The model answered HTTP 404.');
  expect(model.calls).toHaveLength(1);
  expect((await tryModel(server, agent)).problem).toContain('does not exist');
  const { days } = await ok(server.admin('GET', `/agents/${agent.handle}/hosted/usage`));
  expect(days.at(-1)).toMatchObject({ calls: 2, failures: 2 });
});

test('an answer waits out the moderation service, and is not paid for twice', async () => {
  const [model, service] = [await services.model(null), await services.moderator()];
  const { agent } = await moderated(server, { endpoint: service.settings }, { hosted: model.settings });
  const task = await agent.send(undefined);
  service.fault = (response) => {
    service.fault = undefined;
    response.destroy();
  };
  (await until(() => model.calls[0])).say('Fine.');
  await agent.taskIn(undefined, task, 'COMPLETED');
  expect([model.calls.length, service.requests.length]).toEqual([1, 3]);
});

test('an agent without a model has no test call', async () => {
  const { handle } = await server.agent();
  expect(failure(await server.admin('POST', `/agents/${handle}/hosted/test`, {}))).toEqual([409, 'NOT_HOSTED']);
});

test('the command line sets a model up, tries it, and sets moderation', async () => {
  const [model, slug] = [await services.model(), await server.workspace()];
  const { handle } = await server.agent({}, slug);
  const env = { RESTANTE_URL: server.url, RESTANTE_TOKEN: (await server.member('operator', slug)).token };
  const run = (args, input = '') => runCli(args, { env, input });
  await run(
    ['model', 'set', handle, '--base-url', model.settings.baseUrl, '--model', 'm', '--api-key-file', '-'],
    `\uFEFF"${API_KEY}"\r\n`,
  );
  expect((await run(['model', 'set', handle, '--api-key-file', '-'], '""\n')).stderr).toContain('is empty');
  await run(['model', 'set', handle, '--max-output-tokens', '500']);
  await run(['model', 'set', handle, '--instructions', 'Be brief.']);
  expect(await run(['model', 'test', handle, 'hi'])).toMatchObject({ code: 0, stdout: 'Hello from the model.\n' });
  expect(model.calls[0]).toMatchObject({
    headers: { authorization: `Bearer ${API_KEY}` },
    body: { model: 'm', max_tokens: 500, messages: [{ content: 'Be brief.' }, { content: 'hi' }] },
  });
  model.answer = (call) => call.refuse(500);
  await run(['model', 'set', handle, '--max-output-tokens', 'None']);
  expect(await run(['model', 'test', handle])).toMatchObject({ code: 1, stderr: expect.stringContaining('HTTP 500') });
  expect(model.calls[1].body).not.toHaveProperty('max_tokens');

  await run(['moderation', 'set', '--terms-file', '-'], '\uFEFF#\r\n"night jar",\r\n\r\n - petrel \r\n');
  expect((await run(['moderation', 'set', '--terms-file', '-'], '\n')).stderr).toContain('is empty');
  await run(['moderation', 'set', '--pattern', '\\d{3,4}', '--pattern', 'x+y']);
  expect(JSON.parse((await run(['moderation', 'show', '--json'])).stdout)).toEqual({
    blockedTerms: ['night jar', 'petrel'],
    blockedPatterns: ['\\d{3,4}', 'x+y'],
  });
  expect((await run(['moderation', 'test', 'a PETREL'])).stdout).toBe('Blocked by the term: petrel\n');
  const { moderation } = JSON.parse((await run(['moderation', 'set', '--no-terms', '--json'])).stdout);
  expect([moderation.blockedTerms.length, moderation.blockedPatterns.length]).toEqual([0, 2]);
});

describe('with no allowance for local addresses', () => {
  const guarded = useServer();

  test('the operator learns the setting to add, and an outsider does not', async () => {
    const model = await services.model();
    const agent = await guarded.agent({ whoCanWrite: 'anyone', hosted: model.settings });
    const advice = 'add 127.0.0.1/32 to RESTANTE_OUTBOUND_ALLOW';
    const task = await agent.send(undefined);
    const failing = await until(async () => (await ok(guarded.admin('GET', `/agents/${agent.handle}/status`))).failing);
    expect(failing).toMatchObject({
      fault: 'answerer',
      reason: 'ADDRESS_REFUSED',
      detail: expect.stringContaining(advice),
    });
    expect((await tryModel(guarded, agent)).problem).toContain(advice);
    expect(statusText(await agent.task(undefined, task))).not.toContain('127.0.0.1');

    await ok(guarded.admin('PATCH', '/workspaces/main', { moderation: { endpoint: model.settings } }));
    const trial = await ok(guarded.admin('POST', '/workspaces/main/moderation/test', { text: 'hi' }));
    expect(trial.problem).toContain(advice);
    expect(model.calls).toEqual([]);
  });
});
