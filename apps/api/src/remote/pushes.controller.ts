import { Controller, Param, Post, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Response } from 'express';
import { isId } from '#protocol';
import { Access } from '../access/index.js';
import { LooksRepository } from './looks.repository.js';

/** A push only means "look again". Its body is never used, so all that its URL allows is to bring a look forward. */
@ApiExcludeController()
@Controller('api/v1/remote-pushes')
@Access('public')
export class PushesController {
  constructor(private readonly looks: LooksRepository) {}

  @Post(':id')
  async take(@Param('id') id: string, @Res() response: Response): Promise<void> {
    response.status(isId(id) && (await this.looks.notePush(id)) ? 204 : 410).end();
  }
}
