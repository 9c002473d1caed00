import { Badge, Code, Group, Spoiler, Stack, Text } from '@mantine/core';
import { TbShieldCheck } from 'react-icons/tb';
import { useQuery } from '@tanstack/react-query';
import { answerOf, api } from '../api/client.js';
import { CALM_MS } from '../api/query-client.js';
import { useWorkspacePath } from '../api/session.js';
import { Section } from '../components/layout.js';
import { senderName } from '../components/sender.js';
import { Empty, Loaded } from '../components/states.js';
import { When } from '../components/time.js';
import { Pager, useUrlState } from '../components/url-state.js';

const RULES = { credential: 'a Restante token', term: 'the term', pattern: 'the pattern', endpoint: 'the service' };

export function Cause({ rule, matched }: { rule: keyof typeof RULES; matched?: string }) {
  return (
    <>
      {rule === 'credential' ? 'Stopped on its way out for holding' : 'Blocked by'} {RULES[rule]}{' '}
      {matched && <Code className="foreign">{matched}</Code>}
    </>
  );
}

export function BlockedMessages() {
  const path = useWorkspacePath();
  const query = { cursor: useUrlState().get('cursor'), limit: 20 };
  const blocked = useQuery({
    queryKey: ['blocked messages', query],
    queryFn: () => answerOf(api.GET('/api/v1/workspaces/{slug}/blocked-messages', { params: { path, query } })),
    refetchInterval: CALM_MS,
  });
  return (
    <Section title="Blocked messages" description="Only operators see these. They are kept for up to 30 days." flush>
      <Loaded query={blocked}>
        {({ items, nextCursor }) => (
          <>
            {items.length === 0 && (
              <Empty icon={TbShieldCheck} title="Nothing has been blocked">
                What a rule stops is kept here, with the rule.
              </Empty>
            )}
            {items.map(({ id, direction, rule, matched, from, to, text, createdAt }) => (
              <Stack key={id} component="article" gap={6} px="md" py="sm">
                <Group gap="xs">
                  <Badge color={direction === 'input' ? 'orange' : 'red'}>
                    {direction === 'input' ? 'Coming in' : 'Going out'}
                  </Badge>
                  <Text size="sm" c="dimmed" miw={0}>
                    {senderName(from)} → {senderName(to)} · <When at={createdAt} /> ·{' '}
                    <Cause rule={rule} matched={matched} />
                  </Text>
                </Group>
                <Spoiler maxHeight={100} showLabel="Show all" hideLabel="Show less" fz="sm">
                  <Text size="sm" className="foreign">
                    {text}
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
