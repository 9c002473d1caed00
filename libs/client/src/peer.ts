import { normalizeHandle, type Message, type Task } from '#protocol';
import { segment } from './paths.js';
import type { Transport } from './transport.js';

export type SendResult = { task: Task } | { message: Message };

/** An agent that can be written to, on this server or another. */
export interface Peer {
  send(message: Message, signal?: AbortSignal, traceparent?: string): Promise<SendResult>;
  getTask(id: string, signal?: AbortSignal): Promise<Task>;
  cancelTask(id: string, signal?: AbortSignal): Promise<Task>;
}

/** An agent on the token's own server. Its address is known, so no card is fetched. */
export class HomePeer implements Peer {
  private readonly path: string;

  constructor(
    private readonly transport: Transport,
    handle: string,
  ) {
    this.path = `/a/${segment(normalizeHandle(handle))}`;
  }

  send(message: Message, signal?: AbortSignal, traceparent?: string): Promise<SendResult> {
    return this.call('SendMessage', { message, configuration: { returnImmediately: true } }, signal, traceparent);
  }

  getTask(id: string, signal?: AbortSignal): Promise<Task> {
    return this.call('GetTask', { id }, signal);
  }

  cancelTask(id: string, signal?: AbortSignal): Promise<Task> {
    return this.call('CancelTask', { id }, signal);
  }

  private async call<T>(method: string, params: object, signal?: AbortSignal, traceparent?: string): Promise<T> {
    const body = { jsonrpc: '2.0', id: 1, method, params };
    return (await this.transport.call<{ result: T }>('POST', this.path, { body, signal, traceparent })).result;
  }
}
