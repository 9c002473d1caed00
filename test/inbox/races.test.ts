import { failure, ok, POSTGRES_URL, refusal, times, useServer } from '../support/index.js';
import { Race } from './race.js';

const ROUNDS = 60;
const server = useServer();
let member;
let other;
beforeAll(async () => {
  member = await server.member();
  // On PostgreSQL the two sides meet only at the database's locks.
  other = POSTGRES_URL ? await server.sibling({ role: 'api' }) : server;
});

async function leasedTasks() {
  const agent = await server.agent();
  await times(ROUNDS, () => agent.send(member));
  return { agent, items: await agent.lease({ max: ROUNDS }) };
}

test('when a cancel races a reply, one wins and both are told the same', async () => {
  const { agent, items } = await leasedTasks();
  expect(items).toHaveLength(ROUNDS);
  const race = new Race();
  for (const item of items) {
    const [canceled, replied] = await race.run(
      () => agent.via(other).rpc(member, 'CancelTask', { id: item.taskId }),
      () => agent.act('reply', item, { text: 'done' }),
    );
    race.record(replied.status !== 200);
    const { status, history } = await agent.task(member, { id: item.taskId });
    expect([status.state, history.length, refusal(canceled)[1], failure(replied)]).toEqual(
      replied.status === 200
        ? ['TASK_STATE_COMPLETED', 2, -32002, [200, undefined]]
        : ['TASK_STATE_CANCELED', 1, undefined, [409, 'TASK_FINISHED']],
    );
  }
  race.expectBothOrders();
});

test('when a follow-up races a reply, it is either refused or leased, never stranded', async () => {
  const { agent, items } = await leasedTasks();
  const accepted = [];
  const race = new Race();
  for (const item of items) {
    const [followUp, receipt] = await race.run(
      () => agent.via(other).trySend(member, 'more', { taskId: item.taskId }),
      () => agent.reply(item),
    );
    race.record(followUp.body.result !== undefined);
    if (followUp.body.result) accepted.push(item.taskId);
    expect([refusal(followUp)[1], receipt.state]).toEqual(
      followUp.body.result ? [undefined, 'TASK_STATE_SUBMITTED'] : [-32004, 'TASK_STATE_COMPLETED'],
    );
  }
  race.expectBothOrders();
  expect((await agent.lease({ max: ROUNDS })).map((item) => item.taskId)).toEqual(accepted);
});

test('when a cancel races a lease, an agent that got the message also gets the cancel', async () => {
  const agent = await server.agent();
  const race = new Race();
  for (let round = 0; round < ROUNDS; round++) {
    const task = await agent.send(member);
    const [, first] = await race.run(
      () => ok(agent.via(other).rpc(member, 'CancelTask', { id: task.id })),
      () => agent.lease(),
    );
    race.record(first.length === 0);
    const kinds = [...first, ...(await agent.lease({ max: 2 }))].map((item) => item.kind);
    expect(kinds).toEqual(first.length > 0 ? ['message', 'canceled'] : []);
  }
  race.expectBothOrders();
});
