import { Box, Paper, SimpleGrid, Text } from '@mantine/core';
import { TbChartBar } from 'react-icons/tb';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { lazy, Suspense } from 'react';
import { answerOf, api } from '../api/client.js';
import { CALM_MS } from '../api/query-client.js';
import { useWorkspacePath } from '../api/session.js';
import { Section } from '../components/layout.js';
import { count } from '../components/numbers.js';
import { Empty, Loaded, Loading } from '../components/states.js';
import { milliseconds } from '../components/time.js';
import { UrlSelect } from '../components/url-select.js';
import { useUrlState } from '../components/url-state.js';

// The chart library is a third of the console's code, and only this page needs it.
const Charts = lazy(() => import('./charts.js'));

const RANGES = { week: 'Last 7 days' };

function Figure({ label, value }: { label: string; value: string }) {
  return (
    <Paper bg="var(--canvas)" px="md" py="sm" role="group" aria-label={label}>
      <Text size="xs" c="dimmed" fw={600}>
        {label}
      </Text>
      <Text fz={24} fw={650} lh={1.3}>
        {value}
      </Text>
    </Paper>
  );
}

export function Activity() {
  const path = useWorkspacePath();
  const range = useUrlState().oneOf('range', RANGES) ?? 'day';
  const activity = useQuery({
    queryKey: ['activity', range],
    queryFn: () => answerOf(api.GET('/api/v1/workspaces/{slug}/activity', { params: { path, query: { range } } })),
    placeholderData: keepPreviousData,
    refetchInterval: CALM_MS,
  });
  return (
    <Section
      title="Activity"
      actions={<UrlSelect size="xs" param="range" aria-label="Period" any="Last 24 hours" options={RANGES} />}
    >
      <Loaded query={activity}>
        {({ total, steps }) =>
          total.accepted + total.refused + total.answered + total.failed === 0 ? (
            <Empty icon={TbChartBar} title="No messages in this period">
              Open an agent and send it a test message to see the first figures.
            </Empty>
          ) : (
            <>
              <SimpleGrid cols={{ base: 2, md: 5 }} spacing="xs">
                <Figure label="Accepted" value={count(total.accepted)} />
                <Figure label="Answered" value={count(total.answered)} />
                <Figure label="Refused" value={count(total.refused)} />
                <Figure label="Failed" value={count(total.failed)} />
                <Figure
                  label="Median answer time"
                  value={total.medianMs === null ? '–' : milliseconds(total.medianMs)}
                />
              </SimpleGrid>
              <Box mt="lg" mih={220}>
                <Suspense fallback={<Loading />}>
                  <Charts steps={steps} week={range === 'week'} />
                </Suspense>
              </Box>
            </>
          )
        }
      </Loaded>
    </Section>
  );
}
