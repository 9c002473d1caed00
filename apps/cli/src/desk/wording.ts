import type { AttentionItem, TaskSummary, Teammate, Thread } from '#client';
import { WORKSPACE_SUBJECT } from '#protocol';
import { oneLine, shortened, withoutEscapes } from '../output.js';

const PREVIEW_LENGTH = 60;
const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['m', 60],
] as const;

/** As `--sender` and `agent block` take it, but for a JWT's subject. */
function senderName({ kind, handle, email, id, subject }: TaskSummary['from']): string {
  if (handle && subject && subject !== WORKSPACE_SUBJECT) return `@${handle} (${subject})`;
  return handle ? `@${handle}` : (email ?? id ?? kind);
}

export function age(since: string): string {
  const seconds = Math.max(Math.floor((Date.now() - Date.parse(since)) / 1000), 0);
  const [unit, length] = UNITS.find(([, each]) => seconds >= each) ?? ['s', 1];
  return `${Math.floor(seconds / length)}${unit}`;
}

/** The columns that every list of tasks ends with. */
export function whoSaidWhat({ from, trust, preview }: TaskSummary | AttentionItem) {
  return { from: senderName(from), trust, message: shortened(preview, PREVIEW_LENGTH) };
}

export function statusOf({
  failing,
  busySince,
  listening,
}: Pick<Teammate, 'failing' | 'busySince' | 'listening'>): string {
  if (failing) return `failing since ${failing.since}: ${failing.detail ?? failing.reason}`;
  if (busySince) return `busy since ${busySince}`;
  return listening ? 'listening' : 'away';
}

/** Why a task is not simply with its agent. */
export function needOf({ item, withPerson, open }: TaskSummary): string | undefined {
  if (item?.state === 'dead') return 'failed';
  return item?.heldFor ?? (open && withPerson ? 'taken-over' : undefined);
}

/** Each line starts with a bar, so that no text can pass for the heading of somebody else's turn. */
function quoted(text: string): string[] {
  return withoutEscapes(text)
    .split(/\r?\n|[\u2028\u2029]/)
    .map((line) => `  | ${line}`.trimEnd());
}

function artifactLines({ name, id, text }: Thread['events'][number]['artifacts'][number]): string[] {
  return [`  artifact ${oneLine(name ?? id)}`, ...quoted(text)];
}

function eventLines(event: Thread['events'][number], { from }: Thread): string[] {
  const { seq, author, operator, trust, state, aside, text, artifacts, createdAt } = event;
  const who = operator ?? (author === 'caller' ? `${senderName(from)} (${trust})` : author);
  const marks = [aside && `${aside}, not shown to the caller`, state].filter(Boolean).join('; ');
  const others = artifacts.filter((artifact) => artifact.text !== text);
  return [
    oneLine(`#${seq} ${createdAt} ${who}${marks && ` [${marks}]`}`),
    ...(text ? quoted(text) : []),
    ...others.flatMap(artifactLines),
  ];
}

export const lastSeq = ({ events }: Thread) => events.at(-1)?.seq ?? 0;

function heldLines(thread: Thread): string[] {
  const { held } = thread;
  if (!held) return [];
  const outcome = held.state ? `, with the state ${held.state}` : '';
  const along = [...(held.extras ? quoted(held.extras) : []), ...held.artifacts.flatMap(artifactLines)];
  return [
    `Waits for a person since ${held.since}: ${held.reason}${outcome}`,
    ...(along.length > 0 ? ['This goes along with it:', ...along] : []),
    `To decide on this and nothing later, give --seen ${lastSeq(thread)}`,
  ];
}

export function threadText(thread: Thread): string {
  const { id, state, item, resentAs, events } = thread;
  return [
    `Task ${id} is ${state}`,
    ...events.flatMap((event) => eventLines(event, thread)),
    ...heldLines(thread),
    ...(item?.problem ? ['Its latest attempt failed:', ...quoted(item.problem)] : []),
    ...(resentAs ? [`Sent again as task ${resentAs}`] : []),
  ].join('\n');
}
