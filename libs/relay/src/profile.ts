import { isObject, type AgentSkill, type JsonObject } from '#protocol';
import { readCard } from './card.js';
import type { Target } from './http.js';

/** What a card says that its agent does, cut to what an agent's settings can hold. */
export interface Profile {
  description?: string;
  skills?: AgentSkill[];
}

function textOf(value: unknown, max: number): string | undefined {
  if (typeof value !== 'string') return undefined;
  const start = value.replaceAll('\0', '').trim().slice(0, max).toWellFormed().trim();
  return start === '' ? undefined : start;
}

function textsOf(list: unknown, count: number, max: number): string[] {
  return Array.isArray(list) ? list.slice(0, count).flatMap((value) => textOf(value, max) ?? []) : [];
}

function skillOf(given: JsonObject): AgentSkill[] {
  const id = textOf(given.id, 100) ?? textOf(given.name, 100);
  if (id === undefined) return [];
  const name = textOf(given.name, 100) ?? id;
  const examples = textsOf(given.examples, 10, 500);
  const description = textOf(given.description, 2000) ?? name;
  return [{ id, name, description, tags: textsOf(given.tags, 20, 50), ...(examples.length > 0 && { examples }) }];
}

function profileOf(card: JsonObject): Profile {
  const listed = Array.isArray(card.skills) ? card.skills.slice(0, 50).filter(isObject).flatMap(skillOf) : [];
  const skills = listed.filter(({ id }, index) => listed.findIndex((other) => other.id === id) === index);
  return { description: textOf(card.description, 2000), skills: skills.length > 0 ? skills : undefined };
}

/** Throws an `AgentFault` if no message could be sent by that card. */
export async function readProfile(target: Target, signal: AbortSignal): Promise<Profile> {
  return profileOf((await readCard(target, signal)).content);
}
