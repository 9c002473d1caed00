import { DomainError, invalidField } from '../common/index.js';
import { Json } from '../http/index.js';
import { differences } from './audit.service.js';

export type ExpectedValues = Record<string, unknown>;

export const Expected = () =>
  Json({
    optional: true,
    description: 'Fields as you last read them. If one has changed since, nothing is saved: 409 CHANGED_MEANWHILE.',
  });

/**
 * Keeps a change from undoing one that its maker has not seen. Call it under the row's lock, with the row as its GET
 * shows it. A field that is already as `wanted` loses nothing, so it passes.
 */
export function assertAsExpected(current: object, wanted: object, expected: ExpectedValues = {}): void {
  const unknown = Object.keys(expected).find((field) => !Object.hasOwn(current, field));
  if (unknown !== undefined) throw invalidField(`expected.${unknown.slice(0, 100)}`, 'is not a known field');
  const changing = differences(current, wanted);
  const isAsWanted = (field: string) => Reflect.get(wanted, field) !== undefined && !(field in changing);
  const stale = Object.keys(differences(current, expected)).filter((field) => !isAsWanted(field));
  if (stale.length === 0) return;
  throw new DomainError(
    'conflict',
    'CHANGED_MEANWHILE',
    `Somebody else has changed ${stale.join(', ')}. Read it again.`,
    {
      fields: stale.map((field) => ({ field, description: 'has just been changed by somebody else' })),
    },
  );
}
