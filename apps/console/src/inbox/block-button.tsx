import { Button } from '@mantine/core';
import type { AgentProps } from '../agent/agent.js';
import { answerOf, api, type Schemas } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { counted } from '../components/amount.js';
import { confirmFirst } from '../components/dialogs.js';
import { type Sender, senderFilter, senderName } from '../components/sender.js';
import { announce } from './announce.js';

/** What is cleared away with a sender. */
export function leftovers({ count, failed }: Schemas['LeftoversView']): string {
  const cleared = [
    count > 0 && `${counted(count, 'open task')} will be rejected`,
    failed > 0 && `${counted(failed, 'failed item')} will be dismissed`,
  ].filter(Boolean);
  return cleared.length > 0 ? `${cleared.join(', and ')}, for good.` : 'Nothing of theirs is waiting.';
}

export function BlockButton({ agent, from }: AgentProps & { from: Sender }) {
  const name = from.kind === 'anonymous' ? 'everybody without a token' : senderName(from);
  const call = (dryRun: boolean) =>
    answerOf(
      api.POST('/api/v1/agents/{handle}/block', {
        params: { path: { handle: agent.handle } },
        body: { sender: from.id ?? senderFilter(from), dryRun },
      }),
    );
  const block = useAction(() => call(false), {
    onDone: ({ count, more }) =>
      announce(`Blocked ${name}. ${counted(count, 'task')} ${more ? 'being rejected' : 'rejected'}.`, 6),
  });
  const question = {
    title: `Block ${name}?`,
    consequence: `They can no longer write to @${agent.handle}, until you unblock them on its Access tab.`,
    verb: 'Block',
    amount: () => call(true).then((found) => `${leftovers(found)} ${found.warning ?? ''}`),
  };
  return (
    <Button size="xs" variant="default" loading={block.isPending} onClick={() => confirmFirst(question, block.mutate)}>
      Block sender
    </Button>
  );
}
