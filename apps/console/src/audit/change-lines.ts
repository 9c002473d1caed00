import { CONTINUITY, fieldName, inWords } from '../api/field-names.js';
import { isSame } from '../components/merge-edits.js';

export interface ChangeLine {
  name: string;
  /** Left out where there was nothing before. */
  from?: string;
  to?: string;
  added?: string[];
  removed?: string[];
}

type Fields = Record<string, unknown>;

const APPROVALS = { none: 'None', outside: 'From or to outside', all: 'All' };
const CHOICES: Partial<Record<string, Partial<Record<string, string>>>> = {
  whoCanWrite: { team: 'Only the team', listed: 'The team and a list', anyone: 'Anyone' },
  continuity: CONTINUITY,
  approveMessages: APPROVALS,
  approveAnswers: APPROVALS,
};
const TASK_STATES: Partial<Record<string, string>> = { 'input-required': 'asked back', completed: 'answered' };

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isNothing = (value: unknown) => value === null || value === undefined || value === '';
const isTask = (field: string) => field.startsWith('task ');

function shown(field: string, value: unknown): string {
  if (isNothing(value)) return 'none';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value !== 'string') return JSON.stringify(value);
  if (/^\d{4}-\d\d-\d\dT[\d:.]+Z$/.test(value)) return new Date(value).toLocaleString();
  const choices = isTask(field) ? TASK_STATES : CHOICES[field];
  return choices && Object.hasOwn(choices, value) ? String(choices[value]) : value;
}

function listLines(name: string, from: unknown[], to: unknown[]): ChangeLine[] {
  const textOf = (entry: unknown) => shown('', isFields(entry) ? (entry.name ?? entry) : entry);
  const partner = (entry: unknown, list: unknown[]) =>
    isFields(entry)
      ? list.find((other) => isFields(other) && other.id === entry.id)
      : list.find((other) => other === entry);
  const added = to.filter((entry) => partner(entry, from) === undefined).map(textOf);
  const removed = from.filter((entry) => partner(entry, to) === undefined).map(textOf);
  const edited = to.flatMap((entry) => {
    const before = partner(entry, from);
    return isFields(before) && isFields(entry) ? partLines(before, entry, `${name}, ${textOf(entry)}`) : [];
  });
  if (added.length + removed.length > 0) return [{ name, added, removed }, ...edited];
  return edited.length > 0 || isSame(from, to) ? edited : [{ name, to: 'the same entries, rearranged' }];
}

function partLines(from: Fields, to: Fields, within?: string): ChangeLine[] {
  const lines = Object.keys({ ...from, ...to }).flatMap((part) => linesOf(part, from[part], to[part]));
  return within ? lines.map((line) => ({ ...line, name: `${within}: ${line.name}` })) : lines;
}

function linesOf(field: string, from: unknown, to: unknown): ChangeLine[] {
  if (isSame(from, to) || (isNothing(from) && isNothing(to))) return [];
  const name = isTask(field) ? inWords(field) : fieldName(field);
  const [listBefore, listAfter] = [from ?? [], to ?? []];
  if (Array.isArray(listBefore) && Array.isArray(listAfter)) return listLines(name, listBefore, listAfter);
  if (isFields(to)) return partLines(isFields(from) ? from : {}, to);
  if (isFields(from)) return [{ name, to: 'removed' }];
  return [{ name, from: isNothing(from) ? undefined : shown(field, from), to: shown(field, to) }];
}

/** The log keeps each changed setting whole. This finds what differs inside it. */
export function changeLines(changes: Record<string, unknown>): ChangeLine[] {
  return Object.entries(changes).flatMap(([field, change]) =>
    isFields(change) ? linesOf(field, change.from, change.to) : [],
  );
}
