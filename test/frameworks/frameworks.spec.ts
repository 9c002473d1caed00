import { randomUUID } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import pLimit from 'p-limit';
import { removeScratchDirectories, stopPrograms } from '../cli/support/programs.js';
import { ok, until, useServer } from '../support/index.js';
import { LOCAL_SERVICES } from '../support/model.js';
import { ANSWER, createAgent, listen, QUESTION, REASON, SLOW_MS, startModel } from './agents.js';
import { ADK_ERRORS, CLIENTS, MASTRA_OVER_1, PLAIN_STRANDS } from './clients.js';

const server = useServer(LOCAL_SERVICES);
const ANSWERERS = ['listen', 'hosted'];
const agents = { listen: {}, hosted: {} };
let guest;
let model;

async function startAgent(answerer, door, flags) {
  const hosted = ['--hosted', JSON.stringify({ baseUrl: `${model.url}/v1`, model: 'test-model' })];
  const agent = await createAgent(server, `${door}-${answerer}`, answerer === 'hosted' ? [...flags, ...hosted] : flags);
  const received =
    answerer === 'hosted'
      ? () => model.requests.map(({ text }) => text).join()
      : listen(server, agent, ['--concurrency', '32']);
  const link = await ok(server.admin('POST', `/agents/${agent.handle}/links`, { guest: guest.handle }));
  agents[answerer][door] = { ...agent, received, link: link.url };
  const isListening = ({ handle, listening }) => handle === agent.handle && listening;
  if (answerer === 'listen')
    await until(async () => (await ok(server.as(agent.token, 'GET', '/team'))).items.some(isListening));
}

beforeAll(async () => {
  [guest, model] = await Promise.all([server.guest(), startModel()]);
  await Promise.all(
    ANSWERERS.flatMap((answerer) => [
      startAgent(answerer, 'open', ['--who-can-write', 'anyone']),
      startAgent(answerer, 'closed', ['--who-can-write', 'listed', '--allowed-handles', guest.handle]),
    ]),
  );
});

afterAll(async () => {
  model?.close();
  await stopPrograms();
  removeScratchDirectories();
});

const loading = pLimit(availableParallelism());

/** Starts a call, and waits until its message has arrived. Any number may wait for answers, but few load at once. */
function start(client, address, text, hasArrived) {
  return loading(async () => {
    let ended = false;
    const output = client.ask(address, text).finally(() => (ended = true));
    await Promise.race([output, until(() => ended || hasArrived())]);
    return { output };
  });
}

/** What the client shows, after a check that the agent got the message once. */
async function shown(client, answerer, way, words) {
  const { url, link, received } = agents[answerer][way === 'open' ? 'open' : 'closed'];
  const address = { open: { url }, token: { url, token: guest.token }, link: { url: link } }[way];
  const mark = randomUUID();
  const arrivals = () => received().split(mark).length - 1;
  const output = await (await start(client, address, `Please ${words}. ${mark}`, arrivals)).output;
  expect({ output, arrivals: arrivals() }).toEqual({ output, arrivals: 1 });
  return output;
}

async function callAbsentAgent(client) {
  const agent = await server.agent({ whoCanWrite: 'anyone' });
  const hasArrived = async () => (await agent.look()).length > 0;
  return { agent, ...(await start(client, { url: `${agent.url}/` }, 'Please answer.', hasArrived)) };
}

// Not in a `describe` for each client, since Jest would then wait for one client's slow cases before the next begins.
for (const client of CLIENTS) {
  const check = (what, body) => test.concurrent(`${client.name} ${what}`, body);
  const ways = ['open', client.needsLink ? 'link' : 'token'];

  for (const [words, when] of [
    ['answer slowly', 'after 20 s'],
    ['answer', 'at once'],
  ]) {
    for (const answerer of ANSWERERS) {
      for (const way of ways) {
        check(`gets the answer once: ${answerer}, ${way}, ${when}`, async () => {
          expect(await shown(client, answerer, way, words)).toBe(ANSWER);
        });
      }
    }
  }

  if (!client.needsLink) {
    check('can use a link too', async () => expect(await shown(client, 'listen', 'link', 'answer')).toBe(ANSWER));
  }

  for (const [what, words, expected] of [
    ['a question', 'ask back', QUESTION],
    ["a failure's reason", 'give up', REASON],
  ]) {
    check(`shows ${what}`, async () => expect(await shown(client, 'listen', ways[1], words)).toBe(expected));
    check(`shows ${what} after 20 s`, async () => {
      expect(await shown(client, 'listen', ways[1], `${words} slowly`)).toBe(expected);
    });
  }

  check("shows that a hosted agent's model refused the message", async () => {
    expect(await shown(client, 'hosted', 'open', 'give up')).toMatch(/model/);
  });

  if (client.stays) {
    check('waits for an agent that is away', async () => {
      const { agent, output } = await callAbsentAgent(client);
      expect(await Promise.race([output, delay(SLOW_MS, 'still waiting')])).toBe('still waiting');
      await agent.reply(await agent.next(), ANSWER);
      expect(await output).toBe(ANSWER);
    });
  } else {
    check('says that the message is kept when the agent is away', async () => {
      const { agent, output } = await callAbsentAgent(client);
      const [{ taskId }] = await agent.look();
      expect(await output).toContain(`Your message is kept, as task ${taskId}.`);
    });
  }
}

test.concurrent("Mastra's opt-in to A2A 1.0 doubles the answer, as the manual warns", async () => {
  expect(await shown(MASTRA_OVER_1, 'listen', 'token', 'answer')).toBe(`${ANSWER}\n${ANSWER}`);
});

test.concurrent('Strands needs no client factory for a link', async () => {
  expect(await shown(PLAIN_STRANDS, 'listen', 'link', 'answer')).toBe(ANSWER);
});

test.concurrent("ADK has a failure's reason as an error", async () => {
  expect(await shown(ADK_ERRORS, 'listen', 'link', 'give up')).toBe(REASON);
});
