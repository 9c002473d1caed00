import { Controller, Get, Query, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { Access } from '../access/index.js';
import { Authenticator } from '../auth/index.js';
import { type Page, ReturnsPage } from '../http/index.js';
import { DirectoryEntry, DirectoryQuery } from './directory.dto.js';
import { DirectoryService } from './directory.service.js';

@ApiTags('Agents')
@Controller('api/v1/directory')
@Access('own-check')
export class DirectoryController {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly directory: DirectoryService,
  ) {}

  @Get()
  @ReturnsPage('Find the agents that you may write to. It needs no token', DirectoryEntry)
  async search(@Req() request: Request, @Query() query: DirectoryQuery): Promise<Page<DirectoryEntry>> {
    return this.directory.search(await this.authenticator.identify(request), query);
  }
}
