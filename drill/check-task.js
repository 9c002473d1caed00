import { checkApprovals } from './check-approvals.js';
import { checkContent } from './check-content.js';
import { checkShown } from './check-shown.js';
import { groupBy } from './ledger.js';
import { isFinished, textOf } from './tasks.js';

/** The rules for one task, which is undefined if it is gone. `noted(event)` gives its entries in the ledger. */
export function checkTask(task, noted, must) {
  const messages = noted('accepted');
  const [{ caller, agent, pushes: wantsPushes }] = messages;
  for (const { messageId, text } of messages) {
    const copies = (task?.history ?? []).filter((kept) => kept.messageId === messageId && textOf(kept) === text);
    must(copies.length > 0, 'no accepted message lost');
    must(copies.length < 2, 'no message stored twice');
  }
  if (!task) return;
  const { state } = task.status;
  must(isFinished(task), 'nothing stuck');
  for (const shown of noted('shown')) checkShown(task, shown, must);

  const said = task.history.filter(({ role }) => role === 'ROLE_AGENT').map(textOf);
  if (agent === 'guarded') checkApprovals(task, said, noted, must);
  checkContent(task, noted, must);
  // What that agent's callers are owed is what its operator has sent.
  const replied = noted(agent === 'guarded' ? 'sent' : 'replied');
  const isFinal = (text) => !text.startsWith('input-required');
  const finals = new Set([...said, ...replied.flatMap(({ taken, text }) => (taken ? text : []))].filter(isFinal));
  must(finals.size < 2 && new Set(said).size === said.length, 'no task with two final answers');
  for (const { taken, text } of replied)
    must(said.includes(text) === taken, taken ? 'no accepted answer lost' : 'no refused answer stored');
  if (!isFinished(task)) return;

  const outcome = textOf(task.status.message);
  const explained = {
    TASK_STATE_CANCELED: finals.size === 0,
    TASK_STATE_FAILED: finals.size === 0 && /did not answer in \d+ attempts/.test(outcome),
  };
  if (agent === 'command' || agent === 'hosted')
    must(state === 'TASK_STATE_COMPLETED', 'a broken answerer costs no mail');
  if (agent === 'library') must(state !== 'TASK_STATE_FAILED', 'a broken answerer costs no mail');
  must(explained[state] ?? finals.has(outcome), 'answered, or visibly failed');
  if (wantsPushes)
    must(
      noted('pushed').some((push) => push.state === state),
      'no last push lost',
    );
  if (caller !== 'desk') return;

  const answers = noted('notice').filter(({ kind }) => kind === 'answer');
  for (const copies of groupBy(answers, (answer) => answer.messageId).values())
    must(new Set(copies.map((copy) => copy.itemId)).size === 1, 'no answer twice in an inbox');
  for (const text of new Set([...said, outcome ?? []].flat()))
    must(
      answers.some((answer) => answer.text === text),
      'no answer missing from an inbox',
    );
}
