import { Module } from '@nestjs/common';
import { DownloadController } from './download.controller.js';
import { Enclosures } from './enclosures.js';
import { FileGrants } from './file-grants.js';
import { FileQuota } from './file-quota.js';
import { FileStore } from './file-store.js';
import { FileTexts } from './file-texts.js';
import { FileUrls } from './file-urls.js';
import { FilesRepository } from './files.repository.js';
import { ModelViews } from './model-views.js';
import { Uploads } from './uploads.js';
import { FileUsageController } from './usage.controller.js';

const shared = [Enclosures, FileQuota, FileStore, FileTexts, FileUrls, ModelViews, Uploads];

@Module({
  controllers: [DownloadController, FileUsageController],
  providers: [...shared, FileGrants, FilesRepository],
  exports: shared,
})
export class FilesModule {}
