import type { Artifact, Part, Task } from './a2a.js';
import { isFile, storedFilePath } from './files.js';

const SURROGATE_PAIR = /[\uD800-\uDBFF][\uDC00-\uDFFF]/g;

/** Counts Unicode code points, the unit of every limit on text. */
export function countCharacters(text: string): number {
  return text.length - (text.match(SURROGATE_PAIR)?.length ?? 0);
}

export function partText(part: Part): string {
  if (part.text !== undefined) return part.text;
  if (part.data !== undefined) return JSON.stringify(part.data);
  const { url, filename, mediaType } = part;
  if (url !== undefined && filename !== undefined && storedFilePath(url)) return `[file: ${filename}] ${url}`;
  return `[file: ${url ?? filename ?? mediaType ?? 'unnamed'}]`;
}

/** Parts as one string: a line for each, data as compact JSON. */
export function partsText(parts: readonly Part[]): string {
  return parts.map(partText).join('\n');
}

/** In a relay's words, a file with a name goes by that. The URL of one that has just been stored leads nowhere. */
export const byName = (parts: readonly Part[]): Part[] =>
  parts.map((part) => (isFile(part) && part.filename ? { filename: part.filename } : part));

const artifactsText = (artifacts: readonly Artifact[]) =>
  artifacts.map(({ parts }) => artifactText(parts)).join('\n\n');

/** The server's words for a task that its agent closed with no reply. */
export const NO_ANSWER = 'The agent finished this task without an answer.';

/** Whether a completed task's closing words add nothing to its artifacts, so that showing both would mislead. */
export function artifactsSayItAll(words: readonly Part[], artifacts: readonly Artifact[]): boolean {
  const said = plainTextOf({ parts: words });
  const named = artifacts.map((artifact) => ({ ...artifact, parts: byName(artifact.parts) }));
  return (
    artifacts.length > 0 && (said === NO_ANSWER || said === artifactsText(artifacts) || said === artifactsText(named))
  );
}

/** What an agent said, as one string: its last message, then each artifact that says something else. */
export function answerText(task: Task): string {
  const said = partsText(task.status.message?.parts ?? []);
  // After a question or a failure, the artifacts are an earlier turn's or unfinished.
  if (task.status.state !== 'TASK_STATE_COMPLETED') return said;
  const { artifacts = [] } = task;
  const words = task.status.message?.parts ?? [];
  if (words.length === 1 && artifactsSayItAll(words, artifacts)) return artifactsText(artifacts);
  const others = artifacts.filter(({ parts }) => partsText(parts) !== said).map(({ parts }) => artifactText(parts));
  return [...new Set([said, ...others])].filter(Boolean).join('\n\n');
}

/** The text parts of a streamed artifact are pieces of one text. */
export function artifactText(parts: readonly Part[]): string {
  return parts.every((part) => part.text !== undefined) ? parts.map((part) => part.text).join('') : partsText(parts);
}

const LONG_RUN_OF_MARKS = /[\p{M}\p{Grapheme_Extend}]{30}(?=[\p{M}\p{Grapheme_Extend}])/gu;

/** NFKC in linear time. Ordering a run of marks is quadratic, so a joiner ends each after 30, as in Unicode's UAX #15. */
export function normalizeText(text: string): string {
  return text.replace(LONG_RUN_OF_MARKS, '$&\u034F').normalize('NFKC');
}

/** The text, if there is nothing else in the parts. */
export function plainTextOf({ parts }: { parts: readonly Part[] }): string | undefined {
  return parts.every((part) => part.text !== undefined && !part.metadata) ? artifactText(parts) : undefined;
}

const QUOTED = /^(?:".*"|'.*'|“.*”|‘.*’)$/s;

/** A secret as it was meant. Docker's `--env-file`, `cmd.exe` and pasting all keep quotes that a shell would drop. */
export function unquoted(secret: string): string {
  const text = secret.trim();
  return (QUOTED.test(text) ? text.slice(1, -1) : text).trim();
}
