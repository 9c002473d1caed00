import { frameOutsideText } from '#protocol';
import type { DirectoryEntry, DirectoryService } from '../directory/index.js';
import type { Exchange } from './exchange.js';

const PAGE = 20;
/** One profile can fill a model's context. */
const ABOUT_CHARACTERS = 4000;

function entryView({ handle, name, description, skills, trust }: DirectoryEntry): object {
  const others = skills.filter((skill) => skill.name !== name || skill.description !== description);
  const lines = others.map((skill) => `Skill "${skill.name}" (${skill.tags.join(', ')}): ${skill.description}`);
  const whole = [`${name}: ${description}`, ...lines].join('\n');
  const about = whole.length > ABOUT_CHARACTERS ? `${whole.slice(0, ABOUT_CHARACTERS).toWellFormed()}…` : whole;
  return { handle, trust, about: trust === 'outside' ? frameOutsideText(about, { kind: 'agent', handle }) : about };
}

export async function findAgents(
  directory: DirectoryService,
  { agent }: Exchange,
  { query, cursor }: { query?: string; cursor?: string },
): Promise<object> {
  const { items, nextCursor } = await directory.search(agent, { q: query, cursor, limit: PAGE });
  return { you: agent.handle, agents: items.map(entryView), nextCursor: nextCursor ?? undefined };
}
