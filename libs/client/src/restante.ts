import { randomUUID } from 'node:crypto';
import {
  answerText,
  frameOutsideText,
  isMarkedOutside,
  isSettled,
  LINK_MARK,
  markedOutside,
  normalizeHandle,
  readTraceparent,
  unquoted,
  type JsonObject,
  type Message,
  type Part,
  type Task,
} from '#protocol';
import { hasCode } from './errors.js';
import { FileExchange, type Partner } from './files/file-exchange.js';
import type { OutgoingFile } from './files/outgoing.js';
import type { ReceivedFile } from './files/received.js';
import { InboxApi } from './inbox.js';
import { Listener } from './listener/listener.js';
import type { Handler, ListenOptions } from './listener/types.js';
import { ManagementApi } from './management.js';
import { HomePeer, type Peer } from './peer.js';
import { pause, pollDelay, retrying } from './retry.js';
import { hasForeignAnswer, jobInHand, noteForeignAnswer, traceInHand } from './job-in-hand.js';
import { baseUrl, sameServer, Transport } from './transport.js';

const DEFAULT_URL = 'http://127.0.0.1:4680';

export interface RestanteOptions {
  /** By default `RESTANTE_URL`, or else http://127.0.0.1:4680. */
  url?: string;
  /** By default `RESTANTE_TOKEN`, unless `url` names another server than `RESTANTE_URL`. `null` calls anonymously. */
  token?: string | null;
  /** The base of the server's addresses, where it differs from `url`. */
  publicUrl?: string;
}

export interface WaitOptions {
  /** Inside a handler, the job's signal by default. */
  signal?: AbortSignal;
}

export interface WatchOptions extends WaitOptions {
  /** Gets the task after each look that finds it unsettled. */
  onWaiting?: (task: Task) => void;
}

export interface SendOptions extends WaitOptions {
  /** Adds to this unfinished task, as when answering its question. */
  taskId?: string;
  contextId?: string;
  /** Sending one ID again returns the first task, so a retry is safe. */
  messageId?: string;
  /** Named beside the task in hand, which is added for you. */
  referenceTaskIds?: string[];
  metadata?: JsonObject;
  /** W3C Trace Context. By default the job's, and outside a job the variable `TRACEPARENT`. */
  traceparent?: string;
  /** They follow the content as parts. */
  files?: OutgoingFile[];
}

/** A variable that belongs to the server in `RESTANTE_URL`, so that it is never sent to another. */
export function environmentFor(url: string, name: 'RESTANTE_TOKEN' | 'RESTANTE_TASK_ID'): string | undefined {
  const home = process.env.RESTANTE_URL?.trim();
  return !home || sameServer(home, url) ? process.env[name]?.trim() || undefined : undefined;
}

/** One token's way to one server. `to` is a handle or an agent's URL. */
export class Restante {
  readonly url: string;
  readonly manage: ManagementApi;
  readonly inbox: InboxApi;
  private readonly token: string | undefined;
  private readonly transport: Transport;
  private readonly files: FileExchange;
  private readonly ownBases: string[];

  constructor(options: RestanteOptions = {}) {
    const environmentUrl = process.env.RESTANTE_URL?.trim() || undefined;
    this.url = baseUrl(options.url ?? environmentUrl ?? DEFAULT_URL);
    const token = options.token === undefined ? environmentFor(this.url, 'RESTANTE_TOKEN') : options.token;
    this.token = unquoted(token ?? '') || undefined;
    this.transport = new Transport(this.url, this.token);
    this.ownBases = [this.url, baseUrl(options.publicUrl ?? this.url)];
    this.manage = new ManagementApi(this.transport);
    this.files = new FileExchange(this.transport);
    this.inbox = new InboxApi(this.transport);
  }

  /** Runs `handler` for each item of the token's inbox. Ends when `options.signal` aborts or the token is refused. */
  listen(handler: Handler, options: ListenOptions = {}): Promise<void> {
    return new Listener(this.inbox, handler, options, this.token).run();
  }

  /** Sends a message and returns its task at once. */
  async send(to: string, content: string | Part[], options: SendOptions = {}): Promise<Task> {
    const { signal = jobInHand.getStore()?.signal, referenceTaskIds = [], messageId = randomUUID() } = options;
    const inHand = this.handleOf(to) === undefined ? undefined : this.taskInHand();
    const references = [...new Set(inHand ? [inHand, ...referenceTaskIds] : referenceTaskIds)];
    const files = await this.files.partsFor(this.partner(to), options.files ?? [], signal);
    const message: Message = {
      messageId,
      role: 'ROLE_USER',
      parts: [...(typeof content === 'string' ? [{ text: content }] : content), ...files],
      taskId: options.taskId,
      contextId: options.contextId,
      metadata: inHand && hasForeignAnswer() ? markedOutside(options.metadata) : options.metadata,
      referenceTaskIds: references.length > 0 ? references : undefined,
    };
    const traceparent = readTraceparent(options.traceparent ?? traceInHand());
    const result = await (await this.peer(to, signal)).send(message, signal, traceparent);
    return this.read(to, 'task' in result ? result.task : answeredAtOnce(result.message));
  }

