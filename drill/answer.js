import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';

/** What an agent does with an item. A message's text starts with the plan that its caller drew for it. */
export async function handleItem(line, token, item) {
  const { id, leaseToken, kind, taskId, attempt } = item;
  const act = (verb, body) => line.insist(`/api/v1/inbox/${id}/${verb}`, token, { leaseToken, ...body });
  if (kind !== 'message') {
    const { state, text, message } = item;
    line.note({ event: 'notice', kind, itemId: id, taskId, messageId: message.messageId, state, text });
    await act('ack');
    return;
  }

  const [plan] = item.text.split(' ');
  line.note({ event: 'leased', taskId, text: item.text, at: Date.now(), decision: item.person?.note });
  if (plan === 'consult' && !item.person) return void (await act('ask-person', { text: `May I answer ${taskId}?` }));
  if (plan === 'ignore' || (plan === 'forget' && attempt === 1)) return;
  if (plan === 'release' && attempt === 1) return void (await act('release', { delaySeconds: 1 }));
  if (plan === 'progress') await act('progress', { text: 'Working' });
  if (plan === 'cancel') await delay(Math.random() * 300);
  // Past its lease, so that it races whoever takes the item next.
  if (plan === 'dawdle' && attempt === 1)
    await delay(Date.parse(item.leaseExpiresAt) - Date.now() + Math.random() * 800);

  const state = { ask: 'input-required', reject: 'rejected' }[plan] ?? 'completed';
  // No two attempts say the same, so a second answer cannot pass for the first.
  const text = `${state} ${randomUUID()}`;
  const { status } = await act('reply', { state, text });
  line.note({ event: 'replied', taskId, state, text, taken: status === 200 });
}
