import { failure, describeEachWay, ok, refusal, tally, times, useSharedServer } from '../support/index.js';
import { apiError, sendJson, useServices } from '../support/model.js';
import { moderated, textParts } from './support.js';

const server = useSharedServer();
const services = useServices();
const BLOCKED = [200, -32000, 'INPUT_BLOCKED'];
const AWAY = [503, -32000, 'MODERATION_UNAVAILABLE'];

describeEachWay(server, () => {
  describe('terms and patterns', () => {
    let team;
    beforeAll(async () => {
      team = await moderated(server, {
        blockedTerms: ['Nightjar', 'straße', 'café', 'ΟΔΟΣ', 'launch code', "o'brien", 'q4-merger', 'l’été', 'plan_b'],
        blockedPatterns: ['\\bcard \\d{4}\\b', '^(a+)+b$'],
      });
    });

    test.each([
      ['another case', textParts('the NIGHTJAR project')],
      ['full-width letters', textParts('ｎｉｇｈｔｊａｒ')],
      ['invisible characters', textParts('night\u200bj\u00adar')],
      ['full case folding', textParts('STRASSE')],
      ['a capital sharp s', textParts('STRAẞE')],
      ['a final sigma inside a word', textParts('οδοσα')],
      ['a split across parts', textParts('nig', '', 'htj', 'ar')],
      ['an accent in the next part', textParts('cafe', '\u0301')],
      ['other spacing', textParts('launch \r\n\tcode')],
      ['a word in each part', textParts('launch', 'code')],
      ['a typographic apostrophe', textParts('Ask O’Brien')],
      ['a typed apostrophe for a typographic one', textParts("L'été")],
      ['an en dash', textParts('the Q4–merger')],
      ['a non-breaking hyphen', textParts('the Q4\u2011merger')],
      ["Markdown's escapes", textParts('plan\\_b')],
      ['a value in data', [{ data: { deep: ['launch\ncode'] } }]],
      ['a key in data', [{ data: { nightjar: 1 } }]],
      ['text and then data', [{ text: 'night' }, { data: 'jar' }]],
      ['metadata', [{ text: 'hi', metadata: { note: 'nightjar' } }]],
      ['a pattern', textParts('my CARD １２３４ here')],
      ['a pattern at the border of a part', textParts('card 1234', '5')],
    ])('blocks %s', async (_, parts) => {
      expect(refusal(await team.agent.trySend(undefined, { parts }))).toEqual(BLOCKED);
      expect(await team.agent.look()).toEqual([]);
    });

    test('other text passes unchanged, also what would stall a backtracking engine', async () => {
      for (const text of ['night jar, card 12345, cafe \0', `${'a'.repeat(31_000)}!`]) {
        await team.agent.send(undefined, text);
        const item = await team.agent.next();
        expect(item.text).toBe(text);
        await ok(team.agent.act('ack', item));
      }
    });

    test('the team is not moderated, but a guest of the workspace is', async () => {
      const { agent, slug } = await moderated(server, { blockedTerms: ['nightjar'] });
      await agent.send(await server.member('member', slug), 'nightjar');
      expect(refusal(await agent.trySend(await server.guest(slug), 'nightjar'))).toEqual(BLOCKED);
    });
  });

  test('the caller is not told the rule, and operators read the message', async () => {
    const { agent, slug, blockedMessages } = await moderated(server, { blockedTerms: ['Nightjar'] });
    const guest = await server.guest(slug);
    expect((await agent.trySend(guest, 'about nightjar\0')).text).not.toMatch(/nightjar/i);
    expect(await blockedMessages()).toMatchObject([
      {
        direction: 'input',
        rule: 'term',
        matched: 'Nightjar',
        text: 'about nightjar\0',
        from: { kind: 'guest', handle: guest.handle },
        to: { handle: agent.handle },
      },
    ]);
    const read = async (who) => (await server.as(who.token, 'GET', `/workspaces/${slug}/blocked-messages`)).status;
    const readers = [server.member('operator', slug), server.member('member', slug), server.member('owner'), agent];
    expect(await Promise.all(readers.map(async (who) => read(await who)))).toEqual([200, 403, 404, 403]);
  });

  test('blocked messages use up the hourly limit exactly, and a refused one is not moderated', async () => {
    const service = await services.moderator();
    const { agent } = await moderated(server, { endpoint: service.settings }, { hourlyLimit: 4 });
    const answers = await times(12, () => agent.trySend(undefined, 'a menace'));
    expect(tally(answers.map((answer) => refusal(answer)[2]))).toEqual({ INPUT_BLOCKED: 4, HOURLY_LIMIT: 8 });
    const asked = service.requests.length;
    expect(refusal(await agent.trySend(undefined, 'hello'))[2]).toBe('HOURLY_LIMIT');
    expect(service.requests).toHaveLength(asked);
  });

  test('a repeat of an accepted message is not moderated again', async () => {
    const { agent, slug, setRules } = await moderated(server, null);
    const guest = await server.guest(slug);
    const task = await agent.send(guest, 'nightjar', { messageId: 'm' });
    await setRules({ blockedTerms: ['nightjar'] });
    expect((await agent.send(guest, 'nightjar', { messageId: 'm' })).id).toBe(task.id);
    expect(refusal(await agent.trySend(guest, 'nightjar', { taskId: task.id }))).toEqual(BLOCKED);
  });
});

