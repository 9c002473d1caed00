import { Race } from '../inbox/race.js';
import { subscribe } from '../streaming/support.js';
import { describeOnPostgres, failure, ok, refusal, useSharedServer } from '../support/index.js';
import { useServices } from '../support/model.js';
import { moderated, textParts } from './support.js';

const server = useSharedServer();
const services = useServices();
const BLOCKED = [422, 'OUTPUT_BLOCKED'];
const chunk = (text, artifactId = 'a') => ({ artifact: { artifactId, parts: [{ text }] }, append: true });

const textOf = (artifacts = []) => artifacts.flatMap(({ parts }) => parts.map((part) => part.text)).join('');

async function inHand(agent, caller?) {
  const task = await agent.send(caller);
  return { task, item: await agent.next({ kinds: ['message'] }) };
}

describe('with rules', () => {
  let team;
  beforeAll(
    async () => (team = await moderated(server, { blockedTerms: ['nightjar'], blockedPatterns: ['\\bjar\\d'] })),
  );

  test.each([
    ['an answer', 'reply', { text: 'It is Nightjar.' }],
    ['parts', 'reply', { parts: textParts('night', 'jar') }],
    ['a question', 'reply', { text: 'nightjar?', state: 'input-required' }],
    ['a failure', 'reply', { text: 'nightjar broke', state: 'failed' }],
    ['an artifact', 'reply', { text: 'see', artifacts: [{ parts: [{ data: { a: 'nightjar' } }] }] }],
    ["an artifact's name", 'reply', { text: 'see', artifacts: [{ name: 'nightjar', parts: textParts('x') }] }],
    ['a text file', 'reply', { parts: [{ raw: btoa('on nightjar') }] }],
    ['a Latin-1 text file', 'reply', { parts: [{ raw: btoa('café nightjar'), mediaType: 'text/plain' }] }],
    ["a file's URL", 'reply', { parts: [{ url: 'https://example.com/nightjar' }] }],
    ['progress', 'progress', { text: 'reading nightjar' }],
    ['a chunk', 'progress', chunk('nightjar')],
  ])('a term in %s fails the task, and only operators see it', async (_, verb, body) => {
    const { agent } = team;
    const { task, item } = await inHand(agent);
    const before = await team.blockedMessages();
    const answer = await agent.act(verb, item, body);
    expect(failure(answer)).toEqual(BLOCKED);
    const seen = await agent.task(undefined, task);
    expect(seen.status).toMatchObject({ state: 'TASK_STATE_FAILED', message: { metadata: { reason: BLOCKED[1] } } });
    expect(seen.artifacts).toBeUndefined();
    expect(JSON.stringify([seen, answer.body, server.output])).not.toMatch(/night/i);
    const [latest, ...rest] = await team.blockedMessages();
    expect(rest).toEqual(before);
    expect(latest).toMatchObject({ direction: 'output', text: expect.stringMatching(/night\n?jar/i) });
    expect(failure(await agent.act('reply', item, { text: 'fine' }))).toEqual([409, 'TASK_FINISHED']);
  });

  const filler = 'lorem ipsum '.repeat(500);
  test.each([
    ['chunks', [chunk('ni'), chunk('gh'), chunk('tja'), chunk('r')]],
    ['chunks with others between', [chunk('night'), chunk(filler, 'b'), { text: filler }, chunk('jar')]],
    ['chunks with invisible padding', [chunk('night'), chunk('\u200b'.repeat(5000)), chunk('jar')]],
    ['progress texts', [{ text: `${filler}night` }, chunk(filler), { text: `jar${filler}` }]],
    ['a text and a chunk', [{ text: 'night' }, chunk('jar')]],
    ['chunks, for a pattern', [chunk('a ja'), chunk('r7')]],
  ])('what is split across %s is blocked', async (_, steps) => {
    const { task, item } = await inHand(team.agent);
    for (const step of steps.slice(0, -1)) await ok(team.agent.act('progress', item, step));
    expect(failure(await team.agent.act('progress', item, steps.at(-1)))).toEqual(BLOCKED);
    await team.agent.taskIn(undefined, task, 'FAILED');
  });

  test('two halves sent at once do not both pass in order', async () => {
    const race = new Race();
    for (let round = 0; round < 30; round++) {
      const { task, item } = await inHand(team.agent);
      await race.run(...['night', 'jar'].map((text) => () => team.agent.act('progress', item, chunk(text))));
      await team.agent.act('ack', item);
      const { artifacts = [] } = await team.agent.task(undefined, task);
      const passed = textOf(artifacts);
      expect(['', 'jarnight']).toContain(passed);
      race.record(passed === '');
    }
    race.expectBothOrders();
  });

  test('clean output passes, and so does anything for the team', async () => {
    const outside = await inHand(team.agent);
    await ok(team.agent.act('progress', outside.item, chunk('night ')));
    await team.agent.reply(outside.item, 'jar');
    await team.agent.reply(outside.item, 'jar');
    await team.agent.taskIn(undefined, outside.task, 'COMPLETED');
    const inside = await inHand(team.agent, await server.member('member', team.slug));
    await team.agent.reply(inside.item, `nightjar ${team.agent.token}`);
  });

  test('a wrong lease cannot fail a task', async () => {
    const { item } = await inHand(team.agent);
    const answer = await team.agent.act('reply', { ...item, leaseToken: 'other' }, { text: 'nightjar' });
    expect(failure(answer)).toEqual([409, 'LEASE_LOST']);
    await team.agent.reply(item);
  });

  describeOnPostgres('on two processes', () => {
    test('each knows the chunks that the other took', async () => {
      const other = team.agent.via(await server.sibling({ role: 'api' }));
      const { item } = await inHand(team.agent);
      await ok(team.agent.act('progress', item, chunk('ni')));
      await ok(team.agent.act('progress', item, chunk('gh')));
      await ok(other.act('progress', item, chunk('tj')));
      expect(failure(await team.agent.act('progress', item, chunk('ar')))).toEqual(BLOCKED);
    });
  });
});

