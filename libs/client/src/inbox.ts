import {
  type AskPersonRequest,
  type FailRequest,
  type InboxItem,
  type ItemReply,
  LEASE_TOKEN_HEADER,
  type LeasedItem,
  type LeaseRequest,
  type Part,
  type ProgressRequest,
  type ReleaseRequest,
  type ReplyRequest,
  type TaskState,
} from '#protocol';
import { RestanteError } from './errors.js';
import { openFile, type OutgoingFile } from './files/outgoing.js';
import { segment } from './paths.js';
import type { Transport } from './transport.js';

const INBOX = '/api/v1/inbox';

export interface Leased {
  items: LeasedItem[];
  /** The server's clock when it answered, in milliseconds but exact to the second. */
  serverTime: number;
}

export type OpenItem = InboxItem & { status: string };

export interface Settled {
  taskId: string;
  state: TaskState;
  /** Set while the item waits for a person, as when its answer needs approval. */
  heldFor?: string;
}

type ReplyResult =
  | { receipt: Settled }
  | { status: number; retryAfterSeconds?: number; error: { code: string; message: string; details?: unknown } };

/** An agent's inbox, call by call. `Restante.listen` makes these calls for you. */
export class InboxApi {
  constructor(private readonly transport: Transport) {}

  get url(): string {
    return this.transport.url;
  }

  async lease(request: LeaseRequest = {}, signal?: AbortSignal): Promise<Leased> {
    const options = { body: request, signal, waitSeconds: request.waitSeconds };
    const { body, headers } = await this.transport.exchange<{ items: LeasedItem[] }>('POST', `${INBOX}/lease`, options);
    return { items: body.items, serverTime: Date.parse(headers.date ?? '') || Date.now() };
  }

  /** The oldest open items, without leasing them. */
  async look(signal?: AbortSignal): Promise<OpenItem[]> {
    return (await this.transport.call<{ items: OpenItem[] }>('GET', INBOX, { signal })).items;
  }

  reply(id: string, request: ReplyRequest): Promise<Settled> {
    return this.post(id, 'reply', request);
  }

  /** Up to 100 replies in one call. Each has, in its place, what `reply` would have returned or thrown. */
  async replies(replies: ItemReply[]): Promise<(Settled | RestanteError)[]> {
    const { results } = await this.transport.call<{ results: ReplyResult[] }>('POST', `${INBOX}/replies`, {
      body: { replies },
    });
    return results.map((result) => {
      if ('receipt' in result) return result.receipt;
      const { status, retryAfterSeconds, error } = result;
      return new RestanteError(error.code, error.message, { status, retryAfterSeconds, details: error.details });
    });
  }

  progress(id: string, request: ProgressRequest): Promise<{ leaseExpiresAt: string }> {
    return this.post(id, 'progress', request);
  }

  /** Returns the part to put in a reply or a progress report. */
  async upload(id: string, leaseToken: string, file: OutgoingFile): Promise<Part> {
    const headers = { [LEASE_TOKEN_HEADER]: leaseToken };
    return this.transport.upload(`${INBOX}/${segment(id)}/files`, await openFile(file), { headers });
  }

  /** The bytes of one of an item's `files`. */
  download(url: string, signal?: AbortSignal): AsyncIterable<Uint8Array> {
    return this.transport.downloadFile(url, signal);
  }

  ack(id: string, leaseToken: string): Promise<Settled> {
    return this.post(id, 'ack', { leaseToken });
  }

  /** Asks the agent's operators, and ends the lease. The item comes back with `person`, unless they finish the task. */
  askPerson(id: string, request: AskPersonRequest): Promise<Settled> {
    return this.post(id, 'ask-person', request);
  }

  async release(id: string, request: ReleaseRequest): Promise<void> {
    await this.post(id, 'release', request);
  }

  async fail(id: string, request: FailRequest): Promise<void> {
    await this.post(id, 'fail', request);
  }

  /** Has every resting item offered again. */
  async retry(signal?: AbortSignal): Promise<void> {
    await this.transport.call('POST', `${INBOX}/retry`, { signal });
  }

  private post<T>(id: string, action: string, body: object): Promise<T> {
    return this.transport.call<T>('POST', `${INBOX}/${segment(id)}/${action}`, { body });
  }
}
