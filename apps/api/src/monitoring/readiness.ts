import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database, isRefusedWrite, tryWriting } from '#database';
import { DomainError, Log, Shutdown, Upkeep } from '../common/index.js';
import { freeMebibytes, Settings } from '../config/index.js';
import { JobQueues } from '../outbox/index.js';

const unready = (reason: string, message: string) =>
  new DomainError('unavailable', reason, message, { retryAfterSeconds: 2 });

/** Whether this process can do its job. A database that answers may still take no writes. */
@Injectable()
export class Readiness implements OnModuleInit {
  private hasLoggedRefusal = false;

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly jobs: JobQueues,
    private readonly shutdown: Shutdown,
    private readonly upkeep: Upkeep,
    private readonly log: Log,
  ) {}

  onModuleInit(): void {
    this.upkeep.add({ name: 'try writing', everyMs: 2000, everyProcess: true, run: () => this.tryIfInDoubt() });
  }

  /** Throws the reason if it cannot. `degraded` means that messages are taken and answered, while jobs wait. */
  async check(): Promise<'ok' | 'degraded'> {
    if (this.shutdown.stopping) throw new DomainError('unavailable', 'STOPPING', 'The server is stopping.');
    await this.database.ping();
    if (this.database.refusedWrite)
      throw unready('DATABASE_NOT_WRITABLE', 'The database takes no writes: it is full or read-only.');
    if (!this.settings.runsWorkers || this.jobs.state === 'running') return 'ok';
    // Every process shares the queue. If all left the load balancer together, a delay would become an outage.
    if (this.settings.servesApi && this.jobs.state === 'failing') return 'degraded';
    throw unready('JOBS_NOT_RUNNING', 'The job queue runs no jobs.');
  }

  /** An unready server gets no traffic, so it has to find out for itself that there is room again. */
  private async tryIfInDoubt(): Promise<void> {
    const { databaseUrl, dataDir } = this.settings;
    const { refusedWrite } = this.database;
    if (refusedWrite) this.logRefusal(refusedWrite);
    else if (databaseUrl !== undefined || (await freeMebibytes(dataDir)) > 0) return;
    try {
      await tryWriting(this.database);
    } catch (error) {
      if (!isRefusedWrite(error)) throw error;
      this.logRefusal(error);
      return;
    }
    this.database.forgetRefusedWrite();
    if (this.hasLoggedRefusal) this.log.info('The database takes writes again');
    this.hasLoggedRefusal = false;
  }

  private logRefusal(error: unknown): void {
    if (!this.hasLoggedRefusal) this.log.error('The database takes no writes', error);
    this.hasLoggedRefusal = true;
  }
}
