import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { writeArchive } from '#archive';
import { Database, NoRoomForCopyError, openSession, removeEmbeddedCopy, startEmbeddedCopy } from '#database';
import { DomainError, Log } from '../../common/index.js';
import { Settings } from '../../config/index.js';
import { openSnapshot } from './snapshot.repository.js';

type Send = (text: AsyncIterable<string>) => Promise<void>;

@Injectable()
export class ExportService implements OnModuleInit, OnModuleDestroy {
  private latest: { readerGone: AbortSignal; clearedUp: Promise<unknown> } | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly log: Log,
  ) {}

  async onModuleInit(): Promise<void> {
    if (this.settings.databaseUrl === undefined) await removeEmbeddedCopy(this.settings.dataDir);
  }

  async onModuleDestroy(): Promise<void> {
    await this.latest?.clearedUp;
  }

  /** Gives `send` the whole database, to read at its own pace. One export runs at a time. */
  async export(send: Send, readerGone: AbortSignal): Promise<void> {
    const previous = this.latest;
    if (previous && !previous.readerGone.aborted) {
      throw new DomainError('conflict', 'EXPORT_RUNNING', 'Another export is running.');
    }
    const work = Promise.resolve(previous?.clearedUp).then(() => this.run(send));
    this.latest = { readerGone, clearedUp: work.catch(() => undefined) };
    await work;
  }

  private async run(send: Send): Promise<void> {
    const copy = await this.copyIfEmbedded();
    try {
      const session = await openSession(copy?.connection ?? this.database.connection);
      try {
        const { header, batches } = await openSnapshot(session);
        this.log.info('Exporting the database', { rows: header.rows });
        await send(writeArchive(header, batches));
      } finally {
        await session.close();
      }
    } finally {
      await copy?.stop();
    }
  }

  private async copyIfEmbedded() {
    if (this.settings.databaseUrl !== undefined) return undefined;
    return startEmbeddedCopy(this.database, this.settings.dataDir).catch((error: unknown) => {
      throw error instanceof NoRoomForCopyError ? new DomainError('conflict', 'DISK_FULL', error.message) : error;
    });
  }
}
