import type { Command } from 'commander';
import type { Agent, AgentSettings, Teammate } from '#client';
import { chosenWorkspace, management, WORKSPACE_FLAG } from '../connection.js';
import { blockingCommands } from '../desk/blocking.js';
import { statusOf } from '../desk/wording.js';
import { commaList, duration, json, oneOf, size, wholeNumber, yesOrNo } from '../flag-values.js';
import { confirm, YES_FLAG } from '../input.js';
import { counted, note, oneLine, print, printList, printRecord, wantsJson } from '../output.js';
import { addRemoteFlags, hasRemoteFlags, withRemoteFlags } from '../remote-flags.js';
import { addSettingFlags, changedSettings, givenSettings, type SettingFlags } from '../settings-flags.js';

const limit = (help: string) => ({ value: 'n', help, parse: wholeNumber, clearable: true });
const onOff = (help: string) => ({ value: 'true|false', help, parse: yesOrNo });
const approval = (help: string) => ({ value: 'none|outside|all', help, parse: oneOf(['none', 'outside', 'all']) });

const FLAGS: SettingFlags<AgentSettings> = {
  name: { value: 'text', help: 'the name on its card' },
  description: { value: 'text', help: 'what it does' },
  skills: {
    value: 'json',
    example: '[{"id": "refund", "name": "Refunds", "description": "Pays back an invoice", "tags": ["billing"]}]',
    help: "its card's skills",
    parse: json,
  },
  whoCanWrite: { value: 'who', help: 'team, listed or anyone', parse: oneOf(['team', 'listed', 'anyone']) },
  allowedHandles: { value: 'a,b', help: 'the guests and outside agents that are listed', parse: commaList },
  discoverable: onOff('whether the directory shows it to everybody, while it is open to anyone'),
  allowedOrigins: {
    value: 'a,b',
    example: 'https://app.example.com,http://localhost:5173',
    help: 'the sites whose pages may call it, or *',
    parse: commaList,
  },
  acceptedFileTypes: {
    value: 'a,b',
    example: 'image/*,application/pdf',
    help: 'the files that callers may send, such as application/pdf,image/*',
    parse: commaList,
  },
  maxFileBytes: { value: 'size', help: 'the most for one file, in or out, such as 25MiB', parse: size },
  trustedRelay: onOff('whether outside text that it passes on counts as from the team'),
  approveMessages: approval('whose messages wait for a person'),
  approveAnswers: approval('the answers to whom wait for a person'),
  hourlyLimit: limit('messages an hour from outside'),
  senderHourlyLimit: limit('messages an hour from one outside sender'),
  teamHourlyLimit: limit('messages an hour from the team'),
  paused: onOff('the kill switch'),
  answerWaitSeconds: {
    value: 'time',
    help: 'a fixed time that every send waits for the answer',
    parse: duration,
    clearable: true,
  },
  leaseSeconds: { value: 'time', help: 'the length of a lease', parse: duration },
  maxAttempts: { value: 'n', help: 'attempts before a task fails', parse: wholeNumber },
  taskTtlSeconds: {
    value: 'time',
    example: '2d',
    help: 'how long a task may stay unfinished',
    parse: duration,
    clearable: true,
  },
  webhookUrl: { value: 'url', help: 'where to send wake-ups', clearable: true },
  streaming: onOff('whether callers may stream'),
  pushNotifications: onOff('whether callers may ask for push notifications'),
  invocable: onOff('whether API keys may invoke it'),
  hosted: {
    value: 'json',
    example: '{"baseUrl": "http://127.0.0.1:11434/v1", "model": "llama3.2", "instructions": "Be brief."}',
    help: 'a model that answers: {baseUrl, model, instructions}',
    parse: json,
    clearable: true,
  },
  remote: {
    value: 'url',
    help: 'an A2A agent elsewhere, to which its mail is relayed',
    parse: (url) => ({ url: url.trim() }),
    clearable: true,
  },
};

/** People paste an address into clients that look for its card under it, which takes a final slash. */
function asShown(command: Command, agent: Agent): Agent {
  return wantsJson(command) ? agent : { ...agent, address: `${agent.address}/` };
}

function withStatus<Row extends Pick<Teammate, 'failing' | 'busySince' | 'listening'>>(
  row: Row,
): Row & { status: string } {
  return { ...row, status: statusOf(row) };
}

function printAgent(command: Command, agent: Agent, done: string): void {
  const secret = agent.webhookSecret ? `\nWebhook secret, shown only now: ${agent.webhookSecret}` : '';
  print(command, agent, `${done} @${agent.handle} at ${asShown(command, agent).address}${secret}`);
}

