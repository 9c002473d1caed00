import { pipeline } from 'node:stream/promises';
import { Controller, Get, Param, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { create as attachment } from 'content-disposition';
import type { Response } from 'express';
import { Access } from '../access/index.js';
import { holdUnsent } from '../http/index.js';
import { CHUNK_BYTES } from './chunks.js';
import { FileGrants } from './file-grants.js';
import { FileStore } from './file-store.js';
import { essenceOf } from './media-types.js';

/** The console's policy lets in any script or style of its own origin, which this is. */
const RUNS_IN_A_PAGE = /script|\/css$/;

@ApiExcludeController()
@Controller('files')
@Access('own-check')
export class DownloadController {
  constructor(
    private readonly grants: FileGrants,
    private readonly store: FileStore,
  ) {}

  @Get(':id')
  async download(@Param('id') id: string, @Res() response: Response): Promise<void> {
    // The URL is the credential, so any page that has it may read the file, or why not.
    response.setHeader('Access-Control-Allow-Origin', '*');
    const file = await this.grants.fileAt(id, response.req.originalUrl);
    response.writeHead(200, {
      'Content-Type': RUNS_IN_A_PAGE.test(essenceOf(file.mediaType)) ? 'text/plain' : file.mediaType,
      'Content-Length': file.bytes,
      'Content-Disposition': attachment(file.filename),
      'Content-Security-Policy': "sandbox; default-src 'none'",
      'Referrer-Policy': 'no-referrer',
    });
    holdUnsent(response, Math.min(file.bytes, 2 * CHUNK_BYTES));
    const content = response.req.method === 'HEAD' ? [] : this.store.read(file, file.workspaceId);
    // A failure closes the connection short of the length, which is all that a reader can still be told.
    await pipeline(content, response).catch(() => undefined);
  }
}
