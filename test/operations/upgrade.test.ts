import { Webhook } from 'standardwebhooks';
import { overRest } from '../invoke/support.js';
import { call, failure, ok, POSTGRES_URL, refusal, startReceiver, TestAgent, until } from '../support/index.js';
import { completion, sendJson } from '../support/model.js';
import { Sample, VERSIONS } from './stored-samples.js';
import { useScratch } from './support.js';

const THINGS = [
  POSTGRES_URL ? ['database', 'postgres', 'restoreDump'] : ['data directory', 'embedded', 'unpackDirectory'],
  ['export', 'postgres', 'importExport'],
];

const texts = (messages) => messages.map(({ parts }) => parts[0].text);

/** With the one change that CHANGELOG.md announces: an agent that kept the default wait gets the new default. */
const upgraded = (view) =>
  JSON.parse(JSON.stringify(view), (name, value) => (name === 'answerWaitSeconds' && value === 0 ? null : value));

/** The model streams if it is asked to. Pushes and wake-ups are just taken. */
function answerAsModel({ path, text }, response) {
  if (path !== '/v1/chat/completions') return response.end();
  if (!JSON.parse(text).stream) return sendJson(response, 200, completion('from the model'));
  const chunk = { choices: [{ index: 0, delta: { content: 'from the model' }, finish_reason: 'stop' }] };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
}

