import { ActionIcon } from '@mantine/core';
import { IconBan } from '@tabler/icons-react';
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
    <ActionIcon
      variant="default"
      size={30}
      aria-label="Block sender"
      title="Block sender"
      loading={block.isPending}
      onClick={() => confirmFirst(question, block.mutate)}
    >
      <IconBan size={16} />
    </ActionIcon>
  );
}
