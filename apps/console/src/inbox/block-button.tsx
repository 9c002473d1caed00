import { Button } from '@mantine/core';
import type { AgentProps } from '../agent/agent.js';
import { answerOf, api } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { counted } from '../components/amount.js';
import { leftovers } from '../components/counters.js';
import { confirmFirst } from '../components/dialogs.js';
import { type Sender, senderFilter, senderName } from '../components/sender.js';
import { announce } from './announce.js';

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
