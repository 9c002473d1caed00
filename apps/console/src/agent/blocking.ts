import { answerOf, api } from '../api/client.js';
import { leftovers } from '../components/counters.js';
import type { Question } from '../components/dialogs.js';
import { counted } from '../components/numbers.js';

export function block(handle: string, sender: string, dryRun = false) {
  return answerOf(
    api.POST('/api/v1/agents/{handle}/block', { params: { path: { handle } }, body: { sender, dryRun } }),
  );
}

export function aboutBlocking(handle: string, sender: string, name: string): Question {
  return {
    title: `Block ${name}?`,
    consequence: `They can no longer write to @${handle}, until you unblock them on its Access tab.`,
    verb: 'Block',
    amount: () => block(handle, sender, true).then((found) => `${leftovers(found)} ${found.warning ?? ''}`),
  };
}

export const blockedInWords = (name: string, { count, more }: { count: number; more: boolean }) =>
  `Blocked ${name}. ${counted(count, 'task')} ${more ? 'being rejected' : 'rejected'}.`;
