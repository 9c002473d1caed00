export const count = (value: number) => value.toLocaleString();

/** The server stops counting a backlog at 1,000. */
export const cappedCount = (value: number) => count(value) + (value >= 1000 ? '+' : '');

export const counted = (value: number, noun: string) => `${count(value)} ${noun}${value === 1 ? '' : 's'}`;
