import { Spoiler, Stack, Text } from '@mantine/core';
import { TbBrain } from 'react-icons/tb';
import { useQuery } from '@tanstack/react-query';
import { answerOf, api } from '../api/client.js';
import { CALM_MS } from '../api/query-client.js';
import { useAction } from '../api/use-action.js';
import { countMemory } from '../components/counters.js';
import { ConfirmButton } from '../components/dialogs.js';
import { Section } from '../components/layout.js';
import { Empty, Loaded } from '../components/states.js';
import { When } from '../components/time.js';
import { Pager, useUrlState } from '../components/url-state.js';
import type { ApiKey } from './key-fields.js';

const QUESTION = {
  title: 'Erase this memory?',
  consequence: "Agents start the key's next call afresh. Its tasks stay in their inboxes.",
  verb: 'Erase',
};

export function KeyMemory({ of: { id, continuity } }: { of: ApiKey }) {
  const path = { id };
  const query = { cursor: useUrlState().get('cursor'), limit: 20 };
  const memory = useQuery({
    queryKey: ['key memory', id, query],
    queryFn: () => answerOf(api.GET('/api/v1/api-keys/{id}/memory', { params: { path, query } })),
    refetchInterval: CALM_MS,
  });
  const erase = useAction(() => answerOf(api.DELETE('/api/v1/api-keys/{id}/memory', { params: { path } })), {
    done: 'The memory is erased',
  });
  return (
    <Section
      title="Memory"
      description="What agents remember of this key's calls, newest first. No other key reaches it."
      flush
      actions={
        <ConfirmButton
          disabled={!memory.data?.items.length}
          question={{ ...QUESTION, amount: () => countMemory(id) }}
          onConfirm={() => erase.mutate()}
        >
          Erase memory
        </ConfirmButton>
      }
    >
      <Loaded query={memory}>
        {({ items, nextCursor }) => (
          <>
            {items.length === 0 && (
              <Empty icon={TbBrain} title="Nothing is remembered">
                {continuity === 'none' ? 'Each call of this key stands alone.' : 'Each answered call will be here.'}
              </Empty>
            )}
            {items.map(({ invocationId, agent, contextId, input, answer, createdAt }) => (
              <Stack key={invocationId} gap={4} px="md" py="sm">
                <Text size="xs" c="dimmed" truncate>
                  @{agent} · <When at={createdAt} /> · context {contextId}
                </Text>
                <Spoiler maxHeight={140} showLabel="Show all" hideLabel="Show less" fz="sm">
                  <Text size="sm" fw={600} className="foreign">
                    {input}
                  </Text>
                  <Text size="sm" className="foreign">
                    {answer}
                  </Text>
                </Spoiler>
              </Stack>
            ))}
            <Pager nextCursor={nextCursor} />
          </>
        )}
      </Loaded>
    </Section>
  );
}
