import { restante } from '../operations/support.js';
import { call, times } from '../support/index.js';

/** An answer between two agents travels as a job. */
export async function expectJobsToRun(server) {
  const [agent, caller] = await times(2, () => server.agent());
  await agent.send(caller, 'a \\ question ü');
  const item = await agent.next();
  expect(item.text).toBe('a \\ question ü');
  await agent.reply(item, 'carried by a job');
  expect((await caller.next()).text).toBe('carried by a job');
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
