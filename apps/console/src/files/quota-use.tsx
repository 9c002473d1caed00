import { Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { sizeInWords } from '#protocol';
import { answerOf, api } from '../api/client.js';
import { CALM_MS } from '../api/query-client.js';
import { useWorkspacePath } from '../api/session.js';
import { Section } from '../components/layout.js';
import { LimitUse } from '../components/limit-use.js';
import { Loaded } from '../components/states.js';

export function QuotaUse() {
  const path = useWorkspacePath();
  const usage = useQuery({
    queryKey: ['file-usage'],
    queryFn: () => answerOf(api.GET('/api/v1/workspaces/{slug}/file-usage', { params: { path } })),
    refetchInterval: CALM_MS,
  });
  return (
    <Section title="Stored files" description="A file goes when its task is erased. The administrator sets the quota.">
      <Loaded query={usage}>
        {({ bytes, anonymousBytes, quotaBytes }) => (
          <Stack gap="xs">
            <LimitUse label="Use of the file quota" used={bytes} limit={quotaBytes} inWords={sizeInWords} />
            {anonymousBytes > 0 && (
              <Text size="sm" c="dimmed">
                {sizeInWords(anonymousBytes)} of that is from or for anonymous callers, who can never fill more than
                half.
              </Text>
            )}
          </Stack>
        )}
      </Loaded>
    </Section>
  );
}
