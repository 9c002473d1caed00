import { Restante } from '#client';
import { test as base } from './fixtures.js';

export { expect, expectAccessible, PHONE } from './fixtures.js';

export const button = (within, name) => within.getByRole('button', { name, exact: true });
export const region = (page, name) => page.getByRole('region', { name, exact: true });
export const answerIn = ({ status }) => status.message.parts[0].text;

/** Holds the next such request in the browser. Resolves to a function that waits for it and lets it go. */
export async function holdBack(page, url) {
  let hold;
  const held = new Promise((resolve) => (hold = resolve));
  await page.route(url, (route) => hold(route), { times: 1 });
  return async () => (await held).continue();
}

/** Lets the next such request reach the server, and keeps its response from the page. */
export const loseResponse = (page, url) =>
  page.route(url, (route) => route.fetch().then(() => route.abort()), { times: 1 });

/** `listen(agent, handler)` runs the client library's listener until the test ends, and returns the jobs that it gets. */
export const test = base.extend({
  async listen({ server }, use) {
    const stop = new AbortController();
    const running = [];
    await use((agent, handler) => {
      const jobs = [];
      const client = new Restante({ url: server.url, token: agent.token });
      running.push(client.listen((job) => (jobs.push(job), handler(job)), { signal: stop.signal }));
      return jobs;
    });
    stop.abort();
    await Promise.all(running);
  },
});
