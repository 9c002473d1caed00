import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import { LIMITS, unquoted } from '#protocol';

/** A file's text, or for `-` standard input's, without a byte-order mark. */
export async function readText(path: string): Promise<string> {
  const name = path === '-' ? 'Standard input' : path;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of (path === '-' ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LIMITS.requestBytes) throw new Error(`${name} is over 1 MiB.`);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  try {
    // Windows PowerShell redirects output as UTF-16, with its mark.
    const { getBOMEncoding } = await import('@exodus/bytes/encoding-lite.js');
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch (error) {
    throw new Error(`${name} is not UTF-8 text.`, { cause: error });
  }
}

/** An empty file is more often a failed export than a wish to erase the setting. */
export async function readFilled(path: string): Promise<string> {
  const text = await readText(path);
  if (unquoted(text) === '')
    throw new Error(`${path === '-' ? 'Standard input' : path} is empty. Nothing was changed.`);
  return text;
}

/** Drops the line break that ends what programs print and editors save. */
export function withoutFinalNewline(output: string): string {
  return output.replace(/\r?\n$/, '');
}

/** An argument as it was typed, or for `-` standard input. */
export async function textOrInput(typed: string): Promise<string> {
  return typed === '-' ? withoutFinalNewline(await readText('-')) : typed;
}

export const YES_FLAG = ['-y, --yes', 'do not ask first'] as const;

/** Asks a person at a terminal. A script is not asked. */
export async function confirm(question: string, { yes }: { yes?: boolean }): Promise<void> {
  if (yes || !process.stdin.isTTY) return;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [y/N] `).finally(() => terminal.close());
  if (!/^y(es)?$/i.test(answer.trim())) throw new Error('Nothing was changed.');
}