/** A remote agent is saved even if its card cannot be used. */
async function warnIfFailing(command: Command, { handle, workspace }: Agent): Promise<void> {
  const { failing } = (await management(command).team(workspace)).find((each) => each.handle === handle) ?? {};
  if (failing) note(command, `It is failing, and its mail will wait. ${oneLine(failing.detail ?? failing.reason)}`);
}

async function confirmTimeLimit(command: Command, handle: string, seconds: number): Promise<void> {
  const count = await management(command).tasks.countExpiring(handle, seconds);
  if (count === 0) return;
  note(
    command,
    `This limit fails ${counted(count, 'open task')} at once. "restante task resend" sends unanswered messages again.`,
  );
  await confirm('Set it?', command.opts());
}

export function agentCommands(program: Command): void {
  const agent = program.command('agent').description('manage agents');

  addRemoteFlags(addSettingFlags(agent.command('create <handle>').option(...WORKSPACE_FLAG), FLAGS))
    .description('give an agent an address and an inbox')
    .action(async (handle: string, _options, command: Command) => {
      const settings = await givenSettings(command, FLAGS);
      if (hasRemoteFlags(command)) settings.remote = await withRemoteFlags(command, settings.remote);
      const created = await management(command).agents.create(await chosenWorkspace(command), handle, settings);
      printAgent(command, created, 'Created');
      if (settings.remote) await warnIfFailing(command, created);
    });

  agent
    .command('list')
    .description("list a workspace's agents")
    .option(...WORKSPACE_FLAG)
    .action(async ({ workspace }: { workspace?: string }, command: Command) => {
      const manage = management(command);
      const me = await manage.me();
      if ((me.kind === 'agent' || me.role === 'member') && (workspace ?? me.workspace) === me.workspace) {
        printList(command, (await manage.team()).map(withStatus), ['handle', 'listening', 'status', 'description']);
      } else {
        const slug = await chosenWorkspace(command);
        const [agents, team] = await Promise.all([manage.agents.list(slug), manage.team(slug)]);
        const rows = agents.map((each) => {
          const {
            failing = null,
            busySince = null,
            listening = false,
          } = team.find(({ handle }) => handle === each.handle) ?? {};
          return withStatus({ ...asShown(command, each), failing, busySince, listening });
        });
        printList(command, rows, ['handle', 'whoCanWrite', 'paused', 'address', 'status']);
      }
    });

  agent
    .command('show <handle>')
    .description("show an agent's settings")
    .action(async (handle: string, _options, command: Command) => {
      printRecord(command, asShown(command, await management(command).agents.get(handle)));
    });

  addRemoteFlags(addSettingFlags(agent.command('set <handle>'), FLAGS))
    .description("change an agent's settings")
    .option('-y, --yes', 'do not ask before a time limit fails tasks')
    .action(async (handle: string, _options, command: Command) => {
      const settings = await (hasRemoteFlags(command) ? givenSettings : changedSettings)(command, FLAGS);
      const { remote: url } = command.opts<{ remote?: unknown }>();
      if (hasRemoteFlags(command) || (url && settings.remote)) {
        const { remote: current } = await management(command).agents.get(handle);
        const base = settings.remote === undefined ? current : settings.remote && { ...current, ...settings.remote };
        settings.remote = await withRemoteFlags(command, base);
      }
      if (settings.taskTtlSeconds) await confirmTimeLimit(command, handle, settings.taskTtlSeconds);
      const changed = await management(command).agents.update(handle, settings);
      printAgent(command, changed, 'Changed');
      if (settings.remote) await warnIfFailing(command, changed);
    });

  agent
    .command('pause <handle>')
    .description('stop an agent from receiving, sending and answering')
    .action(async (handle: string, _options, command: Command) => {
      printAgent(command, await management(command).agents.update(handle, { paused: true }), 'Paused');
    });

  agent
    .command('resume <handle>')
    .description('undo a pause')
    .action(async (handle: string, _options, command: Command) => {
      printAgent(command, await management(command).agents.update(handle, { paused: false }), 'Resumed');
    });

  agent
    .command('retry <handle>')
    .description('try again now the messages that wait for a failing agent')
    .action(async (typed: string, _options, command: Command) => {
      const { agents } = management(command);
      const { handle } = await agents.get(typed);
      await agents.retry(handle);
      print(command, { retried: handle }, `Offered @${handle} its resting messages again`);
    });

  blockingCommands(agent);

  agent
    .command('delete <handle>')
    .description('delete an agent; its open tasks fail')
    .option(...YES_FLAG)
    .action(async (typed: string, options: { yes?: boolean }, command: Command) => {
      const { agents } = management(command);
      const { handle } = await agents.get(typed);
      await confirm(`Delete @${handle} and all its tasks?`, options);
      await agents.delete(handle);
      print(command, { deleted: handle }, `Deleted @${handle}`);
    });
}
