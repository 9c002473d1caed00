import type { Command } from 'commander';
import { type BulkRequest, type BulkResult, type ManagementApi, RestanteError } from '#client';
import { management } from '../connection.js';
import { confirm, textOrInput, YES_FLAG } from '../input.js';
import { counted, note, oneLine, print } from '../output.js';
import { SEEN_FLAG } from './stepping-in.js';
import { addFilterFlags, type FilterFlags, filterOf } from './task-filter.js';
import { shortId, wholeId } from './task-ids.js';
import { approvedUpTo, assertBounded } from './unread.js';

type Action = BulkRequest['action'];

interface BulkFlags extends FilterFlags {
  text?: string;
  note?: string;
  seen?: number;
  asOf?: string;
  dryRun?: boolean;
  yes?: boolean;
}

const ACTIONS: Record<Action, { help: string; verb: string; done: string }> = {
  approve: { help: 'let held messages or answers go', verb: 'Approve', done: 'Approved' },
  reject: { help: 'reject open tasks, held or not', verb: 'Reject', done: 'Rejected' },
  resend: { help: 'send failed messages again, as new tasks', verb: 'Resend', done: 'Resent' },
  dismiss: { help: 'take failed tasks off the list of what needs a person', verb: 'Dismiss', done: 'Dismissed' },
};

export function bulkCommands(task: Command): void {
  const add = (action: Action) =>
    addFilterFlags(task.command(`${action} <handle> [ids...]`))
      .description(`${ACTIONS[action].help}: those named, or all that match`)
      .option('--dry-run', 'only count them')
      .option('--as-of <time>', 'leave alone what came after this time, as --dry-run prints it')
      .option(...YES_FLAG)
      .action((agent: string, ids: string[], _options, command: Command) => perform(command, action, agent, ids));
  add('approve')
    .option('--text <text>', 'replaces the held answer of one task; - reads standard input')
    .option('--note <text>', 'a note on one task, which the caller never sees; - reads standard input')
    .option(...SEEN_FLAG);
  add('reject').option('--text <text>', 'what the callers are told; - reads standard input');
  add('resend');
  add('dismiss');
}

async function perform(command: Command, action: Action, agent: string, typedIds: string[]): Promise<void> {
  const flags = command.opts<BulkFlags>();
  const filter = filterOf(flags);
  if (filter && typedIds.length > 0) throw new Error('Name tasks or give a filter, not both.');
  if (!filter && typedIds.length === 0)
    throw new Error('Name the tasks, or give a filter such as --sender or --state.');
  const manage = management(command);
  const ids: string[] = [];
  for (const typed of typedIds) ids.push(await wholeId(manage, agent, typed));
  const text = flags.text && (await textOrInput(flags.text));
  const { verb, done } = ACTIONS[action];
  if (action === 'approve' && (text ?? flags.note ?? flags.seen) !== undefined) {
    return approveOne(command, manage, agent, ids, text);
  }

  const request: BulkRequest = { action, text, asOf: flags.asOf, ...(filter ? { filter } : { ids }) };
  const mayBeUnread = action === 'approve' && !flags.asOf;
  if (filter ?? (flags.dryRun || mayBeUnread)) {
    const trial = await manage.tasks.bulk(agent, { ...request, dryRun: true });
    const tasks = counted(trial.count, 'task');
    if (flags.dryRun) {
      report(command, trial, `Would ${action} ${tasks}, as of ${trial.asOf}`);
      return;
    }
    if (!filter) {
      for (const id of ids) await approvedUpTo(command, agent, id);
    } else if (trial.count > 0) {
      if (mayBeUnread) assertBounded(flags);
      await confirm(`${verb} ${tasks}?`, flags);
    }
    // What arrives while the person is being asked is left alone.
    request.asOf = trial.asOf;
  }
  const result = await manage.tasks.bulk(agent, request);
  report(command, result, `${done} ${counted(result.count, 'task')}`);
}

async function approveOne(command: Command, { tasks }: ManagementApi, agent: string, ids: string[], text?: string) {
  const flags = command.opts<BulkFlags>();
  const [id, other] = ids;
  if (id === undefined || other !== undefined || flags.dryRun || flags.asOf) {
    throw new Error('--text, --note and --seen go with one task, and not with --dry-run or --as-of.');
  }
  const remark = flags.note && (await textOrInput(flags.note));
  await tasks.approve(agent, id, { text, note: remark, seenSeq: await approvedUpTo(command, agent, id) });
  print(command, { count: 1, skipped: 0, problems: [] }, 'Approved 1 task');
}

/** Fails the command unless all was done. */
function report(command: Command, result: BulkResult, summary: string): void {
  const { count, skipped, problems, more, stoppedBy } = result;
  const [first] = problems;
  if (first && count === 0 && skipped === 1) throw new RestanteError(first.code, first.message);
  print(command, result, summary);
  for (const { taskId, message } of problems) note(command, `${shortId(taskId)}: ${oneLine(message)}`);
  if (more) throw new RestanteError(stoppedBy?.code ?? 'NOT_ALL_DONE', `More remain. ${stoppedBy?.message ?? ''}`);
  if (skipped > 0) throw new RestanteError('NOT_ALL_DONE', `Skipped ${counted(skipped, 'task')}.`);
}
