import { type Alert, COUNT_CAP, type Tiding } from '../alert.js';

export interface Line {
  text: string;
  url: string;
}

const CAUSES: Record<string, string> = {
  away: 'is away',
  failing: 'is failing',
  stuck: 'is stuck',
  HOURLY_LIMIT: 'has reached its hourly limit on outside messages',
  TEAM_HOURLY_LIMIT: "has reached its hourly limit on its team's messages",
  SENDER_HOURLY_LIMIT: 'has refused a sender who reached the hourly limit for one sender',
  INBOX_FULL: 'has refused outside messages because its inbox is full',
  LOOP_LIMIT: 'has stopped a chain of tasks at the limit on hops',
};

/** `one` and `many` follow the number. */
function counted(count: number, one: string, many: string): string {
  if (count >= COUNT_CAP) return `${COUNT_CAP.toLocaleString('en')} or more ${many}`;
  return `${count} ${count === 1 ? one : many}`;
}

/** For each topic: the alert, the all-clear, and the console's page. */
function wordsFor({ topic, id, name, count = 0, cause = '' }: Tiding): [string, string, string] {
  const agent = `@${name}`;
  const key = `The API key "${name.replace(/[\s\p{Cc}]+/gu, ' ')}"`;
  const state = CAUSES[cause] ?? '';
  switch (topic) {
    case 'needs-person':
      return [
        `${counted(count, 'task needs', 'tasks need')} a person at ${agent}.`,
        `No approval, question or reply waits at ${agent}.`,
        '/attention',
      ];
    case 'failed-items':
      return [
        `${counted(count, 'item has', 'items have')} run out of attempts at ${agent}.`,
        `${agent} has no failed items left.`,
        '/attention',
      ];
    case 'agent-down':
      return [
        `${agent} ${state}, and ${counted(count, 'message waits', 'messages wait')}.`,
        `Mail for ${agent} is no longer held up.`,
        `/agents/${name}`,
      ];
    case 'limit':
      return [`${agent} ${state}.`, `${agent} has stopped running into its limits.`, `/agents/${name}/problems`];
    case 'budget':
      return [`${key} has spent today's budget.`, `${key} has budget again.`, `/keys/${id}`];
    case 'key-rate':
      return [
        `${key} has reached its limit of requests a minute.`,
        `${key} has stopped running into its limit.`,
        `/keys/${id}`,
      ];
  }
}

export function lineOf(tiding: Tiding, consoleUrl: string): Line {
  const [raised, cleared, path] = wordsFor(tiding);
  return { text: tiding.status === 'raised' ? raised : `All clear: ${cleared}`, url: consoleUrl + path };
}

/** At least one. */
export function linesOf({ tidings, more }: Alert, consoleUrl: string): Line[] {
  if (tidings.length === 0) return [{ text: 'This is a test. Alerts will arrive here.', url: `${consoleUrl}/alerts` }];
  const lines = tidings.map((tiding) => lineOf(tiding, consoleUrl));
  return more > 0 ? [...lines, { text: `And ${more.toLocaleString('en')} more.`, url: `${consoleUrl}/` }] : lines;
}
