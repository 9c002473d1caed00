import { isDeepStrictEqual } from 'node:util';
import { HANG_MS } from './line.js';
import { asksBack, isFinished } from './tasks.js';

/** Over 0.3, a completed task has its answer as an artifact and not in its status, and no other task has that artifact. */
function shownOver03({ artifacts, status: { message, ...status }, ...task }) {
  if (status.state === 'TASK_STATE_COMPLETED') return { ...task, status, ...(artifacts && { artifacts }) };
  return { ...task, status: { ...status, ...(message && { message }) } };
}

/** Holds a task that a caller was `shown`, finished or at the end of a wait, against the `stored` one. */
export function checkShown(stored, { json, version, wait }, must) {
  const task = JSON.parse(json);
  const rule = wait ? 'a waiting call is handed what is stored' : 'no finished task changed';
  const { history = [] } = task;
  const mustMatch = (holds) => holds || must(false, rule, `shown ${json}, stored ${JSON.stringify(stored)}`);
  if (isFinished(task)) mustMatch(isDeepStrictEqual(task, version === '0.3' ? shownOver03(stored) : stored));
  else {
    const hasOwnMessage = history.some(({ messageId }) => messageId === wait.messageId);
    mustMatch(hasOwnMessage && isDeepStrictEqual(history, stored.history.slice(0, history.length)));
    // Not the question that this very message answers.
    if (asksBack(task)) mustMatch(isDeepStrictEqual(task.status.message, history.at(-1)));
  }
  if (!wait || !(isFinished(task) || asksBack(task))) return;
  const lateMs = wait.endedAt - Math.max(wait.startedAt, Date.parse(task.status.timestamp));
  must(lateMs < HANG_MS, 'no wait outlasts its answer', `by ${lateMs} ms`);
}