describe('a moderation service', () => {
  test('gets the text and its own key, and its verdict holds', async () => {
    const service = await services.moderator();
    const team = await moderated(server, { endpoint: { ...service.settings, apiKey: 'sk-moderation' } });
    await team.agent.send(undefined, 'hello');
    expect(service.requests).toMatchObject([
      {
        path: '/v1/moderations',
        headers: { authorization: 'Bearer sk-moderation' },
        body: { model: 'test-model', input: 'hello' },
      },
    ]);
    expect(refusal(await team.agent.trySend(undefined, { parts: textParts('men', 'ace') }))).toEqual(BLOCKED);
    expect(refusal(await team.agent.trySend(undefined, `${'x'.repeat(29_997)}menace`))).toEqual(BLOCKED);
    expect((await team.blockedMessages())[0]).toMatchObject({ rule: 'endpoint', matched: 'violence' });
  });

  test.each([
    ['an error', (response, { input }) => sendJson(response, 500, apiError(`Failed on ${input}`, 'server_error'))],
    ['no results', (response) => sendJson(response, 200, { results: [] })],
    ['no verdict', (response) => sendJson(response, 200, { results: [{ categories: {} }] })],
    ['a web page', (response) => response.end('<html>')],
    ['a dropped connection', (response) => response.destroy()],
  ])('lets nothing pass on %s, which costs the sender nothing', async (_, fault) => {
    const service = await services.moderator();
    const { agent } = await moderated(server, { endpoint: service.settings }, { hourlyLimit: 1 });
    service.fault = fault;
    const answer = await agent.trySend(undefined, 'private words');
    expect(refusal(answer)).toEqual(AWAY);
    expect(answer.headers.get('retry-after')).toBe('5');
    expect(await agent.look()).toEqual([]);
    expect(server.output).not.toContain('private words');
    service.fault = undefined;
    await agent.send(undefined, 'private words');
  });
});

describe('the settings', () => {
  test.each([
    [{ blockedPatterns: ['(unclosed'] }, 'blockedPatterns[0]'],
    [{ blockedPatterns: ['ok', '(a)\\1'] }, 'blockedPatterns[1]'],
    [{ blockedPatterns: ['(a'] }, 'holds "(a", which is not in RE2 syntax: missing closing ). '],
    [{ blockedPatterns: ['x*'] }, 'matches empty text'],
    [{ blockedPatterns: ['a{1000}b{1000}c{1000}'] }, 'too complex'],
    [{ blockedPatterns: Array(7).fill('a{400}') }, 'too complex together'],
    [{ blockedTerms: ['\u200b'] }, 'no visible character'],
    [{ blockedTerms: [' '] }, 'blockedTerms'],
    [{ terms: [] }, 'not a known field'],
    [{ endpoint: { baseUrl: 'http://127.0.0.1:1/v1/moderations', model: 'm' } }, 'endpoint.baseUrl'],
  ])('refuse %j', async (moderation, cause) => {
    const answer = await server.admin('PATCH', '/workspaces/main', { moderation });
    expect(failure(answer)).toEqual([400, 'INVALID_REQUEST']);
    expect(answer.body.error.message).toContain(cause);
  });

  test("keep the service's key sealed, and drop it when its address changes", async () => {
    const [first, second] = [await services.moderator(), await services.moderator()];
    const { agent, slug, setRules } = await moderated(server, { endpoint: { ...first.settings, apiKey: 'sk-hidden' } });
    const view = await setRules({ blockedTerms: ['nightjar'], endpoint: first.settings });
    expect(view.moderation.endpoint).toEqual({ ...first.settings, hasApiKey: true });
    const audit = await server.sql('SELECT * FROM audit_entries');
    expect(JSON.stringify([view, audit, await server.sql('SELECT * FROM workspaces')])).not.toContain('sk-hidden');
    await agent.send(undefined);
    await setRules({ endpoint: second.settings });
    await agent.send(undefined);
    const keys = [first, second].map((service) => service.requests[0].headers.authorization);
    expect(keys).toEqual(['Bearer sk-hidden', undefined]);

    const member = await server.member('member', slug);
    expect(await ok(server.as(member.token, 'GET', `/workspaces/${slug}`))).not.toHaveProperty('moderation');
  });

  test('can be tried on a text, which is not recorded', async () => {
    const { slug, blockedMessages } = await moderated(server, { blockedPatterns: ['\\d{3}'] });
    const trial = (text) => ok(server.admin('POST', `/workspaces/${slug}/moderation/test`, { text }));
    expect(await trial('a 123')).toEqual({ blocked: true, rule: 'pattern', matched: '\\d{3}' });
    expect(await trial('a 12')).toEqual({ blocked: false });
    expect(await blockedMessages()).toEqual([]);
  });
});
