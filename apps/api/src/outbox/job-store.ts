import { setTimeout as delay } from 'node:timers/promises';
import {
  type BackendFactory,
  createPostgresBackend,
  createRedisBackend,
  type IQueueBackend,
  type Job,
  type JobProgress,
  Queue,
  runMigrations,
  Worker,
} from 'bullmq';
import { Redis } from 'ioredis';
import pg from 'pg';
import { guardsFor } from '#database';

const RETRY_MS = 1000;
// A job whose worker died is taken over after about 15 s.
const WORKER_TIMING = { lockDuration: 10_000, stalledInterval: 5000, runRetryDelay: RETRY_MS };
const REDIS_OPTIONS = {
  maxRetriesPerRequest: null,
  lazyConnect: true,
  // It ends a connection that died silently, and is longer than any of BullMQ's blocking commands.
  socketTimeout: 20_000,
  // This check, like BullMQ's of the version, needs INFO, which hosted services often withhold.
  enableReadyCheck: false,
  // After a failover, the same name leads to the new primary.
  reconnectOnError: (error: Error) => error.message.startsWith('READONLY'),
};

/** Jobs are kept in Redis if there is one, and otherwise in the database. */
export interface JobPlace {
  redisUrl: string | undefined;
  database: pg.ClientConfig;
}

export interface Lane<Data> {
  queue: Pick<Queue<Data>, 'obliterate'> & {
    addBulk(jobs: { name: string; data: Data; opts: object }[]): Promise<unknown>;
  };
  /** Resolves when the worker next finds its queue empty. */
  drained(): Promise<void>;
  /** Ends the worker, and leaves the queue open. */
  stop(): Promise<void>;
}

/** BullMQ asks again at once after most failures, which can starve the whole process. */
class PacedWorker<Data, Backend extends IQueueBackend, Connection> extends Worker<
  Data,
  void,
  string,
  Backend,
  JobProgress,
  Connection
> {
  protected override async moveToActive(token: string, name?: string): Promise<Job<Data, void>> {
    try {
      return await super.moveToActive(token, name);
    } catch (error) {
      if (!this.closing) await delay(RETRY_MS);
      throw error;
    }
  }
}

/**
 * BullMQ's queues and workers, with their connections. BullMQ remembers a failure to connect for ever, so a store that
 * failed to open is closed, and another is made.
 */
export class JobStore {
  private readonly connection: pg.Pool | Redis;
  private readonly closers: ((force: boolean) => Promise<unknown>)[] = [];
  private closed = false;

  constructor(
    { redisUrl, database }: JobPlace,
    poolSize: number,
    private readonly onError: (error: unknown) => void,
  ) {
    this.connection =
      redisUrl === undefined
        ? new pg.Pool({ ...database, ...guardsFor(database, { search_path: 'bullmq' }), max: poolSize }).on(
            'error',
            onError,
          )
        : new Redis(redisUrl, REDIS_OPTIONS).on('error', onError);
  }

  /** While it is not, Redis's client holds commands back. */
  get connected(): boolean {
    return !(this.connection instanceof Redis) || this.connection.status === 'ready';
  }

  async connect(): Promise<void> {
    if (this.connection instanceof Redis) return this.connection.connect();
    const client = await this.connection.connect();
    try {
      await runMigrations(client);
    } finally {
      client.release();
    }
  }

  async openLane<Data>(name: string, concurrency: number, run: (data: Data) => Promise<void>): Promise<Lane<Data>> {
    if (this.closed) throw new Error('The job store is closed.');
    const open = async <Backend extends IQueueBackend, Connection>(
      connection: Connection,
      backend: BackendFactory<Backend, Connection>,
    ) => {
      const options = { connection: connection as never, skipVersionCheck: true };
      const queue = new Queue(name, options, backend).on('error', this.onError);
      const worker = new PacedWorker<Data, Backend, Connection>(
        name,
        (job) => run(job.data),
        { ...options, ...WORKER_TIMING, concurrency, autorun: false },
        backend,
      ).on('error', this.onError);
      this.closers.push((force) => {
        // A forced close leaves the wait for a job running.
        if (force) worker.getBackend().disconnectBlocking(false).catch(this.onError);
        return Promise.all([worker.close(force), queue.close()]);
      });
      await Promise.all([queue.waitUntilReady(), worker.waitUntilReady()]);
      worker.run().catch(this.onError);
      const drained = () => new Promise<void>((resolve) => worker.once('drained', resolve));
      return { queue, drained, stop: () => worker.close() };
    };
    const { connection } = this;
    return connection instanceof Redis ? open(connection, createRedisBackend) : open(connection, createPostgresBackend);
  }

  /** Lets the jobs under way finish. */
  close(): Promise<void> {
    return this.end(false);
  }

  /** For a store that has failed, and may never answer. */
  abandon(): void {
    this.end(true).catch(() => undefined);
  }

  private async end(force: boolean): Promise<void> {
    this.closed = true;
    const closing = Promise.allSettled(this.closers.map((close) => close(force)));
    if (!force || !(this.connection instanceof Redis)) await closing;
    if (this.connection instanceof Redis) this.connection.disconnect();
    else await this.connection.end();
  }
}
