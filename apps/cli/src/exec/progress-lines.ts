import type { Readable } from 'node:stream';
import { LIMITS } from '#protocol';

const MOST_WAITING = { lines: 500, characters: 4 * LIMITS.requestBytes };

/**
 * Reports each line that is not blank. Lines that come much faster than the server takes them are left out, and so is one
 * that it would refuse for its length, so that no command can fill the memory of a process that serves other agents too.
 */
export function reportLines(stream: Readable, report: (line: string) => Promise<unknown>): void {
  const waiting = { lines: 0, characters: 0 };
  let begun = '';
  const take = (line: string) => {
    if (waiting.lines >= MOST_WAITING.lines || waiting.characters >= MOST_WAITING.characters) return;
    if (line.length > LIMITS.requestBytes || !line.trim()) return;
    waiting.lines++;
    waiting.characters += line.length;
    void report(line).finally(() => {
      waiting.lines--;
      waiting.characters -= line.length;
    });
  };
  stream.setEncoding('utf8').on('data', (text: string) => {
    const lines = text.split(/[\r\n]/);
    lines[0] = begun.length > LIMITS.requestBytes ? begun : begun + (lines[0] ?? '');
    begun = lines.pop() ?? '';
    lines.forEach(take);
  });
  stream.on('end', () => take(begun));
}
