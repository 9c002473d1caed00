import { ActionIcon } from '@mantine/core';
import { TbBan } from 'react-icons/tb';
import type { AgentProps } from '../agent/agent.js';
import { aboutBlocking, block, blockedInWords } from '../agent/blocking.js';
import { useAction } from '../api/use-action.js';
import { confirmFirst } from '../components/dialogs.js';
import { type Sender, senderFilter, senderName } from '../components/sender.js';
import { announce } from './announce.js';

export function BlockButton({ agent: { handle }, from }: AgentProps & { from: Sender }) {
  const name = from.kind === 'anonymous' ? 'everybody without a token' : senderName(from);
  const sender = from.id ?? senderFilter(from);
  const blocking = useAction(() => block(handle, sender), {
    onDone: (cleared) => announce(blockedInWords(name, cleared), 6),
  });
  return (
    <ActionIcon
      variant="default"
      size={30}
      aria-label="Block sender"
      title="Block sender"
      loading={blocking.isPending}
      onClick={() => confirmFirst(aboutBlocking(handle, sender, name), blocking.mutate)}
    >
      <TbBan size={16} />
    </ActionIcon>
  );
}
