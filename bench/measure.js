import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { until } from '../test/support/until.js';

const INDEXING_DEADLINE_MS = 30 * 60_000;

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.ceil((sorted.length - 1) / 2)]) / 2;
}

export async function milliseconds(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** The median time of single sends, made at a calm pace for as long as `running` lasts. */
export async function bystander(address, running) {
  let over = false;
  const ended = running.finally(() => (over = true));
  ended.catch(() => undefined);
  const samples = [];
  while (!over) {
    await delay(10);
    samples.push(await milliseconds(address.send));
  }
  return { flood: await ended, ms: median(samples) };
}

/** The search index takes in new tasks in the background, which would slow whatever is measured next. */
export function untilIndexed(server) {
  const behind = () =>
    server.sql(`SELECT FROM agents a, unindexed_tasks(a.id, 'infinity', 1) WHERE a.deleted_at IS NULL`);
  return until(async () => (await behind()).length === 0, 'the search index', INDEXING_DEADLINE_MS);
}

export function residentMegabytes(server) {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(server.child.pid)])) / 1024;
}

/** In seconds, from Linux's count in hundredths. */
export function cpuTimeOf(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

export function printTable(title, rows) {
  const cell = (value) =>
    typeof value === 'number' ? value.toFixed(value >= 100 || Number.isInteger(value) ? 0 : 2) : value;
  const line = (cells) => `| ${cells.map(cell).join(' | ')} |`;
  const [head, ...body] = rows;
  console.log(['', `## ${title}`, '', line(head), line(head.map(() => '---')), ...body.map(line)].join('\n'));
}

/** Starts a script of this folder, which ends with this process. Resolves with the first thing that it says. */
export async function startScript(name, args) {
  const child = fork(new URL(name, import.meta.url), args, {
    execArgv: [],
    env: { ...process.env, NODE_ENV: 'production' },
  });
  const [said] = await once(child, 'message');
  const exited = once(child, 'exit').then(([code]) => Promise.reject(new Error(`${name} exited with ${code}.`)));
  exited.catch(() => undefined);
  const ask = () => (child.send('go'), Promise.race([once(child, 'message'), exited]));
  return { said, ask, pid: child.pid, stop: () => child.connected && child.disconnect() };
}

/** Starts `agent.js` as `agent`, and waits for its first poll: a send to an agent that is away does not wait. */
export async function startAgent(server, agent, cleanUp) {
  const { pid, stop } = await startScript('agent.js', [server.url, agent.token]);
  cleanUp(stop);
  await until(() => agent.hasWaited(), 'the agent to listen');
  return pid;
}