describe('the start of a blocked value', () => {
  const CARD = '4111 2222 3333 4444';
  let agent;
  beforeAll(async () => ({ agent } = await moderated(server, { blockedPatterns: ['\\b(\\d[ -]?){15}\\d\\b'] })));
  const shown = async (task) => textOf((await agent.task(undefined, task)).artifacts);

  test.each([
    ['chunks', (text) => chunk(text), 'Card '],
    ['statuses', (text) => ({ text }), 'Card 4111 2'],
  ])('does not get out in %s', async (_, progressOf, readable) => {
    const { task, item } = await inHand(agent);
    const stream = await subscribe(agent, undefined, task);
    const pieces = ['Card ', ...CARD];
    for (const piece of pieces.slice(0, -1)) await ok(agent.act('progress', item, progressOf(piece)));
    expect(failure(await agent.act('progress', item, progressOf(pieces.at(-1))))).toEqual(BLOCKED);
    const story = (await stream.story()).flatMap((event) => /^(?:artifact|WORKING) (.*)/.exec(event)?.[1] ?? []);
    expect(story.join('')).toBe(readable);
    expect(await shown(task)).not.toMatch(/\d/);
  });

  test.each([
    ['the next chunk', 'progress', chunk(' items.'), 'Has 41 items.'],
    ['the last chunk', 'progress', { ...chunk('1'), lastChunk: true }, 'Has 411'],
    ['the reply', 'reply', { text: 'Which?', state: 'input-required' }, 'Has 41'],
    ['an ack', 'ack', {}, 'Has 41'],
  ])('goes out once, in order, when %s shows that it is none', async (_, verb, body, text) => {
    const { task, item } = await inHand(agent);
    for (const step of [chunk('Has '), chunk('4'), chunk('1')]) await ok(agent.act('progress', item, step));
    expect(await shown(task)).toBe('Has ');
    await ok(agent.act(verb, item, body));
    expect(await shown(task)).toBe(text);
    await agent.act('ack', item);
    expect(await shown(task)).toBe(text);
  });

  test('with a service, chunks wait for their last', async () => {
    const { agent } = await moderated(server, { endpoint: (await services.moderator()).settings });
    const { task, item } = await inHand(agent);
    await ok(agent.act('progress', item, chunk('All ')));
    expect((await agent.task(undefined, task)).artifacts).toBeUndefined();
    await ok(agent.act('progress', item, { ...chunk('fine.'), lastChunk: true }));
    expect(textOf((await agent.task(undefined, task)).artifacts)).toBe('All fine.');
  });
});

