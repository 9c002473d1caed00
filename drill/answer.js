import { entryFor, planOf, workOut } from './plans.js';

/** What an agent that speaks the inbox API itself does with an item. */
export async function handleItem(item, inbox) {
  const { kind, taskId, attempt } = item;
  const { note } = inbox.line;
  const act = (verb, body) => inbox.act(item, verb, body);
  note(entryFor(item, item.at));
  if (kind !== 'message') return act('ack');

  const plan = planOf(item);
  if (plan === 'consult' && !item.person) return act('ask-person', { text: `May I answer ${taskId}?` });
  if (plan === 'ignore' || (plan === 'forget' && attempt === 1)) return;
  if (plan === 'release' && attempt === 1) return act('release', { delaySeconds: 1 });
  if (plan === 'progress') await act('progress', { text: 'Working' });
  const answer = await workOut(item, note, Date.parse(item.leaseExpiresAt));
  note({ event: 'replied', taskId, text: answer.text, way: answer.way, taken: await inbox.reply(item, answer) });
}
