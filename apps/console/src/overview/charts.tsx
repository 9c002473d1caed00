import '@mantine/charts/styles.css';
import { BarChart, LineChart } from '@mantine/charts';
import { Box, Group, SimpleGrid, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../api/client.js';
import { count } from '../components/numbers.js';
import { milliseconds } from '../components/time.js';
import { timeTicks } from './time-ticks.js';

const MESSAGES = [
  { name: 'accepted', label: 'Accepted', color: 'indigo.5' },
  { name: 'answered', label: 'Answered', color: 'teal.5' },
  { name: 'refused', label: 'Refused', color: 'yellow.5' },
  { name: 'failed', label: 'Failed', color: 'red.7' },
];

const TIMES = [
  { name: 'medianMs', label: 'Median', color: 'indigo.5' },
  { name: 'p95Ms', label: '95th percentile', color: 'gray.5' },
];

/** The chart breaks a label at an ordinary space. */
const unbroken = (value: number) => milliseconds(value).replace(' ', '\u00A0');

/** Room for the topmost label. */
const margin = { top: 10, right: 6 };

function Figure({ title, series, children }: { title: string; series: typeof TIMES; children: ReactNode }) {
  return (
    <Box miw={0} role="figure" aria-label={title}>
      <Group gap="sm" mb="md">
        <Title order={3} mr="auto">
          {title}
        </Title>
        {series.map(({ name, label, color }) => (
          <Group key={name} gap={6}>
            <Box w={8} h={8} bdrs="xl" bg={color} />
            <Text size="xs" c="dimmed">
              {label}
            </Text>
          </Group>
        ))}
      </Group>
      {children}
    </Box>
  );
}

export default function Charts({ steps, week }: { steps: Schemas['ActivityCounts'][]; week: boolean }) {
  const format = new Intl.DateTimeFormat(undefined, { hour: 'numeric', weekday: week ? 'short' : undefined });
  const data = steps.map((step) => ({ ...step, time: format.format(new Date(step.start)) }));
  const ticks = timeTicks(Math.max(...steps.map((step) => step.p95Ms ?? 0)));
  const shared = { h: 180, data, dataKey: 'time', tickLine: 'none', xAxisProps: { minTickGap: 32 } } as const;
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }} spacing="xl">
      <Figure title="Messages" series={MESSAGES}>
        <BarChart
          {...shared}
          series={MESSAGES}
          valueFormatter={count}
          yAxisProps={{ allowDecimals: false, width: 48 }}
          barChartProps={{ barGap: 0, margin }}
        />
      </Figure>
      <Figure title="Time to answer" series={TIMES}>
        <LineChart
          {...shared}
          series={TIMES}
          valueFormatter={unbroken}
          yAxisProps={{ ticks, domain: [0, Math.max(...ticks)], interval: 0, width: 64 }}
          curveType="linear"
          connectNulls={false}
          lineChartProps={{ margin }}
          dotProps={{ r: 2 }}
        />
      </Figure>
    </SimpleGrid>
  );
}
