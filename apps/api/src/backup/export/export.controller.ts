import { once } from 'node:events';
import { Controller, Get, Res } from '@nestjs/common';
import { ApiOperation, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { MEDIA_TYPE } from '#archive';
import { Access, ADMIN } from '../../access/index.js';
import { Shutdown } from '../../common/index.js';
import { ExportService } from './export.service.js';

const SUMMARY = 'Download the whole database, as `restante import` reads it';
/** A reader that takes nothing for this long is dropped: its snapshot keeps dead rows from being cleared. */
const STALL_MS = 120_000;

@ApiTags('Export')
@Controller('api/v1')
export class ExportController {
  constructor(
    private readonly exports: ExportService,
    private readonly shutdown: Shutdown,
  ) {}

  @Get('export')
  @Access(ADMIN)
  @ApiOperation({ summary: SUMMARY })
  @ApiResponse({ status: 200, description: SUMMARY, content: { [MEDIA_TYPE]: { schema: { type: 'string' } } } })
  async download(@Res() response: Response): Promise<void> {
    const signal = this.shutdown.signalFor(response);
    await this.exports.export((text) => send(text, response, signal), signal);
  }
}

/** Not `pipeline`, which reports a reader that left and a database that failed alike. */
async function send(text: AsyncIterable<string>, response: Response, readerGone: AbortSignal): Promise<void> {
  // nginx would otherwise keep a copy in its temporary files.
  response.writeHead(200, { 'Content-Type': MEDIA_TYPE, 'X-Accel-Buffering': 'no' });
  response.setTimeout(STALL_MS, () => response.destroy());
  for await (const piece of text) {
    if (!response.write(piece)) await once(response, 'drain', { signal: readerGone }).catch(() => undefined);
    if (readerGone.aborted) {
      response.destroy();
      return;
    }
  }
  response.end();
}
