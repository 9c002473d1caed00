import { isDeepStrictEqual } from 'node:util';
import { checkApprovals } from './check-approvals.js';

export const isFinished = (state) => /_(COMPLETED|FAILED|CANCELED|REJECTED)$/.test(state);
const textOf = (message) => message?.parts[0].text;

function groupBy(entries, keyOf) {
  const groups = new Map();
  for (const entry of entries) {
    const group = groups.get(keyOf(entry)) ?? [];
    groups.set(keyOf(entry), group).get(keyOf(entry)).push(entry);
  }
  return groups;
}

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

  for (const [taskId, messages] of byTask.get('accepted') ?? []) {
    const noted = (event) => byTask.get(event)?.get(taskId) ?? [];
    const task = tasks.get(taskId);
    const [{ caller, agent, plan, pushes: wantsPushes }] = messages;
    const about = `task ${taskId} (${plan}, from ${caller}, ${task?.status.state})`;
    for (const { messageId, text } of messages) {
      const copies = (task?.history ?? []).filter((kept) => kept.messageId === messageId && textOf(kept) === text);
      must(copies.length > 0, 'no accepted message lost', about);
      must(copies.length < 2, 'no message stored twice', about);
    }
    if (!task) continue;
    const { state } = task.status;
    must(isFinished(state), 'nothing stuck', about);
    for (const { status } of noted('finished'))
      must(isDeepStrictEqual(status, task.status), 'no finished state changed', about);

    const said = task.history.filter(({ role }) => role === 'ROLE_AGENT').map(textOf);
    if (agent === 'guarded') checkApprovals(task, said, noted, (holds, rule) => must(holds, rule, about));
    // What that agent's callers are owed is what its operator has sent.
    const replied = noted(agent === 'guarded' ? 'sent' : 'replied');
    const isFinal = (text) => !text.startsWith('input-required');
    const finals = new Set([...said, ...replied.flatMap(({ taken, text }) => (taken ? text : []))].filter(isFinal));
    must(finals.size < 2 && new Set(said).size === said.length, 'no task with two final answers', about);
    for (const { taken, text } of replied)
      must(said.includes(text) === taken, taken ? 'no accepted answer lost' : 'no refused answer stored', about);
    if (!isFinished(state)) continue;

    const outcome = textOf(task.status.message);
    const explained = {
      TASK_STATE_CANCELED: finals.size === 0,
      TASK_STATE_FAILED: finals.size === 0 && /did not answer in \d+ attempts/.test(outcome),
    };
    if (agent === 'command' || agent === 'hosted')
      must(state === 'TASK_STATE_COMPLETED', 'a broken answerer costs no mail', about);
    must(explained[state] ?? finals.has(outcome), 'answered, or visibly failed', about);
    if (wantsPushes)
      must(
        noted('pushed').some((push) => push.state === state),
        'no last push lost',
        about,
      );
    if (caller !== 'desk') continue;

    const answers = noted('notice').filter(({ kind }) => kind === 'answer');
    for (const copies of groupBy(answers, (answer) => answer.messageId).values())
      must(new Set(copies.map((copy) => copy.itemId)).size === 1, 'no answer twice in an inbox', about);
    for (const text of new Set([...said, outcome ?? []].flat()))
      must(
        answers.some((answer) => answer.text === text),
        'no answer missing from an inbox',
        about,
      );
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
