import { type ItemReply, LIMITS, type ReplyRequest } from '#protocol';
import { isTemporary } from '../errors.js';
import type { InboxApi, Settled } from '../inbox.js';

/** A longer reply goes alone, so that a full batch is seldom too large for one request. */
const MOST_CHARACTERS = 4000;

interface Waiting {
  reply: ItemReply;
  resolve: (settled: Settled | Promise<Settled>) => void;
  reject: (error: unknown) => void;
}

/** Sends the replies that are ready at the same moment in one call. None waits for another, or for a timer. */
export class ReplyBatches {
  private waiting: Waiting[] = [];

  constructor(private readonly inbox: InboxApi) {}

  async send(id: string, request: ReplyRequest): Promise<Settled> {
    if (JSON.stringify(request).length > MOST_CHARACTERS) return this.inbox.reply(id, request);
    return new Promise((resolve, reject) => {
      if (this.waiting.push({ reply: { ...request, id }, resolve, reject }) === 1) setImmediate(() => this.flush());
    });
  }

  private flush(): void {
    while (this.waiting.length > 1) void this.sendTogether(this.waiting.splice(0, LIMITS.leaseBatch));
    for (const last of this.waiting.splice(0)) this.sendAlone(last);
  }

  private async sendTogether(batch: Waiting[]): Promise<void> {
    try {
      const results = await this.inbox.replies(batch.map(({ reply }) => reply));
      for (const [index, { resolve, reject }] of batch.entries()) {
        const result = results[index];
        if (result === undefined || result instanceof Error) reject(result);
        else resolve(result);
      }
    } catch (error) {
      // What is wrong with the call as a whole is not each reply's fault.
      for (const waiting of batch) {
        if (isTemporary(error)) waiting.reject(error);
        else this.sendAlone(waiting);
      }
    }
  }

  private sendAlone({ reply: { id, ...request }, resolve }: Waiting): void {
    resolve(this.inbox.reply(id, request));
  }
}
