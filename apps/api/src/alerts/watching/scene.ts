import type { Reading, Scene } from './decide.js';
import type { AgentFacts, KeyFacts } from './readings.repository.js';

function heldUpMail({
  id,
  handle,
  paused,
  failing,
  expected,
  isOnLongJob,
  waiting,
  firstInLine,
}: AgentFacts): Reading[] {
  if (paused || firstInLine === null) return [];
  const cause = failing ? 'failing' : expected || isOnLongJob ? 'stuck' : 'away';
  const matter = { topic: 'agent-down', id, name: handle, count: waiting, cause } as const;
  // A line that moves is being worked, unless it moves because its items fail.
  return [{ matter, firstInLine: failing ? 'any' : firstInLine }];
}

function readingsOf(agent: AgentFacts): Reading[] {
  const { held, dead, limit } = agent;
  const about = { id: agent.id, name: agent.handle };
  const readings = heldUpMail(agent);
  if (held) readings.push({ matter: { topic: 'needs-person', ...about, count: held.count }, added: held });
  if (dead) readings.push({ matter: { topic: 'failed-items', ...about, count: dead.count }, added: dead });
  if (limit !== null) readings.push({ matter: { topic: 'limit', ...about, cause: limit } });
  return readings;
}

function readingsOfKey({ id, name, isSpent, isThrottled }: KeyFacts): Reading[] {
  const readings: Reading[] = [];
  if (isSpent) readings.push({ matter: { topic: 'budget', id, name } });
  if (isThrottled) readings.push({ matter: { topic: 'key-rate', id, name } });
  return readings;
}

/** What is wrong in a workspace at `now`. */
export function sceneOf(agents: AgentFacts[], keys: KeyFacts[], now: number): Scene {
  const subjects: Scene['subjects'] = new Map();
  for (const { id, handle, paused } of agents) subjects.set(id, { name: handle, paused });
  for (const { id, name } of keys) subjects.set(id, { name, paused: false });
  return { now, readings: [...agents.flatMap(readingsOf), ...keys.flatMap(readingsOfKey)], subjects };
}
