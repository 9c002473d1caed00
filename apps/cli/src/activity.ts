import { errorMessage, type InboxItem, type ListenerEvent } from '#client';
import { jsonText, oneLine } from './output.js';

const ENDINGS = {
  completed: 'answered',
  'input-required': 'asked back',
  'ask-person': 'asked a person',
  failed: 'failed',
  rejected: 'rejected',
};

function sender({ from, trust }: InboxItem): string {
  return `${from.kind}${from.handle ? ` @${from.handle}` : ''}${trust === 'outside' ? ' (outside)' : ''}`;
}

function describe(event: ListenerEvent): string {
  switch (event.type) {
    case 'started':
      return `started: ${event.item.kind} from ${sender(event.item)}, attempt ${event.item.attempt}${event.item.person ? ', with word from a person' : ''}`;
    case 'answered':
      if (event.awaitsApproval) return `${ENDINGS[event.state]}; that waits for a person's approval`;
      return event.item.kind === 'message' ? ENDINGS[event.state] : 'done';
    case 'failed':
      return `failed: ${errorMessage(event.error)}`;
    case 'canceled':
      return 'stopped: the task is over';
    case 'returned':
      return 'given back to the inbox, at no cost in attempts';
    case 'adopted':
      return 'leased anew; the work goes on';
    case 'lease-lost':
      return 'the lease ran out and was taken again';
    case 'kept':
      return 'the answer is kept on disk until the server takes it';
    case 'refused':
      return `the server refused the answer: ${errorMessage(event.error)}`;
    case 'retrying':
    case 'offline':
      return `${errorMessage(event.error)} Trying again.`;
    case 'warning':
      return `warning: ${errorMessage(event.error)}`;
    case 'online':
      return 'The server is back.';
  }
}

/** What a listener is doing, a line at a time. Items go by their own ID: an anonymous task's is a secret. */
export class Activity {
  /** `agent` is for a process that listens as several. */
  constructor(
    private readonly json = false,
    private readonly agent?: string,
  ) {}

  show(event: ListenerEvent): void {
    this.say(event.type, describe(event), 'item' in event ? event.item.id : undefined);
  }

  say(event: string, message: string, item?: string): void {
    const now = new Date();
    const { agent } = this;
    const about = `${agent ? `@${agent} ` : ''}${item ? `[${item.slice(-8)}] ` : ''}`;
    if (this.json) console.log(jsonText({ time: now.toISOString(), agent, event, item, message }));
    else console.error(`${now.toTimeString().slice(0, 8)} ${about}${oneLine(message)}`);
  }
}
