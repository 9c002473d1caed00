import { useEffect, useState } from 'react';

const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['min', 60],
] as const;

export function duration(seconds: number): string {
  const [unit, size] = UNITS.find(([, length]) => seconds >= length) ?? ['s', 1];
  const amount = seconds / size;
  return `${amount < 10 ? Number(amount.toPrecision(2)) : Math.round(amount)} ${unit}`;
}

/** A time as a distance from now, with the exact time as its tooltip. */
export function When({ at }: { at: string }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 5000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.round((Date.parse(at) - now) / 1000);
  const [, size] = UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? ['s', 1];
  const distance = duration(Math.floor(Math.abs(seconds) / size) * size);
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()} style={{ whiteSpace: 'nowrap' }}>
      {Math.abs(seconds) <= 5 ? 'just now' : seconds < 0 ? `${distance} ago` : `in ${distance}`}
    </time>
  );
}

export const milliseconds = (value: number) => (value < 1000 ? `${Math.round(value)} ms` : duration(value / 1000));
