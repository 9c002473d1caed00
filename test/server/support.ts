import { restante } from '../operations/support.js';
import { call, startReceiver, times } from '../support/index.js';

export const MAY_CALL_LOOPBACK = { RESTANTE_OUTBOUND_ALLOW: '127.0.0.1/32' };

/** The relay lands an answer between two agents by itself, with no job. */
export async function expectAnswersToLand(server) {
  const [agent, caller] = await times(2, () => server.agent());
  await agent.send(caller, 'a \\ question ü');
  const item = await agent.next();
  expect(item.text).toBe('a \\ question ü');
  await agent.reply(item, 'carried by the relay');
  expect((await caller.next()).text).toBe('carried by the relay');
}

/** A webhook travels as a job. The server needs `MAY_CALL_LOOPBACK`. */
export async function expectJobsToRun(server) {
  const receiver = await startReceiver();
  try {
    const task = await (await server.agent({ webhookUrl: receiver.url })).send(await server.member());
    expect(JSON.parse((await receiver.request(1)).text).data.taskId).toBe(task.id);
    await expectAnswersToLand(server);
  } finally {
    receiver.close();
  }
}

/** What `/readyz` says: its status, or its reason for a 503. */
export async function readiness(server) {
  const { status, text } = await call('GET', `${server.url}/readyz`);
  const body = JSON.parse(text);
  return `${status} ${body.status ?? body.error.code}`;
}

/** Each problem that `doctor` finds outside the public URL, with its fix. */
export async function diagnosis(env) {
  const { stdout } = await restante(['doctor', '--json'], env);
  return JSON.parse(stdout)
    .findings.filter(({ level, check }) => level === 'problem' && check !== 'public URL')
    .map(({ message, fix }) => `${message} ${fix}`);
}
