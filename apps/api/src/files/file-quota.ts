import { Injectable } from '@nestjs/common';
import type { Queryable } from '#database';
import type { DomainError } from '../common/index.js';
import { quotaExceeded, tooManyUploads } from './file-errors.js';
import { FilesRepository, type FileUsage, type NewFile } from './files.repository.js';
import type { FileSender } from './stored-file.js';

/** How much of the quota anonymous callers can fill: with their own files, and with the answers that they are given. */
const ANONYMOUS_SHARE = { sent: 1 / 4, answered: 1 / 2 };
/** Empty files take none of the quota, so unused ones are counted too. */
const MOST_UNUSED = { own: 1000, ofNetwork: 200, anonymous: 2000 };

export const isForAnonymous = ({ id, answers }: FileSender) => answers?.anonymous ?? id === null;

function refusalOf(sender: FileSender, usage: FileUsage, more: number): DomainError | undefined {
  if (usage.bytes + more > usage.quotaBytes) return quotaExceeded(false);
  const share = usage.quotaBytes * (sender.answers ? ANONYMOUS_SHARE.answered : ANONYMOUS_SHARE.sent);
  return isForAnonymous(sender) && usage.anonymousBytes + more > share ? quotaExceeded(true) : undefined;
}

@Injectable()
export class FileQuota {
  constructor(private readonly rows: FilesRepository) {}

  /** A look that keeps no room, so `reserve` may still refuse. */
  async refusalOf(sender: FileSender, bytes: number): Promise<DomainError | undefined> {
    return refusalOf(sender, await this.rows.usage(sender.agent.workspaceId), bytes);
  }

  /** Keeps `file.bytes` of room for it, or throws. */
  reserve(sender: FileSender, file: NewFile, isNew: boolean): Promise<void> {
    return this.rows.reserve(file, async (transaction) => {
      const refusal = refusalOf(sender, await this.rows.usage(file.workspaceId, transaction), 0);
      if (refusal) throw refusal;
      if (isNew) await this.assertFewUnused(transaction, sender, file);
    });
  }

  private async assertFewUnused(transaction: Queryable, { id }: FileSender, file: NewFile): Promise<void> {
    const { own, anonymous } = await this.rows.unused(transaction, file.agentId, file.uploader);
    const tooMany =
      id === null ? own > MOST_UNUSED.ofNetwork || anonymous > MOST_UNUSED.anonymous : own > MOST_UNUSED.own;
    if (tooMany) throw tooManyUploads();
  }
}
