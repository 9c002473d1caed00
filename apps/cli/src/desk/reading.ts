import type { Command } from 'commander';
import { management } from '../connection.js';
import { saveFlag, saveIfAsked } from '../files.js';
import { positiveNumber } from '../flag-values.js';
import { onlyAgent } from '../kept-tokens.js';
import { note, print, printRows } from '../output.js';
import { addFilterFlags, type FilterFlags, filterOf } from './task-filter.js';
import { shortId, wholeId } from './task-ids.js';
import { age, needOf, threadText, whoSaidWhat } from './wording.js';

export function readingCommands(task: Command): void {
  addFilterFlags(task.command('list').argument('[handle]', 'the agent (default: the only one)'))
    .description("list or search the tasks in an agent's inbox, newest first")
    .option('--limit <n>', 'how many at most', positiveNumber, 50)
    .action(async (handle: string | undefined, flags: FilterFlags & { limit: number }, command: Command) => {
      const manage = management(command);
      const agent = handle ?? (await onlyAgent(manage, await manage.me())).handle;
      const found = await manage.tasks.list(agent, filterOf(flags), flags.limit + 1);
      const [items, more] = [found.slice(0, flags.limit), found.length > flags.limit];
      const rows = items.map((each) => ({
        id: shortId(each.id),
        state: each.state,
        needs: needOf(each),
        age: age(each.createdAt),
        ...whoSaidWhat(each),
      }));
      printRows(command, { items, more }, rows);
      if (more) note(command, 'There are more. Narrow the list, or raise --limit.');
    });

  task
    .command('read <handle> <id>')
    .description("print all that was said in a task of an agent's inbox, and what waits for a person")
    .addOption(saveFlag('all its files'))
    .action(async (agent: string, typed: string, _options, command: Command) => {
      const manage = management(command);
      const thread = await manage.tasks.get(agent, await wholeId(manage, agent, typed));
      const saved = await saveIfAsked(command, () => manage.tasks.filesOf(thread));
      print(command, { ...thread, ...saved }, threadText(thread));
    });
}