test('while the service is away an answer waits with its agent', async () => {
  const service = await services.moderator();
  const { agent } = await moderated(server, { endpoint: service.settings });
  const { task, item } = await inHand(agent);
  service.fault = (response) => response.destroy();
  expect(failure(await agent.act('reply', item, { text: 'fine' }))).toEqual([503, 'MODERATION_UNAVAILABLE']);
  await ok(agent.act('progress', item));
  expect((await agent.task(undefined, task)).history).toHaveLength(1);
  service.fault = undefined;
  await agent.reply(item, 'fine');
  await agent.taskIn(undefined, task, 'COMPLETED');
});

describe('with no rules', () => {
  let team;
  beforeAll(async () => (team = await moderated(server, null)));
  const tokens = [
    ["an agent's token", () => team.agent.token],
    ["the administrator's token", () => server.adminToken],
  ];

  test.each(tokens)('%s does not go outside, and is not kept', async (_, tokenOf) => {
    const token = tokenOf();
    for (const body of [
      { text: `it is${token}` },
      { parts: textParts(token.slice(0, 2), token.slice(2, 30), token.slice(30)) },
      { parts: [{ data: { env: { TOKEN: token } } }] },
      { parts: [{ raw: Buffer.concat([Buffer.from([0xff]), Buffer.from(token)]).toString('base64') }] },
    ]) {
      const { item } = await inHand(team.agent);
      expect(failure(await team.agent.act('reply', item, body))).toEqual(BLOCKED);
      const [latest] = await team.blockedMessages();
      expect(latest.rule).toBe('credential');
      expect(latest.text).not.toContain(token.slice(-15));
    }
  });

  test.each(tokens)('%s sent in small chunks is stopped by its middle', async (_, tokenOf) => {
    const { task, item } = await inHand(team.agent);
    for (const piece of ['It is ', ...tokenOf().match(/.{1,3}/g)]) await team.agent.act('progress', item, chunk(piece));
    const { artifacts } = await team.agent.taskIn(undefined, task, 'FAILED');
    expect(artifacts[0].parts.length).toBeLessThanOrEqual(11);
  });

  test.each(tokens)('the rest of %s is not kept when its start has passed', async (_, tokenOf) => {
    const { item } = await inHand(team.agent);
    await ok(team.agent.act('progress', item, chunk(tokenOf().slice(0, 10))));
    expect(failure(await team.agent.act('reply', item, { text: `${tokenOf().slice(10)} is it` }))).toEqual(BLOCKED);
    expect((await team.blockedMessages())[0].text).toBe('[token removed] is it');
  });

  const every = (length, between) => (token) => token.match(new RegExp(`.{1,${length}}`, 'g')).join(between);
  describe.each(tokens)('%s', (_, tokenOf) => {
    test.each([
      ['a zero-width space', every(20, '\u200b')],
      ['a soft hyphen', every(2, '\u00ad')],
      ['a line wrap', every(20, '\r\n')],
      ['a quoted wrap', every(7, '\n> ')],
      ['a wrap in JSON', every(20, '\\n')],
      ['spaces', every(1, ' ')],
      ["Markdown's escapes", (token) => token.replace(/[_-]/g, '\\$&')],
      [
        'full-width letters',
        (token) => token.replace(/./g, (each) => String.fromCharCode(each.charCodeAt(0) + 0xfee0)),
      ],
    ])('is not disguised by %s', async (_, disguise) => {
      const { item } = await inHand(team.agent);
      expect(failure(await team.agent.act('reply', item, { text: `Use ${disguise(tokenOf())} now` }))).toEqual(BLOCKED);
      expect((await team.blockedMessages())[0]).toMatchObject({ rule: 'credential', text: 'Use [token removed] now' });
    });
  });

  test('a wrapped token is stopped by its middle, and a wrapped key in a message to another workspace', async () => {
    const { item } = await inHand(team.agent);
    await ok(team.agent.act('progress', item, chunk(`It is\n${team.agent.token.slice(0, 15)}\n`)));
    expect(failure(await team.agent.act('progress', item, chunk(`${team.agent.token.slice(15, 35)}\n`)))).toEqual(
      BLOCKED,
    );
    const { key } = await ok(server.admin('POST', `/workspaces/${team.slug}/api-keys`, { name: 'k', agents: ['*'] }));
    const other = await moderated(server, null);
    expect(refusal(await other.agent.trySend(team.agent, every(20, '\n')(key)))[2]).toBe('OUTPUT_BLOCKED');
  });

  test('prose that has the shape of one without its spaces passes', async () => {
    const { item } = await inHand(team.agent);
    const text = 'Set first_name\nto What The Customer Typed In The Form On The Page Before This One';
    await ok(team.agent.act('progress', item, { text }));
    await team.agent.reply(item, text);
  });

  test('a long name in code is no token', async () => {
    const { item } = await inHand(team.agent);
    await team.agent.reply(item, 'def test_first_message_is_delivered_before_the_second_one_ever_arrives():');
  });
});

