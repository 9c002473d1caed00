import type { Command } from 'commander';
import { connect, WORKSPACE_FLAG } from '../connection.js';
import { printRows, shortened } from '../output.js';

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
        skills: shortened(skills.map(({ name }) => name).join(', '), 40),
        description: shortened(description, 60),
      }));
      printRows(command, { items }, rows);
    });
}
