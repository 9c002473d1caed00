import { Injectable } from '@nestjs/common';
import { DomainError } from '../common/index.js';
import { FileUrls } from './file-urls.js';
import { type FileRow, FilesRepository } from './files.repository.js';

@Injectable()
export class FileGrants {
  constructor(
    private readonly urls: FileUrls,
    private readonly rows: FilesRepository,
  ) {}

  /** The file that whoever has this URL may read now. */
  async fileAt(id: string | undefined, url: string): Promise<FileRow> {
    const grant = id === undefined ? undefined : this.urls.grantOf(id, url);
    const file = grant && (await this.rows.ofTask(grant.fileId, grant.taskTag, grant.leaseTag));
    if (!file) {
      const message = 'There is no such file. Its task may have been erased, or the URL is not one that a task gave.';
      throw new DomainError('not-found', 'FILE_NOT_FOUND', message);
    }
    if (grant.hasExpired && !file.isLeased) {
      throw new DomainError(
        'forbidden',
        'FILE_URL_EXPIRED',
        'This URL has expired. Read the task again for a new one.',
      );
    }
    return file;
  }
}
