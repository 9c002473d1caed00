import type { Command } from 'commander';
import { connect, WORKSPACE_FLAG } from '../connection.js';
import { oneLine, printRows } from '../output.js';

function short(text: string, most: number): string {
  const characters = Array.from(oneLine(text));
  return characters.length > most ? `${characters.slice(0, most).join('')}...` : characters.join('');
}

export function directoryCommand(program: Command): void {
  program
    .command('directory [words...]')
    .description('find agents that you may write to, by handle, description or skill')
    .option(...WORKSPACE_FLAG)
    .action(async (words: string[], { workspace }: { workspace?: string }, command: Command) => {
      const items = await connect(command).client.manage.directory(words.join(' '), workspace);
      const rows = items.map(({ handle, trust, address, skills, description }) => ({
        handle,
        trust,
        address: `${address}/`,
        skills: short(skills.map(({ name }) => name).join(', '), 40),
        description: short(description, 60),
      }));
      printRows(command, { items }, rows);
    });
}
