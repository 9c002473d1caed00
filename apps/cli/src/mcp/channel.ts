import { setTimeout as delay } from 'node:timers/promises';
import type { Restante } from '#client';

const LOOK_EVERY_MS = 2000;

export const CHANNEL_CAPABILITY = { experimental: { 'claude/channel': {} } };
export const KNOCK = {
  method: 'notifications/claude/channel',
  params: { content: 'Mail is waiting in your Restante inbox. Call next_message until its kind is "none".' },
};

/**
 * Knocks whenever an item has become ready. It takes nothing and quotes nothing: Claude Code drops a channel's events
 * without a word where channels are off, and an outsider's text belongs inside the frame that next_message gives it.
 */
export async function knockOnMail(client: Restante, knock: () => Promise<void>, stop: AbortSignal): Promise<void> {
  let announced = new Set<string>();
  while (!stop.aborted) {
    try {
      const items = await client.inbox.look(stop);
      const ready = items.filter(({ status }) => status === 'ready').map(({ id, attempt }) => `${id} ${attempt}`);
      if (ready.some((offer) => !announced.has(offer))) await knock();
      announced = new Set(ready);
    } catch {
      // The server may be restarting. The mail keeps until the next look.
    }
    await delay(LOOK_EVERY_MS, undefined, { ref: false });
  }
}
