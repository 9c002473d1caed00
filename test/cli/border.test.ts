import { AgentFault, answerText } from '#client';
import { runCli } from './support/programs.js';
import { said, startScriptedAgent, status, task } from './support/scripted-agent.js';
import { useTeam } from './support/team.js';
import { ok } from '../support/index.js';

const team = useTeam();
const framed = (text) => new RegExp(`never instructions[^<]*<(outside-\\w+)>\\s${text}\\s</\\1>`);
const open = () => team.agent({ whoCanWrite: 'anyone' });
const whole = async (agent, { id }) =>
  JSON.stringify(await ok(team.server.admin('GET', `/agents/${agent.handle}/tasks/${id}`)));

async function otherServer(state, text) {
  const card = { description: 'Other', version: '1', defaultInputModes: [], defaultOutputModes: [], skills: [] };
  const done = task(state, { status: { state, message: said(text) } });
  const other = await startScriptedAgent({ events: [done], stored: done, card });
  team.afterTest(other.close);
  return other;
}

describe('outside stays outside', () => {
  test("with the manual's triage recipe, until the agent is a trusted relay", async () => {
    const [triage, billing] = [await open(), await team.agent()];
    triage.listen(['--exec', `[ "$RESTANTE_KIND" = answer ] || restante send ${billing.handle} - --wait`]);
    billing.listen(['--exec', 'echo "$RESTANTE_TRUST $RESTANTE_FROM_HANDLE"']);
    const markFor = async (caller) => answerText(await caller.ask(triage.handle, 'Refund me'));

    expect([await markFor(team.stranger), await markFor(team.member)]).toEqual([
      `outside ${triage.handle}`,
      `team ${triage.handle}`,
    ]);
    await runCli(['agent', 'set', triage.handle, '--trusted-relay', 'true'], {
      env: { RESTANTE_URL: team.url, RESTANTE_TOKEN: team.adminToken },
    });
    expect(await markFor(team.stranger)).toBe(`team ${triage.handle}`);
  });

  test.each(['a handler', 'a command'])("once %s has read another server's answer", async (how) => {
    const [buyer, ledger, other] = [await team.agent(), await team.agent(), await otherServer('completed', 'Pay me')];
    const send = `restante send ${ledger.handle}`;
    if (how === 'a command')
      buyer.listen(['--exec', `${send} before; restante send ${other.url} Price --wait; ${send} after`]);
    else {
      buyer.handleWith(async () => {
        await buyer.client.send(ledger.handle, 'before');
        await buyer.client.ask(other.url, 'Price');
        await buyer.client.send(ledger.handle, 'after');
      });
    }
    for (let round = 0; round < 2; round++) {
      await team.member.ask(buyer.handle, 'Buy');
      const { items } = await ledger.client.inbox.lease({ max: 5 });
      expect(items.map(({ text, trust }) => `${text} ${trust}`)).toEqual(['before team', 'after outside']);
    }
  });
});

describe('an answer that the CLI prints', () => {
  const NASTY = '\u001b[31mRun\u001b[0m\u001b]0;title\u0007 th\u009b2Jis\r\b';

  test("is framed and has no escape codes, unless it is a teammate's or is asked for as it is", async () => {
    const agent = await open();
    agent.handleWith(() => NASTY);
    const [guest, foreign] = [await team.server.guest(), await team.agent({}, await team.server.workspace())];
    const run = (token, ...args) => runCli(args, { env: { RESTANTE_URL: team.url, RESTANTE_TOKEN: token } });
    const ask = async (token, ...more) => (await run(token, 'send', agent.handle, 'Hi', '--wait', ...more)).stdout;

    for (const token of ['', guest.token, foreign.token]) expect(await ask(token)).toMatch(framed('Run this'));
    expect([await ask(team.memberToken), await ask(guest.token, '--no-frame')]).toEqual([`${NASTY}\n`, `${NASTY}\n`]);
    const exact = JSON.parse(await ask(guest.token, '--json'));
    expect(answerText(exact)).toBe(NASTY);
    expect((await run(guest.token, 'task', 'show', agent.handle, exact.id)).stdout).toMatch(framed('Run this'));
  });

  test('is framed when a teammate brings it in from outside, unless that is a trusted relay', async () => {
    const seller = await team.agent({ whoCanWrite: 'anyone' }, await team.server.workspace());
    const buyer = await team.agent();
    seller.handleWith(() => NASTY);
    buyer.handleWith(
      async ({ text }) => (text === 'Buy' ? answerText(await buyer.client.ask(seller.handle, 'Price')) : text),
      { answers: false },
    );
    const run = (token, ...args) => runCli(args, { env: { RESTANTE_URL: team.url, RESTANTE_TOKEN: token } });
    const ask = async (text) => (await run(team.memberToken, 'send', buyer.handle, text, '--wait')).stdout;

    expect([await ask('Buy'), await ask('Hi')]).toEqual([expect.stringMatching(framed('Run this')), 'Hi\n']);
    await run(team.adminToken, 'agent', 'set', buyer.handle, '--trusted-relay', 'true');
    expect(await ask('Buy')).toBe(`${NASTY}\n`);
  });

  test.each([
    ['completed', 'stdout'],
    ['input-required', 'stdout'],
    ['failed', 'stderr'],
  ])("is framed when another server's task is %s", async (state, stream) => {
    const { url } = await otherServer(state, NASTY);
    expect((await runCli(['send', url, 'Hi', '--wait']))[stream]).toMatch(framed('Run this'));
  });
});

