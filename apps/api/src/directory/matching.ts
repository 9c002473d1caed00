import { wordsOf } from '../common/index.js';
import type { Listed } from './directory.repository.js';

const line = (text: string) => ` ${wordsOf(text).join(' ')}`;

export function textOf({ handle, name, description, skills }: Listed): string {
  const ofSkills = skills.flatMap((skill) => [
    skill.id,
    skill.name,
    skill.description,
    skill.tags,
    skill.examples ?? [],
  ]);
  return [handle, name, description, ...ofSkills.flat()].join('\n');
}

/** As in the inbox's search, all that was typed must start a word. What has no letter or digit is looked for as it is. */
export function matcherFor(typed: string): (text: string) => boolean {
  const terms = [...new Set(typed.split(/\s+/).map(line))].filter((term) => term !== ' ');
  if (terms.length === 0) return (text) => text.includes(typed);
  return (text) => {
    const words = line(text);
    return terms.every((term) => words.includes(term));
  };
}
