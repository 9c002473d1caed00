import type { ApiError } from './client.js';
import { fieldName } from './field-names.js';

type FieldProblem = ApiError['fields'][number];

/** A form has empty fields where the API has nulls, and a list's entry speaks for itself. */
export function asSentence(description: string): string {
  const plain = description.replace(/, or null$/, ', or empty');
  const [, entry, fault] = /^holds (".*"), which (.*)$/s.exec(plain) ?? [];
  return entry && fault ? `${entry} ${fault}.` : `This ${plain}.`;
}

/** For where there is no input to put a problem beside. */
export const withName = ({ field, description }: FieldProblem) => `${fieldName(field)}: ${asSentence(description)}`;

export const inPlainWords = ({ message, fields = [] }: Error & { fields?: FieldProblem[] }) =>
  fields.map(withName).join(' ') || message;

/**
 * The inputs that may stand for a field of a request, the closest first. A form has `skills.1.id` for `skills[1].id`,
 * `baseUrl` for `hosted.baseUrl`, and one input for all of `blockedTerms[1]` and its siblings.
 */
export function inputPaths(field: string): string[] {
  const steps = field.replace(/\[(\d+)\]/g, '.$1').split('.');
  const firstIndex = steps.findIndex((step) => /^\d+$/.test(step));
  const ownName = (firstIndex === -1 ? steps.length : firstIndex) - 1;
  const paths = [steps.join('.'), steps.slice(ownName).join('.')];
  return [...new Set(paths.flatMap((path) => [path, path.replace(/\.\d+$/, '')]))];
}
