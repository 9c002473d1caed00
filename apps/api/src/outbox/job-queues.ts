import { Injectable } from '@nestjs/common';
import { Database, isUnavailable, lockSchema, shutOutOtherRoles } from '#database';
import { Log, SecretBox } from '../common/index.js';
import { SettingError, Settings } from '../config/index.js';
import type { DueDelivery } from './deliveries.repository.js';
import type { DeliveryHandler } from './delivery.js';
import { fixForJobRefusal } from './job-refusals.js';
import type { JobPlace, JobStore, Lane } from './job-store.js';
import { openJobStore, runTrialJob } from './job-trial.js';

const JOB_OPTIONS = { removeOnComplete: true, removeOnFail: true };
const WARN_EVERY_MS = 30_000;
/** Few enough that a server, and `doctor` beside it, fit in PgBouncer's default pool of 20. */
const WORKING_CONNECTIONS = 3;

export interface JobKind extends Required<Pick<DeliveryHandler, 'kind' | 'queue'>> {
  run: (job: DueDelivery) => Promise<void>;
}

/** One BullMQ queue for each busy kind of delivery, so that hanging receivers hold up no other kind. */
@Injectable()
export class JobQueues {
  private readonly place: JobPlace;
  private lanes = new Map<string, Lane<DueDelivery>>();
  private kinds: JobKind[] = [];
  private store: JobStore | undefined;
  private inDoubt = false;
  private failedTrial = false;
  private closed = false;
  private warnedAt = 0;

  constructor(
    settings: Settings,
    private readonly database: Database,
    private readonly secrets: SecretBox,
    private readonly log: Log,
  ) {
    this.place = { redisUrl: settings.redisUrl, database: database.connection };
  }

  get state(): 'never-ran' | 'failing' | 'running' {
    if (!this.store) return 'never-ran';
    return this.failedTrial || !this.store.connected ? 'failing' : 'running';
  }

  get takesJobs(): boolean {
    return !this.closed && this.store?.connected === true;
  }

  /** Throws if jobs can never run with these settings. An outage is left to `recover`. */
  async open(kinds: JobKind[]): Promise<void> {
    this.kinds = kinds;
    await this.prove().catch((error: unknown) => {
      const fix = fixForJobRefusal(error);
      if (fix === undefined) {
        this.onError(error);
        return;
      }
      const setting = this.place.redisUrl === undefined ? 'DATABASE_URL' : 'REDIS_URL';
      throw new SettingError(setting, `names a server that runs no jobs (${(error as Error).message}). ${fix}`);
    });
  }

  /** After any error, finds out whether jobs run, and starts the workers if they have not started. */
  async recover(): Promise<void> {
    if (!this.inDoubt || this.closed) return;
    const failedBefore = this.failedTrial;
    await this.prove().catch(this.onError);
    if (failedBefore && !this.failedTrial) this.log.info('Jobs run again');
  }

  /** Adding a job that exists does nothing, so a delivery can be offered any number of times. */
  async add(deliveries: DueDelivery[]): Promise<void> {
    for (const { kind, queue } of this.kinds) {
      const lane = this.lanes.get('of' in queue ? queue.of : kind);
      const opts = { ...JOB_OPTIONS, lifo: 'of' in queue };
      const jobs = deliveries
        .filter((delivery) => delivery.kind === kind)
        .map((data) => ({ name: kind, data, opts: { ...opts, jobId: `${data.id}.${data.attempts}` } }));
      if (jobs.length > 0 && this.takesJobs) await lane?.queue.addBulk(jobs).catch(this.onError);
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.store?.close();
  }

  private async prove(): Promise<void> {
    this.inDoubt = false;
    try {
      await runTrialJob(this.place);
      if (!this.store && !this.closed) await this.openStore();
      this.failedTrial = false;
    } catch (error) {
      this.failedTrial = true;
      throw error;
    }
  }

  private async openStore(): Promise<void> {
    // The first trial has made the queue's schema, with whatever rights the server grants by default.
    if (this.place.redisUrl === undefined) {
      await this.database.transaction((transaction) =>
        lockSchema(transaction).then(() => shutOutOtherRoles(transaction)),
      );
    }
    const lanes = new Map<string, Lane<DueDelivery>>();
    const own = this.kinds.flatMap(({ kind, queue }) => ('of' in queue ? [] : { kind, ...queue }));
    const run = async (job: DueDelivery) => this.kinds.find(({ kind }) => kind === job.kind)?.run(job);
    const openLanes = async (store: JobStore) => {
      for (const { kind, concurrency } of own) {
        // Two deployments on one Redis must not take each other's jobs.
        const name = `restante-${this.secrets.fingerprint.slice(0, 8)}-${kind}`;
        lanes.set(kind, await store.openLane(name, concurrency, run));
      }
    };
    this.store = await openJobStore(this.place, own.length + WORKING_CONNECTIONS, openLanes, this.onError);
    this.lanes = lanes;
  }

  private readonly onError = (error: unknown): void => {
    this.inDoubt = true;
    if (Date.now() - this.warnedAt < WARN_EVERY_MS) return;
    this.warnedAt = Date.now();
    this.log.warn(isUnavailable(error) ? 'The job queue is away' : 'The job queue failed', error);
  };
}
