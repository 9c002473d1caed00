import { Badge, Button } from '@mantine/core';
import { useAction } from '../api/use-action.js';
import { confirmFirst } from '../components/dialogs.js';
import { type AgentProps, letsOutsiderWrite, readAgent, updateAgent } from './agent.js';

/** Lists a guest or an outside agent, or says that it can write already. */
export function AllowButton({ agent, handle }: AgentProps & { handle: string }) {
  const allow = useAction(
    async () => {
      const seen = await readAgent(agent.handle);
      const { whoCanWrite, allowedHandles } = seen;
      return updateAgent(seen, {
        allowedHandles: [...allowedHandles, handle],
        whoCanWrite: whoCanWrite === 'team' ? 'listed' : undefined,
      });
    },
    { done: `@${handle} can write to @${agent.handle}` },
  );
  const dormant = agent.whoCanWrite === 'team' ? agent.allowedHandles.filter((other) => other !== handle) : [];
  const consequence = `The list is switched off. Switching it on also lets in @${dormant.join(', @')}.`;
  if (letsOutsiderWrite(agent, handle)) return <Badge color="teal">Can write now</Badge>;
  return (
    <Button
      size="xs"
      variant="default"
      aria-label={`Add to the list: @${handle}`}
      loading={allow.isPending}
      onClick={() =>
        dormant.length > 0
          ? confirmFirst({ title: 'Switch the list on?', consequence, verb: 'Switch on' }, () => allow.mutate())
          : allow.mutate()
      }
    >
      Add to the list
    </Button>
  );
}