// scripts/sample/scenes.js tells how each agent was left.
describe.each(VERSIONS.flatMap((version) => THINGS.map((thing) => [version, ...thing])))(
  "version %s's %s",
  (version, _thing, database, load) => {
    const scratch = useScratch();
    let server, receiver, facts, scenes, member, guest;
    const agent = (handle) => new TestAgent(server, { handle, token: facts.tokens[handle] });
    const received = (path) => receiver.requests.filter((request) => request.path === path);
    // 0.1.0 did not record that a caller had written to a task that was taken over.
    const writtenSince = version === '0.1.0' ? 'taken-over' : 'reply';

    beforeAll(async () => {
      receiver = await startReceiver(answerAsModel);
      scratch.afterwards(() => receiver.close());
      const sample = new Sample(version, database, receiver.url);
      const storage = await (load === 'importExport' ? scratch.emptyDatabase() : scratch.storage());
      await sample[load](storage);
      ({ facts } = sample);
      ({ scenes } = facts);
      [member, guest] = [{ token: facts.tokens.member }, { token: facts.tokens.guest }];
      server = await scratch.server({ storage, env: facts.env });
    });
    afterEach(() => expect(server.takeLoggedErrors()).toEqual([]));

    // First, because the others change things.
    test('reads as it did, to callers and to operators', async () => {
      for (const task of facts.tasks) expect(await agent(task.handle).task(task, task)).toMatchObject(task.read);
      for (const [path, view] of Object.entries(facts.views)) {
        expect({ [path]: await ok(server.admin('GET', path)) }).toMatchObject({ [path]: upgraded(view) });
      }
    });

    test('what was taken over or out of attempts needs a person, since the time that it happened', async () => {
      const { items, count } = await ok(server.admin('GET', '/workspaces/main/attention'));
      expect(items.map(({ agent: handle, reason, preview }) => `${handle} ${reason} ${preview}`)).toEqual([
        'supervised taken-over to hand back',
        `supervised ${writtenSince} to answer`,
        'exhausted failed to resend',
        'exhausted failed to dismiss',
      ]);
      expect(count).toBe(4);
      for (const { agent: handle, taskId, since } of items) {
        expect(since).toBe((await ok(server.admin('GET', `/agents/${handle}/tasks/${taskId}`))).updatedAt);
      }
    });

    test('a password and a session still let in, and a revoked token does not', async () => {
      const { email, password, cookie, revokedToken } = scenes.people;
      const headers = { 'x-restante-console': '1' };
      await ok(call('POST', `${server.url}/api/v1/session`, { body: { email, password }, headers }));
      const me = await ok(call('GET', `${server.url}/api/v1/me`, { headers: { ...headers, cookie } }));
      expect(me).toMatchObject({ email, role: 'owner' });
      expect((await server.as(revokedToken, 'GET', '/me')).status).toBe(401);
    });

    test('its tokens and keys have their makers, from the audit log', async () => {
      const { items } = await ok(server.admin('GET', '/workspaces/main/credentials?limit=200'));
      expect(new Set(items.map(({ kind, createdBy }) => `${kind} ${createdBy?.name}`))).toEqual(
        new Set(['agent administrator', 'guest administrator', 'key administrator']),
      );
    });

    test('a message and a reply that come again are known', async () => {
      const { sent, item } = scenes.finished;
      expect(await agent('finished').reply(item, 'the answer')).toMatchObject({ state: 'TASK_STATE_COMPLETED' });
      const task = await agent('finished').send(member, sent);
      expect([task.id, task.history.length]).toEqual([item.taskId, 2]);
    });

    test('waiting items are leased in their order, before a new one', async () => {
      const waiting = agent('waiting');
      const task = await waiting.send(member, 'new');
      const items = await waiting.lease({ max: 10 });
      expect(items.map(({ text, from, trust, attempt }) => [text, from.kind, trust, attempt])).toEqual([
        ['from a member', 'member', 'team', 1],
        ['from a guest', 'guest', 'outside', 1],
        ['from nobody', 'anonymous', 'outside', 1],
        ['new', 'member', 'team', 1],
      ]);
      for (const item of items) expect((await waiting.reply(item)).state).toBe('TASK_STATE_COMPLETED');
      expect(texts((await waiting.task(member, task)).history)).toEqual(['new', 'done']);
    });

    test('a lease still holds and answers, and then the follow-up behind it comes', async () => {
      const [leased, item] = [agent('leased'), scenes.leased];
      expect(await leased.lease()).toEqual([]);
      const artifact = { artifactId: 'draft', parts: [{ text: 'two' }] };
      await ok(leased.act('progress', item, { artifact, append: true }));
      expect((await leased.reply(item, 'to the first')).state).toBe('TASK_STATE_SUBMITTED');
      const next = await leased.next();
      expect(next).toMatchObject({ text: 'second', conversationKey: item.conversationKey });
      await leased.reply(next, 'to the second');
      const { history, artifacts } = await leased.taskIn(member, { id: item.taskId }, 'COMPLETED');
      expect(texts(history)).toEqual(['first', 'second', 'to the first', 'to the second']);
      expect(artifacts.map(({ parts }) => parts.map(({ text }) => text))).toEqual([['one', 'two'], ['to the second']]);
    });

    test('a lease and a delay that ran out meanwhile are over, and a longer delay is not', async () => {
      expect(await agent('lapsing').next()).toMatchObject({ id: scenes.lapsing.id, attempt: 2 });
      expect(failure(await agent('lapsing').act('ack', scenes.lapsing))).toEqual([409, 'LEASE_LOST']);
      expect(await agent('delayed').next()).toMatchObject({ text: 'in a minute', attempt: 2 });
      expect((await agent('delayed').look())[0]).toMatchObject({ text: 'tomorrow', status: 'delayed' });
    });

    test('tasks that were taken over stay with the person, who hands one back and answers the other', async () => {
      const [supervised, { item, toHandBack, toAnswer }] = [agent('supervised'), scenes.takenOver];
      expect(await supervised.lease({ kinds: ['message'] })).toEqual([]);
      expect(await supervised.look()).toContainEqual(
        expect.objectContaining({ kind: 'canceled', taskId: item.taskId }),
      );
      expect(failure(await supervised.act('ack', item))).toEqual([409, 'LEASE_LOST']);

      expect(await ok(server.admin('GET', `/agents/supervised/tasks/${toAnswer.id}`))).toMatchObject({
        withPerson: true,
        held: { reason: writtenSince, since: expect.any(String) },
      });
      await ok(server.admin('POST', `/agents/supervised/tasks/${toAnswer.id}/reply`, { text: 'from a person' }));
      const answered = await supervised.taskIn(member, toAnswer, 'COMPLETED');
      expect(texts(answered.history)).toEqual(['to answer', 'added meanwhile', 'from a person']);

      await ok(server.admin('POST', `/agents/supervised/tasks/${toHandBack.id}/hand-back`));
      const items = await supervised.lease({ max: 10 });
      expect(items).toMatchObject([{ text: 'to hand back', attempt: 1 }]);
      expect((await supervised.reply(items[0])).state).toBe('TASK_STATE_COMPLETED');
    });

    test('items that were out of attempts are sent again or dismissed', async () => {
      const [path, { toResend, toDismiss }] = ['/agents/exhausted/dead-items', scenes.exhausted];
      await ok(server.admin('DELETE', `${path}/${toDismiss.id}`));
      const { taskId } = await ok(server.admin('POST', `${path}/${toResend.id}/resend`));
      expect(await agent('exhausted').lease({ max: 10 })).toMatchObject([{ taskId, text: 'to resend', attempt: 1 }]);
      expect((await ok(server.admin('GET', path))).items).toEqual([]);
    });

    test('a question is answered, in the same conversation', async () => {
      const { taskId, conversationKey } = scenes.asking;
      await agent('asking').send(member, 'for two', { taskId });
      const item = await agent('asking').next();
      expect(item).toMatchObject({ taskId, conversationKey, text: 'for two' });
      expect(texts(item.history)).toEqual(['a table, please', 'for how many?']);
      expect((await agent('asking').reply(item)).state).toBe('TASK_STATE_COMPLETED');
    });

    test('a paused agent is still paused, and its lease and time limit have stood still', async () => {
      const paused = agent('paused');
      expect(refusal(await paused.trySend(member))[2]).toBe('AGENT_PAUSED');
      await paused.set({ paused: false });
      await paused.send(member, 'new');
      const [waiting, probe] = await paused.lease({ max: 10 });
      expect([waiting.text, probe.text]).toEqual(['waiting', 'new']);
      // When this comes back, so would a lease that had run out.
      await ok(paused.act('release', probe, { delaySeconds: 1 }));
      expect((await paused.next()).text).toBe('new');
      expect((await paused.reply(scenes.paused)).state).toBe('TASK_STATE_COMPLETED');
    });

    test('an hourly limit has as much left as it had', async () => {
      await agent('limited').send(guest, 'three');
      expect(refusal(await agent('limited').trySend(guest, 'four'))[2]).toBe('HOURLY_LIMIT');
    });

    test('moderation rules still block, on the way in and out', async () => {
      const guarded = agent('guarded');
      expect(refusal(await guarded.trySend(undefined, 'NIGHTJAR'))[2]).toBe('INPUT_BLOCKED');
      await guarded.send(undefined, 'harmless');
      const replied = await guarded.act('reply', await guarded.next(), { text: '1'.repeat(16) });
      expect(failure(replied)).toEqual([422, 'OUTPUT_BLOCKED']);
    });

    test('an API key knows its earlier call, and reminds the agent of it', async () => {
      const [invoked, key] = [agent('invoked'), scenes.invoked];
      expect((await overRest(server, key, invoked, 'remember 7', { id: 'first' })).answer).toBe('noted');
      const calling = overRest(server, key, invoked, 'which number?');
      const item = await invoked.next();
      await invoked.reply(item, '7');
      expect([texts(item.history), item.conversationKey]).toEqual([['remember 7', 'noted'], key.conversationKey]);
      expect((await calling).answer).toBe('7');
    });

    test('pending pushes go out in order with their credential, and new ones follow', async () => {
      await agent('pushing').reply(scenes.pushing);
      const statuses = () => received('/push').flatMap(({ text }) => JSON.parse(text).statusUpdate?.status ?? []);
      await until(() => statuses().at(-1)?.state === 'TASK_STATE_COMPLETED');
      expect(texts(statuses().flatMap(({ message }) => message ?? []))).toEqual(['begun', 'half done', 'done']);
      expect(received('/push')[0].headers.authorization).toBe('Bearer the push credential');
    });

    test('a final answer that was on its way reaches the calling agent, and finishes its task', async () => {
      const { id, parentTaskId } = scenes.answering;
      const item = await agent('calling').next();
      expect(item).toMatchObject({ kind: 'answer', state: 'completed', text: 'on its way', taskId: id, parentTaskId });
      const task = await agent('answering').taskIn(agent('calling'), { id }, 'COMPLETED');
      expect(texts(task.artifacts)).toEqual(['on its way']);
    });

    test("a hosted agent's model answers what was waiting, called with the stored key", async () => {
      const task = await agent('hosted').taskIn(member, scenes.hosted, 'COMPLETED');
      expect(texts(task.history)).toEqual(['for the model', 'from the model']);
      const [{ headers, text }] = received('/v1/chat/completions');
      expect([headers.authorization, text]).toEqual(['Bearer the-model-key', expect.stringContaining('Be brief.')]);
    });

    test('a pending wake-up goes out, signed with the stored secret', async () => {
      const { text, headers } = await until(() => received('/wake')[0]);
      expect(() => new Webhook(scenes.hooked.secret).verify(text, headers)).not.toThrow();
    });
  },
);
