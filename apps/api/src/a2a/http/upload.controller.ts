import { Controller, Param, Post, Query, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Response } from 'express';
import { Access } from '../../access/index.js';
import { UploadQuery, type UploadView } from '../../files/index.js';
import { CallerUploads } from '../../inbox/index.js';
import { originOf } from '../address-call.js';
import { AddressCalls } from './address-calls.js';

@ApiExcludeController()
@Controller('a/:handle/files')
@Access('own-check')
export class UploadController {
  constructor(
    private readonly calls: AddressCalls,
    private readonly uploads: CallerUploads,
  ) {}

  @Post()
  async upload(
    @Param('handle') handle: string,
    @Query() query: UploadQuery,
    @Res({ passthrough: true }) response: Response,
  ): Promise<UploadView> {
    const call = await this.calls.open(handle, response.req, response);
    return this.uploads.receive(call.agent, originOf(call), response.req, query);
  }
}