  /** Sends a message and returns its task once it is finished or asks back. */
  async ask(to: string, content: string | Part[], options: SendOptions = {}): Promise<Task> {
    const task = await this.send(to, content, options);
    return isSettled(task.status.state) ? task : this.waitForTask(to, task.id, options);
  }

  async getTask(to: string, taskId: string): Promise<Task> {
    return this.read(to, await (await this.peer(to)).getTask(taskId));
  }

  async cancelTask(to: string, taskId: string): Promise<Task> {
    return this.read(to, await (await this.peer(to)).cancelTask(taskId));
  }

  /** Returns the task once it is finished or asks back. It waits through restarts of the server. */
  async waitForTask(to: string, taskId: string, options: WatchOptions = {}): Promise<Task> {
    const { signal = jobInHand.getStore()?.signal } = options;
    const peer = await this.peer(to, signal);
    for (let looks = 0; ; looks++) {
      const task = await retrying(() => peer.getTask(taskId, signal), { signal });
      if (isSettled(task.status.state)) return this.read(to, task);
      options.onWaiting?.(task);
      await pause(pollDelay(looks), signal);
    }
  }

  /** The files that `to` has answered with. A URL that leads elsewhere is not among them, and is never fetched. */
  filesFrom(to: string, task: Task): ReceivedFile[] {
    return this.files.of(this.partner(to), task);
  }

  /** What `to` said in a task, as it is safe to put before a model: framed, unless it is the token's team's own word. */
  async promptFrom(to: string, task: Task): Promise<string> {
    const [text, named] = [answerText(task), this.handleOf(to)];
    const handle = named && normalizeHandle(named);
    if (text === '' || (handle && !isMarkedOutside(task) && (await this.isTeammate(handle)))) return text;
    return frameOutsideText(text, { kind: 'agent', handle });
  }

  /**
   * The running handler's task, or the one that `restante listen --exec` started this process for, if it is this
   * server's. An anonymous task's ID is the key to it, so another server never learns of it.
   */
  taskInHand(): string | undefined {
    const job = jobInHand.getStore();
    if (job) return this.ownBases.some((base) => sameServer(base, job.url)) ? job.taskId : undefined;
    return this.ownBases.map((base) => environmentFor(base, 'RESTANTE_TASK_ID')).find(Boolean);
  }

  /** The handle that `to` names on this server, or nothing if it is an address elsewhere. */
  handleOf(to: string): string | undefined {
    if (!to.includes('://')) return to;
    const [, base = '', handle] = /^(.*)\/a\/([^/]+)(?:\/\.well-known\/agent-card\.json)?$/.exec(baseUrl(to)) ?? [];
    // A link is its own credential, so it is called as a stranger's address is.
    return this.ownBases.includes(base) && !handle?.includes(LINK_MARK) ? handle?.replace(/^%40/, '') : undefined;
  }

  private async isTeammate(handle: string): Promise<boolean> {
    if (this.token === undefined) return false;
    const team = await retrying(() => this.manage.team()).catch((error: unknown) => {
      // A guest has no team.
      if (hasCode(error, 'FORBIDDEN')) return [];
      throw error;
    });
    return team.some((teammate) => teammate.handle === handle);
  }

  /** The job's own server knows which of its answers are outside ones. It must be told of any other's. */
  private async read(to: string, task: Task): Promise<Task> {
    const isForeign = this.handleOf(to) === undefined || this.token === undefined || this.taskInHand() === undefined;
    if (isForeign && (task.status.message ?? task.artifacts)) await noteForeignAnswer();
    return task;
  }

  private partner(to: string): Partner {
    const handle = this.handleOf(to);
    return handle === undefined ? { address: to } : { handle };
  }

  private async peer(to: string, signal?: AbortSignal): Promise<Peer> {
    const handle = this.handleOf(to);
    if (handle !== undefined) return new HomePeer(this.transport, handle);
    // Loaded only now, with the A2A SDK, to keep other commands quick to start.
    const { RemotePeer } = await import('./remote-peer.js');
    return RemotePeer.connect(to, signal);
  }
}

/** Other A2A servers may answer with a bare message. It is given the shape of a finished task. */
function answeredAtOnce(message: Message): Task {
  return {
    id: message.taskId ?? message.messageId,
    contextId: message.contextId ?? '',
    status: { state: 'TASK_STATE_COMPLETED', message, timestamp: new Date().toISOString() },
  };
}