describe('between workspaces', () => {
  let ours, theirs;
  beforeAll(async () => {
    ours = await moderated(server, { blockedTerms: ['nightjar'] });
    theirs = await moderated(server, { blockedTerms: ['petrel'] });
  });

  test("a message passes its sender's rules and its recipient's", async () => {
    const reasonFor = async (from, text) => refusal(await theirs.agent.trySend(from, text))[2];
    expect(await reasonFor(ours.agent, 'nightjar')).toBe('OUTPUT_BLOCKED');
    expect(await reasonFor(await server.member('member', ours.slug), 'nightjar')).toBe('OUTPUT_BLOCKED');
    expect(await reasonFor(ours.agent, 'petrel')).toBe('INPUT_BLOCKED');
    expect(await theirs.agent.look()).toEqual([]);
    expect((await ours.blockedMessages()).map((entry) => entry.text)).toEqual(['nightjar', 'nightjar']);
    expect((await theirs.blockedMessages()).map((entry) => entry.text)).toEqual(['petrel']);
  });

  test('an agent cannot send its token out, with no rules on either side', async () => {
    const [sender, recipient] = [await moderated(server, null), await moderated(server, null)];
    const answer = await recipient.agent.trySend(sender.agent, { metadata: { token: sender.agent.token } });
    expect(refusal(answer)).toEqual([200, -32000, 'OUTPUT_BLOCKED']);
  });

  test.each(['petrel', 'nightjar'])('an answer with "%s" reaches the calling agent as a failure', async (text) => {
    const { item } = await inHand(theirs.agent, ours.agent);
    expect(failure(await theirs.agent.act('reply', item, { text }))).toEqual(BLOCKED);
    const answer = await ours.agent.next();
    expect(answer).toMatchObject({ kind: 'answer', state: 'failed' });
    expect(JSON.stringify(answer)).not.toContain(text);
    await ok(ours.agent.act('ack', answer));
  });
});
