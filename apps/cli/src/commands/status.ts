import type { Command } from 'commander';
import type { ManagementApi } from '#client';
import { chosenWorkspace, connect, management, WORKSPACE_FLAG } from '../connection.js';
import { age, statusOf } from '../desk/wording.js';
import { note, print, printRows, table } from '../output.js';

/** The server counts no further. */
const COUNT_CAP = 1000;

const capped = (count: number) => (count >= COUNT_CAP ? `${count}+` : count);

export function statusCommand(program: Command): void {
  program
    .command('status')
    .description('show who is listening, what waits for them, and what needs a person')
    .option(...WORKSPACE_FLAG)
    .action(async (_options, command: Command) => {
      const manage = management(command);
      const me = await manage.me();
      const place = { url: connect(command).client.url, workspace: await chosenWorkspace(command) };
      if (me.kind !== 'agent' && me.role !== 'member') return printAll(command, manage, place);
      const agents = await manage.team(place.workspace);
      const rows = agents.map((agent) => ({ agent: agent.handle, status: agent.paused ? 'paused' : statusOf(agent) }));
      printRows(command, { ...place, agents }, rows);
      note(command, 'Only an operator is shown what waits.');
    });
}

async function printAll(command: Command, manage: ManagementApi, place: { url: string; workspace: string }) {
  const { url, workspace } = place;
  const [overview, { count, counts }] = await Promise.all([
    manage.workspaces.overview(workspace),
    manage.attention(workspace, { limit: 1 }),
  ]);
  const agents = overview.map((agent) => {
    const own = counts.filter((each) => each.agent === agent.handle);
    return { ...agent, needsPerson: Object.fromEntries(own.map((each) => [each.reason, each.count])) };
  });
  const rows = agents.map((agent) => ({
    agent: agent.handle,
    waiting: capped(agent.waiting),
    oldest: agent.oldestWaitingAt && age(agent.oldestWaitingAt),
    needsPerson: Object.entries(agent.needsPerson)
      .map(([reason, each]) => `${capped(each)} ${reason}`)
      .join(', '),
    status: agent.paused
      ? 'paused'
      : agent.hasWebhook && statusOf(agent) === 'away'
        ? 'has a webhook'
        : statusOf(agent),
  }));
  const lines = [
    `Workspace ${workspace} at ${url}`,
    rows.length === 0
      ? 'There is no agent yet. Make one with "restante agent create HANDLE".'
      : table(rows, ['agent', 'waiting', 'oldest', 'needsPerson', 'status']),
    count === 0 ? 'Nothing needs a person.' : `Needs a person: ${count}. "restante attention" lists them.`,
  ];
  print(command, { url, workspace, needsPerson: count, agents }, lines.join('\n'));
}
