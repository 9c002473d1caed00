import '@mantine/charts/styles.css';
import { BarChart } from '@mantine/charts';
import { count } from './numbers.js';

const DAY = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });

export interface DayBarsProps {
  days: { day: string }[];
  /** A field of each day, and what to call it. */
  field: string;
  label: string;
  budget?: number;
}

export default function DayBars({ days, field, label, budget }: DayBarsProps) {
  return (
    <BarChart
      h={180}
      data={days.map((entry) => ({ ...entry, day: DAY.format(new Date(entry.day)) }))}
      dataKey="day"
      series={[{ name: field, label, color: 'indigo.5' }]}
      valueFormatter={count}
      tickLine="none"
      xAxisProps={{ minTickGap: 32 }}
      yAxisProps={{ allowDecimals: false, width: 48 }}
      referenceLines={budget ? [{ y: budget, color: 'orange.7', ifOverflow: 'extendDomain' }] : []}
    />
  );
}