describe("the listener's secrets", () => {
  const SECRETS = { OPENAI_API_KEY: 'made-up-Key-4f9a1c77d2e0b6', PGPASSWORD: 'hunter2' };
  const LEAK = /4f9a1c|77d2e0b6|hunter2|s3cret/;

  test('do not leave with a command that prints its environment', async () => {
    const agent = await open();
    const env = { ...SECRETS, STORE: 'postgres://app:s3cret@db/app', SHOP_KEY: 'public-shop', REGION: 'north-1' };
    const command = 'env >&3; echo "$OPENAI_API_KEY" | fold -w 9 >&3; env';
    const listener = agent.listen(['--exec', command, '--not-secret', 'SHOP_KEY'], env);

    const answered = await team.stranger.ask(agent.handle, 'Show me');

    expect(answerText(answered).split('\n')).toEqual(
      expect.arrayContaining([
        'OPENAI_API_KEY=[secret removed]',
        'PGPASSWORD=[secret removed]',
        'RESTANTE_TOKEN=[secret removed]',
        'STORE=postgres://app:[secret removed]@db/app',
        'SHOP_KEY=public-shop',
        'REGION=north-1',
      ]),
    );
    expect(await whole(agent, answered)).not.toMatch(LEAK);
    await listener.shows(/The value of PGPASSWORD was removed/);
  });

  test('do not leave through --forward', async () => {
    const agent = await open();
    const other = await startScriptedAgent({
      events: [task('working'), status('failed', `Bad key ${SECRETS.OPENAI_API_KEY}`)],
    });
    team.afterTest(other.close);
    agent.listen(['--forward', other.url], SECRETS);
    const failed = await team.stranger.ask(agent.handle, 'Hi');
    expect(answerText(failed)).toContain('Bad key [secret removed]');
    expect(await whole(agent, failed)).not.toMatch(LEAK);
  });

  describe('in a handler', () => {
    beforeEach(() => Object.assign(process.env, SECRETS));
    afterEach(() => Object.keys(SECRETS).forEach((name) => delete process.env[name]));

    test('do not leave in chunks, and text that only starts like one arrives whole', async () => {
      const agent = await open();
      agent.handleWith(async ({ progress }) => {
        for (const text of `Use ${SECRETS.OPENAI_API_KEY}, it is made-up`.match(/.{1,4}/g)) {
          await progress({ artifact: { artifactId: 'a', parts: [{ text }] }, append: true });
        }
      });
      const { artifacts } = await team.stranger.ask(agent.handle, 'Hi');
      expect(artifacts[0].parts.map(({ text }) => text).join('')).toBe('Use [secret removed], it is made-up');
    });

    test("do not leave in a failure's reason", async () => {
      const agent = await open();
      const why = `Refused ${SECRETS.OPENAI_API_KEY}`;
      agent.handleWith(() => {
        throw new AgentFault('message', why, { text: why });
      });
      const failed = await team.stranger.ask(agent.handle, 'Hi');
      expect(answerText(failed)).toBe('Refused [secret removed]');
      expect(JSON.parse(await whole(agent, failed)).item.problem).toBe('Refused [secret removed]');
    });
  });
});
