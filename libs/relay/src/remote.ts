import * as sdk from '@a2a-js/sdk';
import { ClientFactory, JsonRpcTransportFactory, RestTransportFactory, type Client } from '@a2a-js/sdk/client';
import { hasCode, RestanteError } from '#client';
import type { Message, StreamResponse, Task } from '#protocol';
import { readRoutes, type Route } from './card.js';
import { fromSdk, NOT_UNDERSTOOD, WRONG_PLACE, WRONG_VERSION } from './errors.js';
import { sdkFetch, type Target } from './http.js';
import { publicEvent, publicTask } from './parts.js';

/** Calls one A2A server through the official client, by whichever of its card's routes works. */
export class Remote {
  private routes: Route[] = [];
  /** The route that last took a message. It is tried first for as long as the card stays the same. */
  private proven?: Route;

  constructor(private readonly target: Target) {}

  /** Comes before each piece of work: it shows that the server is up, and a restart may have changed the card. */
  async readCard(signal: AbortSignal): Promise<void> {
    const routes = await readRoutes(this.target, signal);
    if (JSON.stringify(routes) === JSON.stringify(this.routes)) return;
    this.routes = routes;
    this.proven = undefined;
  }

  /** Sends, and yields the events that follow. A server that does not stream yields only its first answer. */
  async *stream(message: Message, signal: AbortSignal): AsyncGenerator<StreamResponse> {
    const { events, first } = await this.call(async (client, route) => {
      const request = sdk.SendMessageRequest.fromJSON({
        message,
        configuration: { returnImmediately: !route.streams },
      });
      const events = client.sendMessageStream(request, { signal });
      const first = route.streams
        ? await events.next()
        : { value: eventOf(await client.sendMessage(request, { signal })) };
      this.proven = route;
      return { events: route.streams ? events : [], first: first.value };
    });
    if (!first) return;
    try {
      yield wireEvent(first);
      for await (const event of events) yield wireEvent(event);
    } catch (error) {
      throw fromSdk(error);
    }
  }

  async getTask(id: string, signal: AbortSignal): Promise<Task> {
    const task = await this.callOnTask((client) => client.getTask(sdk.GetTaskRequest.fromJSON({ id }), { signal }));
    return publicTask(sdk.Task.toJSON(task) as Task);
  }

  async cancelTask(id: string, signal: AbortSignal): Promise<void> {
    await this.callOnTask((client) => client.cancelTask(sdk.CancelTaskRequest.fromJSON({ id }), { signal }));
  }

  /** Over HTTP+JSON a task is part of the path, so a bare 404 is about the task. */
  private callOnTask<T>(use: (client: Client) => Promise<T>): Promise<T> {
    return this.call(use).catch((error: unknown) => {
      const isRest = (this.proven ?? this.routes[0])?.binding === 'HTTP+JSON';
      throw isRest && hasCode(error, 'HTTP_404') ? new RestanteError('TASK_NOT_FOUND', error.message) : error;
    });
  }

  /** Goes on to the next route only after a refusal that shows that nothing was done. */
  private async call<T>(use: (client: Client, route: Route) => Promise<T>): Promise<T> {
    const refusals: unknown[] = [];
    let serverOrigin: string | undefined;
    for (const route of new Set(this.proven ? [this.proven, ...this.routes] : this.routes)) {
      const { origin } = new URL(route.url);
      // Once the server is found, the card's own address is not tried: outside Docker, it may be another program's.
      if (serverOrigin !== undefined && origin !== serverOrigin) continue;
      try {
        return await use(await this.clientFor(route), route);
      } catch (thrown) {
        const error = fromSdk(thrown);
        if (!hasCode(error, ...WRONG_PLACE, ...WRONG_VERSION, ...NOT_UNDERSTOOD)) throw error;
        if (error.code === 'UNREACHABLE' && route === this.proven) throw error;
        if (!WRONG_PLACE.includes(error.code)) serverOrigin = origin;
        refusals.push(error);
      }
    }
    throw refusals.find((error) => hasCode(error, ...NOT_UNDERSTOOD)) ?? refusals[0];
  }

  private clientFor({ url, binding, version, tenant }: Route): Promise<Client> {
    const options = { fetchImpl: sdkFetch(this.target), legacyCompat: { enabled: true } };
    const transports = [new JsonRpcTransportFactory(options), new RestTransportFactory(options)];
    const supportedInterfaces = [{ url, protocolBinding: binding, protocolVersion: version, tenant }];
    const card = sdk.AgentCard.fromJSON({ supportedInterfaces, capabilities: { streaming: true } });
    return new ClientFactory({ transports }).createFromAgentCard(card);
  }
}

function eventOf(result: sdk.Message | sdk.Task): sdk.StreamResponse {
  return { payload: 'messageId' in result ? { $case: 'message', value: result } : { $case: 'task', value: result } };
}

function wireEvent(event: sdk.StreamResponse): StreamResponse {
  if (!event.payload) throw new RestanteError('INVALID_AGENT_RESPONSE', 'The server sent an event that is not A2A.');
  return publicEvent(sdk.StreamResponse.toJSON(event) as StreamResponse);
}
