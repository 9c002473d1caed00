import { Webhook } from 'standardwebhooks';
import { ok, startReceiver, until } from '../support/index.js';

export const addChannel = (server, slug, fields) =>
  server.admin('POST', `/workspaces/${slug}/alert-channels`, { patienceSeconds: 0, ...fields });

export const channelsOf = async (server, slug) =>
  (await ok(server.admin('GET', `/workspaces/${slug}/alert-channels`))).items;

/** Waits for `probe`, and has the server look for alerts meanwhile in place of its timer. */
export const looking = (server, probe, what?) =>
  until(async () => (await probe()) || !(await server.sql(`SELECT signal('alerts', '')`)), what);

/** Makes a workspace's waiting deliveries due, once an attempt at one has failed. */
export async function retryNow(server, slug) {
  const retry = () => ok(server.admin('POST', `/workspaces/${slug}/deliveries/retry`, { since: '2000-01-01T00:00Z' }));
  await until(async () => (await retry()).retried > 0, 'a delivery to retry');
}

/** As if all that the channel remembers had happened that much earlier. */
export function passTime(server, channel, minutes) {
  const isTime = (key, value) => key !== 'newest' && typeof value === 'number' && value > 1e12;
  return until(async () => {
    const [{ memory, version }] = await server.sql('SELECT memory, version FROM alert_channels WHERE id = $1', [
      channel.id,
    ]);
    const earlier = JSON.stringify(memory, (key, value) => (isTime(key, value) ? value - minutes * 60_000 : value));
    const update =
      'UPDATE alert_channels SET memory = $3, version = version + 1 WHERE id = $1 AND version = $2 RETURNING 1';
    return (await server.sql(update, [channel.id, version, earlier])).length > 0;
  });
}

/** A new workspace whose alerts go to a receiver. `close` deletes it. */
export async function watchedTeam(server) {
  const [slug, receiver] = [await server.workspace(), await startReceiver()];
  const team = {
    slug,
    receiver,
    member: await server.member('member', slug),
    agent: (fields?) => server.agent(fields, slug),
    async watch(fields = {}) {
      team.channel = await ok(addChannel(server, slug, { kind: 'webhook', target: receiver.url, ...fields }));
    },
    /** The nth alert, counted from 1, with its signature checked. */
    async alert(nth) {
      const { text, headers } = await looking(server, () => receiver.requests[nth - 1], `alert ${nth}`);
      return new Webhook(team.channel.secret).verify(text, headers);
    },
    texts: async (nth) => (await team.alert(nth)).data.items.map(({ text }) => text),
    async close() {
      await ok(server.admin('DELETE', `/workspaces/${slug}`));
      receiver.close();
    },
  };
  return team;
}
