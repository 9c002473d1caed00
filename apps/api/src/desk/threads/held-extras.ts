import type { Artifact, Part } from '#protocol';
import type { Held } from '../../inbox/index.js';

type Carrier = Partial<Pick<Artifact, 'description' | 'metadata' | 'extensions'> & Pick<Part, 'filename'>>;

function extrasOf({ description, filename, metadata, extensions }: Carrier): string[] {
  const filled = Object.entries({ description, filename, metadata, extensions }).filter(
    ([, value]) => Object.keys(value ?? '').length > 0,
  );
  return filled.length > 0 ? [JSON.stringify(Object.fromEntries(filled))] : [];
}

/** What an approval lets through although no text in the thread shows it, as lines of JSON. */
export function heldExtras({ message, answer }: Held): string | null {
  const artifacts = [...(answer?.chunks ?? []), ...(answer?.artifacts ?? [])].map(({ artifact }) => artifact);
  const wholes = [...(message ? [message] : []), ...artifacts];
  const carriers = [...(answer?.parts ?? []), ...wholes.flatMap((whole) => [whole, ...whole.parts])];
  return [...new Set(carriers.flatMap(extrasOf))].join('\n') || null;
}
