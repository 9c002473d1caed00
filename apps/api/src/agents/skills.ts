import type { AgentSkill } from '#protocol';
import { invalidField } from '../common/index.js';
import type { Agent } from './agent.entity.js';

type Profile = Pick<Agent, 'handle' | 'name' | 'description'>;

export function defaultSkill({ handle, name, description }: Profile): AgentSkill {
  return { id: handle, name, description, tags: ['inbox'] };
}

/** A remote agent's description and skills come from its partner's card, and stay when it is remote no more. */
export function hasOwnProfile({ remote, cardProfile }: Pick<Agent, 'remote' | 'cardProfile'>): boolean {
  return remote === null && cardProfile === null;
}

export function assertDistinctIds(skills: AgentSkill[]): void {
  const repeat = skills.findIndex(({ id }, index) => skills.findIndex((other) => other.id === id) < index);
  if (repeat !== -1) throw invalidField(`skills[${repeat}].id`, 'is the ID of an earlier skill too');
}

/** As A2A asks of a card: at least one skill, each with a tag and an ID of its own. Release 0.1.0 stored repeated IDs. */
export function cardSkills(agent: Profile & Pick<Agent, 'skills'>): AgentSkill[] {
  if (agent.skills.length === 0) return [defaultSkill(agent)];
  const stored = agent.skills.map(({ id }) => id);
  const given = new Set<string>();
  return agent.skills.map((skill) => {
    let { id } = skill;
    for (let nth = 2; given.has(id) || (id !== skill.id && stored.includes(id)); nth++) id = `${skill.id}-${nth}`;
    given.add(id);
    return { ...skill, id, tags: skill.tags.length > 0 ? skill.tags : [skill.id] };
  });
}
