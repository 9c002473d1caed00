import { checkTask } from './check-task.js';
import { groupBy } from './ledger.js';

/**
 * Holds what callers and agents noted against what the server says at the end, and returns each `{ rule, detail }`
 * that is broken. `tasks` maps an ID to the task as its caller reads it; `stored` is counted in the database.
 */
export function check({ ledger, tasks, stored, hourlyLimit }) {
  const broken = [];
  const must = (holds, rule, detail) => holds || broken.push({ rule, detail });
  const events = groupBy(ledger, (entry) => entry.event);
  const all = (event) => events.get(event) ?? [];
  const byTask = new Map([...events].map(([event, entries]) => [event, groupBy(entries, (entry) => entry.taskId)]));

  for (const [taskId, [{ caller, agent, plan, version }]] of byTask.get('accepted') ?? []) {
    const task = tasks.get(taskId);
    const about = `task ${taskId} (${plan}, from ${caller} to ${agent} over ${version}, ${task?.status.state})`;
    const noted = (event) => byTask.get(event)?.get(taskId) ?? [];
    checkTask(task, noted, (holds, rule, more) => must(holds, rule, more ? `${about}: ${more}` : about));
  }

  const [accepted, unanswered] = [all('accepted').length, all('unanswered').length];
  const counts = `${stored.messages} stored, ${accepted} accepted, ${unanswered} unknown`;
  must(stored.messages <= accepted + unanswered, 'no message stored twice', counts);
  const atLimit = `${stored.limitedMessages} outside messages against a limit of ${hourlyLimit}`;
  must(stored.limitedMessages <= hourlyLimit, 'no limit exceeded', atLimit);
  for (const { reason, taskId, messageId } of all('refused')) {
    // A follow-up can also find that its task has failed meanwhile.
    const fair = reason === 'HOURLY_LIMIT' ? stored.limitedMessages >= hourlyLimit : reason === 'UNSUPPORTED_OPERATION';
    must(fair, 'no message refused without cause', `${reason} for ${taskId ?? messageId}`);
  }
  must(stored.open === 0, 'nothing stuck', `${stored.open} tasks, items or deliveries are still open`);
  for (const { what } of all('broke')) must(false, 'no crash, hang or internal error', what);
  return broken;
}
