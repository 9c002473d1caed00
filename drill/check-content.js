import { isDeepStrictEqual } from 'node:util';
import { digestsIn } from './files.js';
import { textOf } from './tasks.js';

/** Holds each copy of a task's messages and answers, stored or in an inbox, against what their writers noted. */
export function checkContent(task, noted, must) {
  const [sent, offered] = [noted('accepted'), noted('offered')];
  const written = new Map([...sent, ...offered].map(({ text, digest }) => [text, digest]));
  const stored = task.history.map((message) => ({ text: textOf(message), digests: digestsIn(message) }));
  for (const { text, digests } of [...stored, ...noted('leased'), ...noted('notice')])
    must(isDeepStrictEqual(digests, [written.get(text) ?? []].flat()), 'no file changed', `${text}: ${digests}`);

  for (const { text } of noted('leased'))
    must(
      sent.some((entry) => entry.text === text),
      'nothing under another task',
    );
  // A command and a model note nothing, and an operator may change an answer.
  if (['command', 'hosted', 'guarded'].includes(sent[0].agent)) return;
  for (const { text } of stored) must(written.has(text), 'nothing under another task', text);
}
