import { gate } from '../cli/support/team.js';
import { startSdkAgent } from '../cli/support/sdk-agent.js';
import { describeOnPostgres, until, useServer } from '../support/index.js';
import { said } from './support.js';

describeOnPostgres('with two processes', () => {
  const server = useServer({ env: { RESTANTE_OUTBOUND_ALLOW: '127.0.0.1/32' } });

  test('each message goes once, and a conversation is one context there', async () => {
    await server.sibling({ role: 'worker' });
    const [arrive, finish] = [gate(), gate()];
    const far = await startSdkAgent(async ({ begin, status, text }) => {
      await arrive.opened;
      begin();
      await finish.opened;
      status('COMPLETED', `Re: ${text}`);
    });
    try {
      const [agent, member] = [await server.agent({ remote: { url: far.url } }), await server.member()];
      // More than one process takes at once.
      const texts = Array.from({ length: 12 }, (_, index) => `No. ${index}`);
      const tasks = [];
      for (const text of texts) tasks.push(await agent.send(member, text, { contextId: 'c' }));
      const leased = `SELECT FROM inbox_items WHERE agent_id = $1 AND state = 'leased'`;
      await until(async () => (await server.sql(leased, [agent.id])).length === texts.length);
      arrive.open();
      await until(() => far.received.length >= texts.length);
      finish.open();
      const answers = await Promise.all(tasks.map((task) => agent.taskIn(member, task, 'COMPLETED')));
      expect(answers.map(said)).toEqual(texts.map((text) => `Re: ${text}`));
      expect(far.received).toHaveLength(texts.length);
      expect(new Set(far.received.map(({ contextId }) => contextId)).size).toBe(1);
    } finally {
      await far.stop();
    }
  });
});
