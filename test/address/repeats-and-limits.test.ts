import { message, describeEachWay, ok, refusal, tally, times, useServer } from '../support/index.js';

const server = useServer({ env: { RESTANTE_TRUST_PROXY: '1' } });
let member;
let guest;
beforeAll(async () => {
  member = await server.member();
  guest = await server.guest();
});

const open = (fields) => server.agent({ whoCanWrite: 'anyone', ...fields });
const statuses = async (sending) => tally((await sending).map((answer) => answer.status));
const sendFrom = (agent, ip) => agent.rpc(undefined, 'SendMessage', { message: message() }, { 'x-forwarded-for': ip });
const age = (agent, interval) =>
  server.sql('UPDATE admissions SET created_at = created_at - $2::interval WHERE agent_id = $1', [agent.id, interval]);
const fill = (agent, count) =>
  server.sql(
    `INSERT INTO inbox_items (id, agent_id, task_id, event_seq, kind, trust, state, created_at)
     SELECT gen_random_uuid(), $1, gen_random_uuid(), 1, 'message', 'outside', 'queued', now() FROM generate_series(1, $2)`,
    [agent.id, count],
  );

describeEachWay(server, () => {
  describe('repeats', () => {
    test('20 copies at once are one task, one item and one unit of the limit', async () => {
      const agent = await open({ hourlyLimit: 2 });
      const copy = message();
      const tasks = await times(20, () => agent.send(guest, copy));
      expect(new Set(tasks.map((task) => task.id)).size).toBe(1);
      expect(await agent.look()).toHaveLength(1);
      expect([(await agent.trySend(guest)).status, (await agent.trySend(guest)).status]).toEqual([200, 429]);
      expect((await agent.send(guest, copy)).id).toBe(tasks[0].id);
    });

    test('20 copies at once of a follow-up add one message to its task', async () => {
      const agent = await open();
      const task = await agent.send(member);
      // With their connections open, the copies arrive together and so share a commit.
      await times(20, () => agent.task(member, task));
      const copy = message('again', { taskId: task.id });
      await times(20, () => agent.send(member, copy));
      expect((await agent.task(member, task)).history).toHaveLength(2);
    });

    test('a repeat returns the task as it now stands, whatever the order of its keys', async () => {
      const agent = await open();
      await agent.send(member, { messageId: 'm', parts: [{ data: { a: 1, b: 2 } }] });
      await agent.reply(await agent.next());
      const again = await agent.send(member, { parts: [{ data: { b: 2, a: 1 } }], messageId: 'm' });
      expect(again.status.state).toBe('TASK_STATE_COMPLETED');
    });

    test('the same ID with other content is refused', async () => {
      const agent = await open();
      const other = await agent.send(member);
      await agent.send(member, { messageId: 'm' });
      for (const change of [
        { parts: [{ text: 'other' }] },
        { metadata: { a: 1 } },
        { contextId: 'c' },
        { taskId: other.id },
      ]) {
        const { body } = await agent.trySend(member, { messageId: 'm', ...change });
        expect(body.error).toMatchObject({ code: -32602, message: expect.stringContaining('new ID') });
      }
    });

    test('an ID is matched within one caller and agent, for 24 hours', async () => {
      const [agent, second] = [await open(), await open()];
      const copy = message();
      const ids = [await agent.send(member, copy), await agent.send(guest, copy), await second.send(member, copy)].map(
        (task) => task.id,
      );
      await server.sql(`UPDATE task_events SET created_at = now() - interval '24 hours 1 second' WHERE task_id = $1`, [
        ids[0],
      ]);
      expect(new Set([...ids, (await agent.send(member, copy)).id]).size).toBe(4);
    });

    test('an anonymous message is matched only within the task that it names', async () => {
      const agent = await open();
      const copy = message();
      const [first, second] = [await agent.send(undefined, copy), await agent.send(undefined, copy)];
      expect(first.id).not.toBe(second.id);
      const followUp = message('more', { taskId: first.id });
      await times(5, () => agent.send(undefined, followUp));
      expect((await agent.task(undefined, first)).history).toHaveLength(2);
    });
  });

  describe('limits', () => {
    test('200 outside sends at once against a limit of 50 accept exactly 50, while the team gets through', async () => {
      const agent = await open({ hourlyLimit: 50 });
      const [outside, team] = await Promise.all([
        statuses(times(200, (n) => agent.trySend(n % 2 ? guest : undefined))),
        statuses(times(20, () => agent.trySend(member))),
      ]);
      expect([outside, team]).toEqual([{ 200: 50, 429: 150 }, { 200: 20 }]);
      expect(tally((await agent.look()).map((item) => item.trust))).toEqual({ outside: 50, team: 20 });
    });

    test('strangers leave a listed partner a fifth of the limit, and the total stays exact', async () => {
      const agent = await open({ hourlyLimit: 24, allowedHandles: [guest.handle] });
      const stranger = await server.guest();
      const task = await agent.send(guest);
      await agent.reply(await agent.next(), 'Which invoice?', { state: 'input-required' });
      expect(await statuses(times(40, (n) => agent.trySend(n % 2 ? stranger : undefined)))).toEqual({
        200: 20,
        429: 20,
      });
      expect(refusal(await agent.trySend(stranger))).toEqual([429, -32000, 'HOURLY_LIMIT']);
      await agent.send(guest, '1042', { taskId: task.id });
      expect(await statuses(times(5, () => agent.trySend(guest)))).toEqual({ 200: 2, 429: 3 });
    });

    test('the listed may use the whole limit, and a stranger waits for a place of its own', async () => {
      const agent = await open({ hourlyLimit: 5, allowedHandles: [guest.handle] });
      expect(await statuses(times(6, () => agent.trySend(guest)))).toEqual({ 200: 5, 429: 1 });
      expect((await agent.trySend()).status).toBe(429);
      await age(agent, '1 hour');
      await agent.send(guest);
      await age(agent, '50 minutes');
      await times(4, () => agent.send());
      const waitOf = async (caller?) => Number((await agent.trySend(caller)).headers.get('retry-after'));
      expect(await waitOf(guest)).toBeLessThanOrEqual(600);
      expect(await waitOf()).toBeGreaterThan(3000);
    });

    test('the fifth is kept from the moment that somebody is listed, until they are deleted', async () => {
      const [agent, partner] = [await open({ hourlyLimit: 5 }), await server.guest()];
      await times(4, () => agent.send());
      await agent.set({ allowedHandles: [partner.handle] });
      expect((await agent.trySend()).status).toBe(429);
      await ok(server.admin('DELETE', `/guests/${partner.handle}`));
      expect([(await agent.trySend()).status, (await agent.trySend()).status]).toEqual([200, 429]);
    });

    test('strangers leave a listed partner a fifth of the inbox', async () => {
      const agent = await open({ hourlyLimit: null, allowedHandles: [guest.handle] });
      await fill(agent, 7999);
      await agent.send();
      expect(refusal(await agent.trySend())[2]).toBe('INBOX_FULL');
      await agent.send(guest);
    });

    test('the window slides, and Retry-After says when it frees a place', async () => {
      const agent = await open({ hourlyLimit: 2 });
      await agent.send(guest);
      await age(agent, '30 minutes');
      await agent.send(guest);
      await age(agent, '20 minutes');
      const refused = await agent.trySend(guest);
      expect(refusal(refused)).toEqual([429, -32000, 'HOURLY_LIMIT']);
      const seconds = Number(refused.headers.get('retry-after'));
      expect(seconds > 540 && seconds <= 600).toBe(true);
      expect(refused.body.error.data[1].retryDelay).toBe(`${seconds}s`);

      await age(agent, `${seconds} seconds`);
      expect([(await agent.trySend(guest)).status, (await agent.trySend(guest)).status]).toEqual([200, 429]);
    });

    test('a limit set later counts what came before, and reads and refusals count for nothing', async () => {
      const agent = await open({ hourlyLimit: null });
      const [task] = await times(5, () => agent.send(member));
      await agent.task(member, task);
      await agent.trySend(member, { parts: [] });
      await agent.set({ teamHourlyLimit: 6 });
      await agent.send(member, 'a follow-up counts', { taskId: task.id });
      expect(refusal(await agent.trySend(member))).toEqual([429, -32000, 'TEAM_HOURLY_LIMIT']);
      await agent.send(guest);
    });

    test('the limit for one sender is for each caller, IPv4 address and IPv6 /64', async () => {
      const agent = await open({ senderHourlyLimit: 1 });
      await agent.send(guest);
      expect(refusal(await agent.trySend(guest))).toEqual([429, -32000, 'SENDER_HOURLY_LIMIT']);
      const ips = [
        '192.0.2.1',
        '::ffff:192.0.2.1',
        '192.0.2.1:5555',
        '192.0.2.2',
        '2001:db8::1',
        '2001:db8::2',
        '2001:db8:0:1::1',
      ];
      const answers = [];
      for (const ip of ips) answers.push((await sendFrom(agent, ip)).status);
      expect(answers).toEqual([200, 429, 429, 200, 200, 429, 200]);
    });

    test('an inbox with 10,000 outside messages waiting takes no more from outside', async () => {
      const agent = await open({ hourlyLimit: null });
      await agent.send(guest);
      await fill(agent, 9996);
      expect(await statuses(times(10, () => agent.trySend(guest)))).toEqual({ 200: 3, 429: 7 });
      expect(refusal(await agent.trySend(guest))[2]).toBe('INBOX_FULL');
      await ok(agent.act('ack', await agent.next()));
      await agent.send(guest);
      await agent.send(member);
    });
  });
});

test('a crash resets no limit and forgets no repeat, and X-Forwarded-For is ignored unless trusted', async () => {
  const agent = await open({ hourlyLimit: 2, senderHourlyLimit: 1 });
  const copy = message();
  const task = await agent.send(guest, copy);
  await server.crashAndRestart({ env: { RESTANTE_TRUST_PROXY: '' } });
  expect((await agent.send(guest, copy)).id).toBe(task.id);
  expect((await agent.trySend(guest)).status).toBe(429);
  await agent.set({ hourlyLimit: null });
  expect([(await sendFrom(agent, '192.0.2.1')).status, (await sendFrom(agent, '192.0.2.2')).status]).toEqual([
    200, 429,
  ]);
});
