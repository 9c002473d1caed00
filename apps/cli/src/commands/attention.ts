import type { Command } from 'commander';
import type { AttentionItem } from '#client';
import { chosenWorkspace, management, WORKSPACE_FLAG } from '../connection.js';
import { shortId } from '../desk/task-ids.js';
import { age, whoSaidWhat } from '../desk/wording.js';
import { commaList, positiveNumber } from '../flag-values.js';
import { note, printRows } from '../output.js';

const PAGE = 200;

interface AttentionFlags {
  reason?: AttentionItem['reason'][];
  limit: number;
}

export function attentionCommand(program: Command): void {
  program
    .command('attention')
    .description('list what needs a person, oldest first')
    .argument('[handle]', 'only at this agent')
    .option('--reason <a,b>', 'approve-message, approve-answer, question, taken-over, reply or failed', commaList)
    .option('--limit <n>', 'how many at most', positiveNumber, 50)
    .option(...WORKSPACE_FLAG)
    .action(async (agent: string | undefined, { reason, limit }: AttentionFlags, command: Command) => {
      const manage = management(command);
      const named = agent === undefined ? undefined : (await manage.agents.get(agent)).workspace;
      const workspace = await chosenWorkspace(command, named);
      const items: AttentionItem[] = [];
      let cursor: string | undefined;
      do {
        const page = await manage.attention(workspace, {
          agent,
          reason,
          cursor,
          limit: Math.min(limit - items.length, PAGE),
        });
        items.push(...page.items);
        cursor = page.nextCursor ?? undefined;
      } while (cursor && items.length < limit);
      const rows = items.map((item) => ({
        agent: item.agent,
        id: shortId(item.taskId),
        reason: item.reason,
        age: age(item.since),
        ...whoSaidWhat(item),
      }));
      printRows(command, { items, more: cursor !== undefined }, rows);
      if (cursor) note(command, 'There are more. Narrow the list, or raise --limit.');
    });
}
