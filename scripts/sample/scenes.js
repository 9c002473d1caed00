// What a sample holds. Each scene leaves agents of its own in some state, and returns what the test needs to go on.
// The test opens a sample as if it were ten minutes old: a minute has run out by then, and a day has not.
import { message } from '../../test/support/agent.js';
import { call, ok } from '../../test/support/http.js';
import { until } from '../../test/support/until.js';

const MINUTE = 60;
const DAY = 86_400;

async function lease(agent, leaseSeconds = DAY) {
  const { id, leaseToken, taskId, conversationKey } = await agent.next({ leaseSeconds, kinds: ['message'] });
  return { id, leaseToken, taskId, conversationKey };
}

export const WITH_WORKERS = {
  async people({ server }) {
    const { email, inviteUrl } = await server.invited('owner');
    const password = 'the password of the stored sample';
    const { headers } = await call('POST', `${server.url}/api/v1/password-link/use`, {
      body: { secret: new URL(inviteUrl).hash.slice(1), password },
      headers: { 'x-restante-console': '1' },
    });
    const revoked = await server.member();
    await ok(server.admin('DELETE', `/tokens/${revoked.tokenId}`));
    return { email, password, cookie: headers.get('set-cookie').split(';')[0], revokedToken: revoked.token };
  },

  async finished({ agent, send, member }) {
    const finished = await agent('finished');
    const sent = message({ parts: [{ text: 'A nul \u0000 and a 🦊' }, { data: { b: 1, a: null } }] });
    await send(finished, member, sent);
    const item = await lease(finished);
    await finished.reply(item, 'the answer');
    await ok(finished.rpc(member, 'CancelTask', await send(finished, member, 'never mind')));
    return { sent, item };
  },

  async waiting({ agent, send, member, guest }) {
    const waiting = await agent('waiting', { whoCanWrite: 'anyone' });
    await send(waiting, member, 'from a member');
    await send(waiting, guest, 'from a guest');
    await send(waiting, undefined, 'from nobody');
  },

  async leased({ agent, send, member }) {
    const leased = await agent('leased');
    const task = await send(leased, member, 'first');
    const item = await lease(leased);
    const artifact = { artifactId: 'draft', parts: [{ text: 'one' }] };
    await ok(leased.act('progress', item, { text: 'at work', artifact }));
    await leased.send(member, 'second', { taskId: task.id });
    return item;
  },

  async delayed({ agent, send, member }) {
    const delayed = await agent('delayed');
    await send(delayed, member, 'tomorrow');
    await ok(delayed.act('release', await lease(delayed), { delaySeconds: DAY }));
    await delayed.send(member, 'in a minute');
    await ok(delayed.act('release', await lease(delayed), { delaySeconds: MINUTE }));
  },

  async takenOver({ server, agent, send, member }) {
    const supervised = await agent('supervised');
    const toHandBack = await send(supervised, member, 'to hand back');
    const item = await lease(supervised);
    const toAnswer = await send(supervised, member, 'to answer');
    for (const { id } of [toHandBack, toAnswer]) {
      await ok(server.admin('POST', `/agents/supervised/tasks/${id}/take-over`));
    }
    await supervised.send(member, 'added meanwhile', { taskId: toAnswer.id });
    return { item, toHandBack, toAnswer };
  },

  async exhausted({ agent, send, member }) {
    const exhausted = await agent('exhausted', { maxAttempts: 1 });
    const bury = async (text) => {
      await send(exhausted, member, text);
      const item = await lease(exhausted);
      await ok(exhausted.act('release', item));
      return item;
    };
    return { toResend: await bury('to resend'), toDismiss: await bury('to dismiss') };
  },

  async asking({ agent, send, member }) {
    const asking = await agent('asking');
    await send(asking, member, 'a table, please');
    const item = await lease(asking);
    await asking.reply(item, 'for how many?', { state: 'input-required' });
    return item;
  },

  async paused({ agent, send, member }) {
    const paused = await agent('paused', { taskTtlSeconds: 5 * MINUTE });
    await send(paused, member, 'in hand');
    const item = await lease(paused, 2 * MINUTE);
    await send(paused, member, 'waiting');
    await paused.set({ paused: true });
    return item;
  },

  async limited({ agent, send, guest }) {
    const limited = await agent('limited', { whoCanWrite: 'listed', allowedHandles: [guest.handle], hourlyLimit: 3 });
    await send(limited, guest, 'one');
    await send(limited, guest, 'two');
  },

  async moderated({ server, agent }) {
    await ok(server.admin('POST', '/workspaces', { slug: 'moderated' }));
    const moderation = { blockedTerms: ['nightjar'], blockedPatterns: ['\\d{16}'] };
    await ok(server.admin('PATCH', '/workspaces/moderated', { moderation }));
    await (await agent('guarded', { whoCanWrite: 'anyone' }, 'moderated')).trySend(undefined, 'about Nightjar');
  },

  async invoked({ server, agent }) {
    const invoked = await agent('invoked', { invocable: true });
    const settings = { name: 'sample', tier: 2, scopes: ['agents:invoke'], agents: ['invoked'], continuity: 'key' };
    const { id, key } = await ok(server.admin('POST', '/workspaces/main/api-keys', settings));
    const calling = call('POST', `${server.url}/v1/agents/invoked/complete`, {
      body: { input: 'remember 7' },
      headers: { 'x-api-key': key, 'idempotency-key': 'first' },
    });
    const item = await lease(invoked);
    await invoked.reply(item, 'noted');
    await ok(calling);
    return { id, key, conversationKey: item.conversationKey };
  },

  /** The receiver refuses everything, so one push awaits its retry, and the next waits behind it. */
  async pushing({ server, receiver, agent, member }) {
    const pushing = await agent('pushing');
    const { id } = await pushing.send(member);
    const authentication = { scheme: 'Bearer', credentials: 'the push credential' };
    const config = { taskId: id, url: `${receiver.url}/push`, authentication };
    await ok(pushing.rpc(member, 'CreateTaskPushNotificationConfig', config));
    const item = await lease(pushing);
    for (const text of ['begun', 'half done']) await ok(pushing.act('progress', item, { text }));
    await until(async () => {
      const { items } = await ok(server.admin('GET', '/workspaces/main/deliveries'));
      return items.some(({ kind, attempts }) => kind === 'push' && attempts.length > 0);
    });
    return item;
  },
};

/** What a worker would finish at once. */
export const WITHOUT_WORKERS = {
  async answering({ agent, member }) {
    const [calling, answering] = [await agent('calling'), await agent('answering')];
    const parent = await calling.send(member, 'pass it on');
    await lease(calling);
    const { id } = await answering.send(calling, 'passed on', { referenceTaskIds: [parent.id] });
    await answering.reply(await lease(answering), 'on its way');
    return { id, parentTaskId: parent.id };
  },

  async hosted({ receiver, agent, member }) {
    const model = {
      baseUrl: `${receiver.url}/v1`,
      model: 'sample',
      apiKey: 'the-model-key',
      instructions: 'Be brief.',
    };
    const { id } = await (await agent('hosted', { hosted: model })).send(member, 'for the model');
    return { id };
  },

  async hooked({ receiver, agent, member }) {
    const hooked = await agent('hooked', { webhookUrl: `${receiver.url}/wake` });
    await hooked.send(member);
    return { secret: hooked.webhookSecret };
  },

  async lapsing({ agent, member }) {
    const lapsing = await agent('lapsing');
    await lapsing.send(member);
    return lease(lapsing, MINUTE);
  },
};
