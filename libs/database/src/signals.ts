import { setTimeout as delay } from 'node:timers/promises';
import pg from 'pg';
import type { Database } from './database.js';
import { isSilence } from './errors.js';

const RECONNECT_MS = 250;
const PING_MS = 2000;
const SILENCE_MS = 8000;

/** `topic:key`, or `topic:*` for every key. */
export type SignalName =
  `${'hosted' | 'remote' | 'inbox' | 'messages' | 'task' | 'access' | 'outbox' | 'mcp' | 'alerts' | 'files'}:${string}`;

/**
 * Wake-ups from the database, over one `LISTEN` connection for the whole process. A signal only means "look again":
 * after a lost connection every subscriber gets one.
 */
export class Signals {
  private readonly subscribers = new Map<string, Set<() => void>>();
  private readonly closing = new AbortController();
  private running: Promise<void> | undefined;

  constructor(
    private readonly database: Pick<Database, 'connection' | 'sockets'>,
    private readonly onLost: (error: unknown) => void,
  ) {}

  /** Resolves once listening. */
  start(): Promise<void> {
    return new Promise((listening) => {
      this.running = this.keepListening(listening);
    });
  }

  subscribe(name: SignalName, subscriber: () => void): () => void {
    const subscribers = this.subscribers.get(name) ?? new Set();
    this.subscribers.set(name, subscribers.add(subscriber));
    return () => {
      if (subscribers.delete(subscriber) && subscribers.size === 0) this.subscribers.delete(name);
    };
  }

  /** Signals this process alone. */
  raise(name: string): void {
    for (const key of [`${name.slice(0, name.indexOf(':'))}:*`, name]) {
      for (const subscriber of this.subscribers.get(key) ?? []) subscriber();
    }
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.running;
  }

  private async keepListening(onListening: () => void): Promise<void> {
    let reported = false;
    while (!this.closing.signal.aborted) {
      try {
        await this.listenUntilLost(() => {
          reported = false;
          this.database.sockets.setSilent(false);
          onListening();
          for (const subscribers of this.subscribers.values()) for (const subscriber of subscribers) subscriber();
        });
      } catch (error) {
        this.database.sockets.setSilent(isSilence(error));
        if (!reported) this.onLost(error);
        reported = true;
        await delay(RECONNECT_MS);
      }
    }
  }

  private async listenUntilLost(onListening: () => void): Promise<void> {
    // On a socket of its own, since it is what finds out that a silent database is back.
    const client = new pg.Client({ ...this.database.connection, stream: undefined, query_timeout: SILENCE_MS });
    const { promise: ended, finish, fail } = outcome();
    client.on('error', fail).on('notification', ({ payload }) => {
      if (payload) this.raise(payload);
    });
    this.closing.signal.addEventListener('abort', finish);
    // A connection that died silently is only found by using it.
    const ping = setInterval(() => void client.query('SELECT 1').catch(fail), PING_MS);
    try {
      client
        .connect()
        .then(() => client.query('LISTEN restante'))
        .then(onListening, fail);
      await ended;
    } finally {
      clearInterval(ping);
      this.closing.signal.removeEventListener('abort', finish);
      void client.end();
    }
  }
}

function outcome(): { promise: Promise<void>; finish: () => void; fail: (error: unknown) => void } {
  let finish!: () => void;
  let fail!: (error: unknown) => void;
  const promise = new Promise<void>((resolve, reject) => {
    finish = resolve;
    fail = reject;
  });
  return { promise, finish, fail };
}
