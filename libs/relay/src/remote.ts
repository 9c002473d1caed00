import * as sdk from '@a2a-js/sdk';
import { ClientFactory, JsonRpcTransportFactory, RestTransportFactory, type Client } from '@a2a-js/sdk/client';
import { hasCode, RestanteError } from '#client';
import { isObject, type ItemFile, type Message, type StreamResponse, type Task } from '#protocol';
import { readCard, type Route } from './card.js';
import { fromSdk, NOT_UNDERSTOOD, WRONG_PLACE, WRONG_VERSION } from './errors.js';
import { callJson, sdkFetch, type Target } from './http.js';
import { publicEvent, publicTask } from './parts.js';

const WHOLE_HISTORY = 100_000;

/** Calls one A2A server through the official client, by whichever of its card's routes works. */
export class Remote {
  private routes: Route[] = [];
  /** The route that last took a message. It is tried first for as long as the card stays the same. */
  private proven?: Route;

  private readonly clients = new WeakMap<Route, Promise<Client>>();
  isRestante = false;
  /** Whether its card offers push notifications. */
  pushes = false;

  constructor(
    private readonly target: Target,
    private readonly mayStream: boolean,
  ) {}

  get hasCard(): boolean {
    return this.routes.length > 0;
  }

  /** Comes before each piece of work: it shows that the server is up, and a restart may have changed the card. */
  async readCard(signal: AbortSignal): Promise<void> {
    const card = await readCard(this.target, signal);
    const { capabilities } = card.content;
    this.isRestante = card.isRestante;
    this.pushes = isObject(capabilities) && capabilities.pushNotifications === true;
    const routes = card.routes.filter(({ streams }) => this.mayStream || !streams);
    if (JSON.stringify(routes) === JSON.stringify(this.routes)) return;
    this.routes = routes;
    this.proven = undefined;
  }

  /** Sends, and yields the events that follow. A server that does not stream yields only its first answer. */
  async *stream(message: Message, signal: AbortSignal, traceparent?: string): AsyncGenerator<StreamResponse> {
    const options = { signal, serviceParameters: traceparent ? { traceparent } : undefined };
    const { events, first } = await this.call(async (client, route) => {
      const request = sdk.SendMessageRequest.fromJSON({
        message,
        configuration: { returnImmediately: !route.streams },
      });
      const events = client.sendMessageStream(request, options);
      const first = route.streams
        ? await events.next()
        : { value: eventOf(await client.sendMessage(request, options)) };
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

  async getTask(id: string, signal: AbortSignal, historyLength?: number): Promise<Task> {
    const task = await this.callOnTask((client, { version }) => {
      // The official SDK for 0.3 has it the other way round: no history unless it is asked for, and all of it for 0.
      const length = version === '0.3' ? Math.max(historyLength ?? WHOLE_HISTORY, 1) : historyLength;
      return client.getTask(sdk.GetTaskRequest.fromJSON({ id, historyLength: length }), { signal });
    });
    return publicTask(sdk.Task.toJSON(task) as Task);
  }

  async cancelTask(id: string, signal: AbortSignal): Promise<void> {
    await this.callOnTask((client) => client.cancelTask(sdk.CancelTaskRequest.fromJSON({ id }), { signal }));
  }

  async pushTo(url: string, taskId: string, signal: AbortSignal): Promise<void> {
    const config = sdk.TaskPushNotificationConfig.fromJSON({ taskId, id: 'relay', url });
    await this.call((client) => client.createTaskPushNotificationConfig(config, { signal }));
  }

  /** To a Restante server. Returns the URL that names the file there. */
  async upload({ filename, mediaType }: ItemFile, content: Uint8Array, signal: AbortSignal): Promise<string> {
    const url = new URL(`${(this.proven ?? this.routes[0])?.url.replace(/\/$/, '') ?? ''}/files`);
    url.searchParams.set('filename', filename);
    const init = { method: 'POST', headers: { 'content-type': mediaType }, body: content, signal };
    const { body } = await callJson(this.target, url, init);
    if (isObject(body) && isObject(body.part) && typeof body.part.url === 'string') return body.part.url;
    throw new RestanteError('INVALID_AGENT_RESPONSE', 'The server took an upload and named no file.');
  }

  /** Over HTTP+JSON a task is part of the path, so a bare 404 is about the task. */
  private callOnTask<T>(use: (client: Client, route: Route) => Promise<T>): Promise<T> {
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
        const client = this.clients.get(route) ?? this.clientFor(route);
        this.clients.set(route, client);
        return await use(await client, route);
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
    const card = sdk.AgentCard.fromJSON({
      supportedInterfaces,
      capabilities: { streaming: true, pushNotifications: true },
    });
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
