import { randomUUID } from 'node:crypto';
import { moderated } from '../moderation/support.js';
import { until, useSharedServer } from '../support/index.js';
import { sendJson, useServices } from '../support/model.js';
import { ANY_FILE, raw, stored } from './support.js';

const server = useSharedServer();
const services = useServices();

test('a repeat waits for the check of its files that is under way, and starts no second', async () => {
  const service = await services.moderator();
  const { agent, slug } = await moderated(server, { endpoint: service.settings }, ANY_FILE);
  const guest = await server.guest(slug);
  const pass = (response) => sendJson(response, 200, { results: [{ flagged: false }] });
  const ofTheFile = [];
  service.fault = (response, { input }) => (input.includes('a long log') ? ofTheFile.push(response) : pass(response));
  const message = { messageId: randomUUID(), parts: [{ text: 'See this.' }, raw('a long log')] };

  const first = agent.send(guest, message);
  await until(() => ofTheFile.length === 1, 'the check of the file');
  const repeat = agent.send(guest, message);
  await until(() => service.requests.length >= 3, "the check of the repeat's words");
  // A whole other message gets through meanwhile, so the repeat has had its turn.
  await agent.send(undefined, { parts: [raw('a short one')] });
  ofTheFile.forEach(pass);

  expect(ofTheFile).toHaveLength(1);
  expect((await repeat).id).toBe((await first).id);
  expect((await stored(agent)).files).toBe(2);
});

test('a service gets one call for each piece of a file, however long its name is', async () => {
  const service = await services.moderator();
  const { agent } = await moderated(server, { endpoint: service.settings }, ANY_FILE);
  await agent.send(undefined, { parts: [raw('word '.repeat(20_000), `${'n'.repeat(5000)}.txt`)] });
  // One for the message, and four for 100,000 characters.
  expect(service.requests).toHaveLength(5);
});
