import { InvalidArgumentError } from 'commander';
import { errorMessage } from '#client';

const SECONDS_IN: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };

export function wholeNumber(typed: string): number {
  if (!/^\d+$/.test(typed.trim())) throw new InvalidArgumentError('It must be a whole number.');
  return Number(typed);
}

export function positiveNumber(typed: string): number {
  const value = wholeNumber(typed);
  if (value === 0) throw new InvalidArgumentError('It must be 1 or more.');
  return value;
}

const SIZE_UNITS = ['', 'k', 'm', 'g', 't'];

/** In bytes. As the standards have it, a kB is 1000 bytes and a KiB is 1024. */
export function size(typed: string): number {
  const [, count, unit = '', binary] =
    /^(\d+(?:\.\d+)?)\s*(?:([kmgt])(i)?b|b)?$/.exec(typed.trim().toLowerCase()) ?? [];
  if (count === undefined) throw new InvalidArgumentError('It must be bytes, or a size such as 500kB, 25MiB or 2GiB.');
  return Math.round(Number(count) * (binary ? 1024 : 1000) ** SIZE_UNITS.indexOf(unit));
}

/** In seconds. */
export function duration(typed: string): number {
  const [, count, unit] = /^(\d+)\s*([smhd]?)$/.exec(typed.trim().toLowerCase()) ?? [];
  if (count === undefined) throw new InvalidArgumentError('It must be seconds, or a time such as 90s, 40m, 2h or 1d.');
  return Number(count) * (SECONDS_IN[unit || 's'] ?? 1);
}

/** In seconds, and within what a timer can count. */
export function timeLimit(typed: string): number {
  const seconds = duration(typed);
  if (seconds < 1 || seconds > 24 * 86_400) throw new InvalidArgumentError('It must be from 1s to 24d.');
  return seconds;
}

const INSTANT = /^(\d{4}-\d\d-\d\d)(T.+(Z|[+-]\d\d:\d\d))?$/;

/** A time from now such as `30d`, a date, whose start in UTC is meant, or an instant. A bare 30 could be days or seconds. */
export function expiry(typed: string): string {
  const text = typed.trim().toUpperCase();
  const [, day] = INSTANT.exec(text) ?? [];
  // `Date` takes the 30th of February for a day in March.
  const isInstant = day !== undefined && (new Date(day).toJSON() as string | null)?.startsWith(day);
  const fromNow = /^\d+\s*[SMHD]$/.test(text) ? Date.now() + duration(text) * 1000 : NaN;
  const at = new Date(isInstant ? text : fromNow);
  if (!(at.getUTCFullYear() <= 9999)) {
    throw new InvalidArgumentError(
      'It must be a time from now with its unit such as 30d, a date such as 2040-01-31, or 2040-01-31T12:00Z.',
    );
  }
  if (at.getTime() <= Date.now()) throw new InvalidArgumentError('It must be in the future.');
  return at.toISOString();
}

export function oneOf<T extends string>(choices: readonly T[]): (typed: string) => T {
  return (typed) => {
    const choice = choices.find((each) => each === typed.trim().toLowerCase());
    if (choice === undefined) throw new InvalidArgumentError(`It must be one of ${choices.join(', ')}.`);
    return choice;
  };
}

export function yesOrNo(typed: string): boolean {
  return ['true', 'yes', 'on'].includes(oneOf(['true', 'false', 'yes', 'no', 'on', 'off'])(typed));
}

export function commaList(typed: string): string[] {
  return typed.split(/[\s,]+/).filter(Boolean);
}

export function json(typed: string): unknown {
  try {
    return JSON.parse(typed);
  } catch (error) {
    throw new InvalidArgumentError(`It must be JSON: ${errorMessage(error)}`);
  }
}

/** For a flag that may be given several times. */
export const repeated = (typed: string, earlier: string[] = []) => [...earlier, typed];
