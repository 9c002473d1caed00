export type Topic = 'needs-person' | 'failed-items' | 'agent-down' | 'limit' | 'budget' | 'key-rate';

/** The others are about an agent. */
export const KEY_TOPICS: Topic[] = ['budget', 'key-rate'];

/** What an alert is about. It holds names and counts, and nothing that a sender or an agent wrote. */
export interface Matter {
  topic: Topic;
  /** The agent's handle or the API key's name. */
  name: string;
  /** The agent's or the key's. */
  id: string;
  count?: number;
  /** Of an agent that is down: `away`, `failing` or `stuck`. Of a limit: the reason that callers are given. */
  cause?: string;
}

export interface Tiding extends Matter {
  status: 'raised' | 'cleared';
}

/** One mail or one POST. Without tidings it is a test. */
export interface Alert {
  channelId: string;
  tidings: Tiding[];
  /** How many tidings were left out. */
  more: number;
}

/** Counting stops here. */
export const COUNT_CAP = 1000;
