import { type Command, Option } from 'commander';
import type { OutgoingFile, ReceivedFile } from '#client';
import { note, oneLine } from './output.js';

export const fileFlag = () =>
  new Option('--file <path>', 'a file to go along; give it again for more').argParser(
    (path, earlier: OutgoingFile[] | undefined) => [...(earlier ?? []), { path }],
  );

export const saveFlag = (which: string) => new Option('--save <dir>', `save ${which} there, overwriting nothing`);

/** Saves the files if the command has `--save`, and returns what to add to its JSON. */
export async function saveIfAsked(command: Command, files: () => ReceivedFile[]): Promise<{ savedFiles?: string[] }> {
  const { save } = command.opts<{ save?: string }>();
  if (save === undefined) return {};
  const savedFiles: string[] = [];
  for (const file of files()) {
    const path = await file.saveIn(save);
    savedFiles.push(path);
    note(command, `Saved ${oneLine(path)}`);
  }
  if (savedFiles.length === 0) note(command, 'There are no files to save.');
  return { savedFiles };
}
