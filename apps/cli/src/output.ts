import { stripVTControlCharacters } from 'node:util';
import type { Command } from 'commander';
import { errorMessage, RestanteError } from '#client';
import { isObject } from '#protocol';
import type { GlobalOptions } from './connection.js';
import { FileError } from './file-error.js';

const CONTROLS = /[^\P{Cc}\n\t]/gu;

/** Other people's text must not steer the terminal. */
export function oneLine(text: string): string {
  return text.replace(CONTROLS, '').replace(/\s+/g, ' ').trim();
}

/** Without what steers a terminal. Line ends and tabs stay. */
export function withoutEscapes(text: string): string {
  return stripVTControlCharacters(text).replace(/(?!\r\n)[^\P{Cc}\n\t]/gu, '');
}

/** For a table's cell. */
export function shortened(text: string, most: number): string {
  const characters = Array.from(oneLine(withoutEscapes(text)));
  return characters.slice(0, most).join('') + (characters.length > most ? '...' : '');
}

export function counted(count: number, thing: string): string {
  return `${count} ${thing}${count === 1 ? '' : 's'}`;
}

/** JSON escapes only the first 32 control characters, and terminals obey the later ones too. */
export function jsonText(value: unknown, indent?: number): string {
  const escaped = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value, null, indent).replace(CONTROLS, escaped);
}

export function errorLine(error: unknown, json = false): string {
  if (error instanceof FileError && !json) return error.lines.map((line) => `error: ${oneLine(line)}`).join('\n');
  const message = oneLine(errorMessage(error));
  if (!(error instanceof RestanteError)) {
    return json ? jsonText({ error: { code: 'COMMAND_FAILED', message } }) : `error: ${message}`;
  }
  const { code, details, retryAfterSeconds } = error;
  if (json) return jsonText({ error: { code, message, details, retryAfterSeconds } });
  const retry = retryAfterSeconds ? ` Try again in ${retryAfterSeconds} s.` : '';
  return `error: ${message}${retry} [${oneLine(code)}]`;
}

export const wantsJson = (command: Command) => command.optsWithGlobals<GlobalOptions>().json === true;

/** Prints a command's result: `value` with `--json`, otherwise `text`. A pipe gets the text exactly. */
export function print(command: Command, value: unknown, text: string): void {
  if (wantsJson(command)) console.log(jsonText(value, 2));
  else if (text) console.log(process.stdout.isTTY ? withoutEscapes(text) : text);
}

/** A remark for the person at the terminal, kept out of the result. */
export function note(command: Command, text: string): void {
  if (!wantsJson(command)) console.error(text.replace(CONTROLS, ''));
}

export function table<T extends object>(items: T[], columns: (keyof T & string)[]): string {
  return align([columns, ...items.map((item) => columns.map((column) => cell(column, item[column])))]);
}

export function printList<T extends object>(command: Command, items: T[], columns: (keyof T & string)[]): void {
  printRows(command, { items }, items, columns);
}

/** Prints `value` with `--json`, and otherwise a table: by default of all that a row has. */
export function printRows<T extends object>(
  command: Command,
  value: object,
  rows: T[],
  columns = Object.keys(rows[0] ?? {}) as (keyof T & string)[],
): void {
  print(command, value, rows.length === 0 ? '' : table(rows, columns));
  if (rows.length === 0) note(command, 'There are none.');
}

export function printRecord(command: Command, record: object): void {
  print(command, record, align(Object.entries(record).map(([field, value]) => [field, cell(field, value)])));
}

function cell(field: string, value: unknown): string {
  if (field === 'createdBy') return isObject(value) ? cell('name', value.name) : 'unknown';
  if (value === null || value === undefined || value === '') return '-';
  return oneLine(typeof value === 'string' ? value : JSON.stringify(value));
}

function align(rows: string[][]): string {
  const widths: number[] = [];
  for (const row of rows) row.forEach((text, column) => (widths[column] = Math.max(widths[column] ?? 0, text.length)));
  const pad = (text: string, column: number) => text.padEnd(widths[column] ?? 0);
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}
