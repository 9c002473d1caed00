import * as sdk from '@a2a-js/sdk';
import {
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
  type Client,
} from '@a2a-js/sdk/client';
import { A2AError } from '@a2a-js/sdk/errors';
import { Agent, fetch as patientFetch, type RequestInit } from 'undici';
import type { Artifact, Message, Task } from '#protocol';
import { errorMessage, RestanteError, unreachable } from './errors.js';
import type { Peer, SendResult } from './peer.js';
import { parseHttpUrl } from './transport.js';

// An agent may think for longer than the five minutes after which `fetch` gives up, and would be sent its message again.
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

const fetchImpl: typeof fetch = async (input, init) => {
  const url = new URL(input instanceof Request ? input.url : input);
  const response = await patientFetch(url, { ...(init as RequestInit), dispatcher }).catch((error: unknown) => {
    init?.signal?.throwIfAborted();
    throw unreachable(url.origin, error);
  });
  // A web framework or a proxy refuses a large message with a page, which the SDK would quote whole.
  if (response.status !== 413 || response.headers.get('content-type')?.includes('json')) return response;
  await response.body?.cancel();
  throw new RestanteError('REQUEST_TOO_LARGE', `${url.origin} refuses a request of this size.`, { status: 413 });
};

// Many servers still speak A2A 0.3, which the SDK translates when asked to.
const options = { fetchImpl, legacyCompat: { enabled: true } };

/** Any A2A server, through its card and the official client. No token is ever sent to it. */
export class RemotePeer implements Peer {
  private constructor(private readonly client: Client) {}

  /** `address` is the agent's base URL, or the URL of its card. */
  static async connect(address: string, signal?: AbortSignal): Promise<RemotePeer> {
    const url = parseHttpUrl(address);
    if (!url.pathname.endsWith('.json')) url.pathname = `${url.pathname.replace(/\/+$/, '')}/${sdk.AGENT_CARD_PATH}`;
    const cardResolver = new DefaultAgentCardResolver({
      ...options,
      fetchImpl: (input, init) => fetchImpl(input, { ...init, signal }),
    });
    const transports = [new JsonRpcTransportFactory(options), new RestTransportFactory(options)];
    try {
      const card = await cardResolver.resolve(url.href, url.href);
      return new RemotePeer(await new ClientFactory({ transports, cardResolver }).createFromAgentCard(card));
    } catch (error) {
      if (error instanceof RestanteError || signal?.aborted) throw error;
      throw new RestanteError('NO_AGENT_CARD', errorMessage(error), { cause: error });
    }
  }

  /** A follow-up waits for its outcome: until the server gets to it, the task still shows the question it answers. */
  async send(message: Message, signal?: AbortSignal, traceparent?: string): Promise<SendResult> {
    const returnImmediately = message.taskId === undefined;
    const request = sdk.SendMessageRequest.fromJSON({ message, configuration: { returnImmediately } });
    const serviceParameters = traceparent === undefined ? undefined : { traceparent };
    const result = await this.client.sendMessage(request, { signal, serviceParameters }).catch(rethrow);
    return 'messageId' in result
      ? { message: withParts(sdk.Message.toJSON(result) as Message) }
      : { task: wireTask(result) };
  }

  async getTask(id: string, signal?: AbortSignal): Promise<Task> {
    return wireTask(await this.client.getTask(sdk.GetTaskRequest.fromJSON({ id }), { signal }).catch(rethrow));
  }

  async cancelTask(id: string, signal?: AbortSignal): Promise<Task> {
    return wireTask(await this.client.cancelTask(sdk.CancelTaskRequest.fromJSON({ id }), { signal }).catch(rethrow));
  }
}

function wireTask(task: sdk.Task): Task {
  const { status, artifacts, ...rest } = sdk.Task.toJSON(task) as Task;
  const message = status.message && withParts(status.message);
  return { ...rest, status: message ? { ...status, message } : status, artifacts: artifacts?.map(withParts) };
}

/** ProtoJSON leaves an empty list out. */
function withParts<T extends Message | Artifact>(holder: T): T {
  return Object.assign({ parts: [] }, holder);
}

function rethrow(error: unknown): never {
  throw error instanceof A2AError ? new RestanteError(error.reason, error.message, { cause: error }) : error;
}
