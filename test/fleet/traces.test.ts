import { randomBytes } from 'node:crypto';
import { answerText } from '#client';
import { runCli } from '../cli/support/programs.js';
import { startSdkAgent } from '../cli/support/sdk-agent.js';
import { useTeam } from '../cli/support/team.js';
import { exchange, invocable, TRANSPORTS } from '../invoke/support.js';
import { connect, modelOf, overHttp } from '../mcp/support.js';
import { message, ok, rpcBy, WAYS } from '../support/index.js';
import { useServices } from '../support/model.js';

const team = useTeam();
const { server } = team;
const services = useServices();

const newTrace = () => `00-${randomBytes(16).toString('hex')}-${randomBytes(8).toString('hex')}-01`;

async function sendWith(traceparent, agent, { caller = { token: team.memberToken }, way = WAYS[0], ...fields } = {}) {
  const params = { message: message('hello', fields) };
  return (await ok(rpcBy(way, agent, caller, 'SendMessage', params, traceparent && { traceparent }))).result.task;
}

/** An agent on the official SDK, and the traces that its messages came with. */
async function otherServer() {
  const traces = [];
  const guard = ({ body, headers }) => void (body?.params?.message && traces.push(headers.traceparent));
  const { url, stop } = await startSdkAgent(({ say }) => say('done'), { guard });
  team.afterTest(stop);
  return { url, traces };
}

test.each(WAYS)('a message over %s brings its trace to the item, and an invalid one is ignored', async (way) => {
  const [agent, caller, trace] = [await server.agent({ whoCanWrite: 'anyone' }), await server.guest(), newTrace()];
  for (const header of [trace, undefined, trace.toUpperCase()]) await sendWith(header, agent, { caller, way });
  expect((await agent.lease({ max: 3 })).map((item) => item.traceparent)).toEqual([trace, undefined, undefined]);
});

test.each(TRANSPORTS)('so does an invoke over %s', async (_name, invoke) => {
  const { agent, key } = await invocable(server);
  const traceparent = newTrace();
  const { item } = await exchange(agent, invoke(server, await key(), agent, 'hello', { headers: { traceparent } }));
  expect(item.traceparent).toBe(traceparent);
});

test('each message of a task keeps its own, also when it is sent again', async () => {
  const agent = await server.agent({ maxAttempts: 1 });
  const traces = [newTrace(), undefined, newTrace()];
  const { id } = await sendWith(traces[0], agent);
  for (const trace of traces.slice(1)) await sendWith(trace, agent, { taskId: id });
  expect((await agent.look()).map((item) => item.traceparent)).toEqual(traces);
  await ok(agent.act('release', await agent.next()));
  const [dead] = await team.admin.deadItems.list(agent.handle);
  await team.admin.deadItems.resend(agent.handle, dead.id);
  expect((await agent.look()).map((item) => item.traceparent)).toEqual(traces);
});

test("what is sent for a task has its trace, as has the answer, and a stranger's task lends none", async () => {
  const [first, second, bystander] = [await server.agent(), await server.agent(), await server.agent()];
  const [trace, own] = [newTrace(), newTrace()];
  const { id } = await sendWith(trace, first);
  await sendWith(undefined, second, { caller: first, referenceTaskIds: [id] });
  await sendWith(own, second, { caller: first, referenceTaskIds: [id] });
  await sendWith(undefined, second, { caller: bystander, referenceTaskIds: [id] });
  const items = await second.lease({ max: 3 });
  expect(items.map((item) => item.traceparent)).toEqual([trace, own, undefined]);
  await second.reply(items[0]);
  expect((await first.next({ kinds: ['answer'] })).traceparent).toBe(trace);
});

test('a command gets it, and sends it on to this server and to another', async () => {
  const [agent, next, other, trace] = [await team.agent(), await server.agent(), await otherServer(), newTrace()];
  const send = ['send', agent.handle, 'hello'];
  const env = { RESTANTE_URL: team.url, RESTANTE_TOKEN: team.memberToken };
  const ids = [await runCli(send, { env: { ...env, TRACEPARENT: trace } }), await runCli(send, { env })];
  const command = `(restante send ${next.handle} on; restante send ${other.url} on) >/dev/null 2>&1; echo "[$TRACEPARENT]"`;
  await agent.listen(['--exec', command, '--until-empty'], { TRACEPARENT: newTrace() }).result();
  const tasks = await Promise.all(ids.map(({ stdout }) => team.member.getTask(agent.handle, stdout.trim())));
  expect(tasks.map(answerText)).toEqual([`[${trace}]`, '[]']);
  expect((await next.lease({ max: 2 })).map((item) => item.traceparent)).toEqual([trace, undefined]);
  expect(other.traces).toEqual([trace, undefined]);
});

test("a handler sends its job's, or a span of its own", async () => {
  const [agent, other, trace, span] = [await team.agent(), await otherServer(), newTrace(), newTrace()];
  await team.member.send(agent.handle, 'hello', { traceparent: trace });
  const handler = async () => {
    await agent.client.send(other.url, 'on');
    await agent.client.send(other.url, 'on', { traceparent: span });
  };
  await agent.handleWith(handler, { untilEmpty: true }).done;
  expect(other.traces).toEqual([trace, span]);
});

test("a model over MCP sends that of its message, or its request's", async () => {
  const [agent, next, trace, own] = [await server.agent(), await server.agent(), newTrace(), newTrace()];
  await sendWith(trace, agent);
  const model = await modelOf(agent);
  await model.use('next_message');
  await model.use('send_message', { to: next.handle, text: 'on', waitSeconds: 0 });
  const headers = { authorization: `Bearer ${agent.token}`, traceparent: own };
  const traced = await connect(overHttp(agent, { requestInit: { headers } }));
  await traced.use('send_message', { to: next.handle, text: 'on', waitSeconds: 0 });
  expect((await next.lease({ max: 2 })).map((item) => item.traceparent)).toEqual([trace, own]);
});

test("a hosted agent's model gets it", async () => {
  const model = await services.model();
  const [agent, trace] = [await server.agent({ hosted: model.settings }), newTrace()];
  for (const header of [trace, undefined])
    await team.member.waitForTask(agent.handle, (await sendWith(header, agent)).id);
  expect(model.calls.map(({ headers }) => headers.traceparent)).toEqual([trace, undefined]);
});
